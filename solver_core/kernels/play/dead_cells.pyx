from libc.stdint cimport uint16_t
from libc.string cimport memset

from solver_core.kernels.budget cimport INCONSISTENT, OK, spend
from solver_core.kernels.exact.component cimport Component, root_of
from solver_core.kernels.exact.frontier cimport MINE, UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport count_neighbours
from solver_core.kernels.exact.series cimport Join, Series
from solver_core.kernels.play.outlook cimport NO_TOTAL, box_at, can_occur, find_chance, suppose_number


cdef enum:
    WORK_PER_JOIN = 4
    WORK_PER_CELL = 60
    IN_DOUBT = 2  # in `dead`, between the two passes


# The boxes around a cell, and how many of each one's cells are its neighbours.
cdef struct Surroundings:
    Box* own
    Box* boxes[8]
    Component* components[9]  # of the boxes, with room for that of `own`
    int touched[8]
    int count
    int interior_cells


cdef void look_around(const Outlook* outlook, int spot, Surroundings* around) noexcept nogil:
    cdef int neighbour, near, index
    cdef Box* box
    around.own = box_at(outlook, spot)
    around.count = around.interior_cells = 0
    for neighbour in range(8):
        near = spot + outlook.known.offsets[neighbour]
        if outlook.known.verdicts[near] != UNDECIDED:
            continue
        box = box_at(outlook, near)
        if box == NULL:
            around.interior_cells += 1
            continue
        index = 0
        while index < around.count and around.boxes[index] != box:
            index += 1
        if index == around.count:
            around.boxes[index] = box
            around.components[index] = outlook.places[near].component
            around.touched[index] = 0
            around.count += 1
        around.touched[index] += 1


cdef void fill_leaves(
    const Outlook* outlook, const Surroundings* around, const Component* component, const Box* box,
    uint16_t* numbers,
) noexcept nogil:
    cdef int index, mines, touched = 0, cells = box.size - (box == around.own)
    for index in range(around.count):
        if around.boxes[index] == box:
            touched = around.touched[index]
    for mines in range(box.fewest, box.most + 1):
        index = box.first_state + mines - box.fewest
        numbers[index] = 0
        if mines <= cells and can_occur(outlook, component.circuit.states + index):
            numbers[index] = (2 << min(touched, mines)) - (1 << max(0, mines - (cells - touched)))


cdef bint adds_a_constant(Outlook* outlook, const Surroundings* around, Component* component) noexcept nogil:
    """Runs the circuit on sets: bit n says that the boxes below a state can put n mines around the cell."""
    cdef uint16_t* numbers = outlook.numbers
    cdef Join join
    cdef unsigned right, sums
    cdef int index
    memset(numbers, 0, component.circuit.state_count * sizeof(uint16_t))
    for index in range(component.box_count):
        fill_leaves(outlook, around, component, component.boxes + index, numbers)
    for index in range(component.circuit.join_count):
        join = component.circuit.joins[index]
        right = numbers[join.right]
        while right:
            numbers[join.result] |= numbers[join.left] * (right & -right)
            right &= right - 1
    sums = numbers[component.circuit.state_count - 1]
    spend(outlook.engine.scratch.meter, WORK_PER_JOIN * component.circuit.join_count)  # the next step polls
    return sums & (sums - 1) == 0


cdef bint is_split(const Outlook* outlook, const Surroundings* around, int index) noexcept nogil:
    """Whether the cell sees part of a box that can hold both mines and safe cells."""
    cdef Box* box = around.boxes[index]
    cdef Series* leaves = around.components[index].circuit.states + box.first_state
    cdef int mines, cells = box.size - (box == around.own)
    if around.touched[index] < cells:
        for mines in range(max(box.fewest, 1), min(box.most + 1, cells)):
            if can_occur(outlook, leaves + (mines - box.fewest)):
                return True
    return False


cdef inline bint is_first_of_component(const Surroundings* around, int index) noexcept nogil:
    cdef int first = 0
    while around.components[first] != around.components[index]:
        first += 1
    return first == index


cdef bint is_dead_by_clues(Outlook* outlook, int spot, bint thorough) noexcept nogil:
    cdef Surroundings around
    cdef int index
    look_around(outlook, spot, &around)
    cdef Component* own_component = NULL if around.own == NULL else outlook.places[spot].component
    if around.interior_cells and (outlook.mines == NO_TOTAL or 0 < outlook.interior_probability < 1):
        return False
    for index in range(around.count):
        # In the cell's own component, a box might be split only where the cell is a mine.
        if not thorough or around.components[index] != own_component:
            if is_split(outlook, &around, index):
                return False
    for index in range(around.count):
        if is_first_of_component(&around, index):
            if not adds_a_constant(outlook, &around, around.components[index]):
                return False
    return True


cdef bint is_plainly_dead(Outlook* outlook, int spot) noexcept nogil:
    return is_dead_by_clues(outlook, spot, False)


cdef int interior_slack(const Outlook* outlook) noexcept nogil:
    """The most mines that the interior of some layout could either take on or give up."""
    cdef const Series* frontier = root_of(&outlook.engine.weighing.product)
    cdef int term, mines, slack = 0
    for term in range(frontier.length):
        if frontier.inside[term] != 0 and frontier.outside[term] != 0:
            mines = outlook.mines - outlook.known.known_mines - frontier.fewest - term
            slack = max(slack, min(mines, outlook.interior_cells - mines))
    return slack


cdef bint fits_every_total(const Component* component) noexcept nogil:
    cdef const Series* root = root_of(&component.circuit)
    cdef int term
    for term in range(root.length):
        if root.inside[term] != 0 and root.outside[term] == 0:
            return False
    return True


cdef bint total_could_kill(const Outlook* outlook, int spot, int slack) noexcept nogil:
    """Whether the total might fix the number of a cell that the clues leave alive. It cannot if the rest of
    the board can make up for whatever the components at the cell hold."""
    cdef Surroundings around
    cdef int index, components = 0, span = 0
    look_around(outlook, spot, &around)
    cdef int boxes = around.count + (around.own != NULL)
    around.components[around.count] = outlook.places[spot].component
    for index in range(boxes):
        if is_first_of_component(&around, index):
            components += 1
            span += root_of(&around.components[index].circuit).length - 1
    if around.interior_cells or around.own == NULL:
        return slack < span + 2 or around.interior_cells + (around.own == NULL) == outlook.interior_cells
    return slack < span and not (components == 1 and fits_every_total(around.components[0]))


cdef inline bint is_in_the_open(const Outlook* outlook, int spot, int slack) noexcept nogil:
    """An interior cell beside another is live if a mine can move to that one from further off."""
    cdef int neighbour, near
    if slack >= 2 and outlook.interior_cells > 9 and box_at(outlook, spot) == NULL:
        for neighbour in range(8):
            near = spot + outlook.known.offsets[neighbour]
            if outlook.known.verdicts[near] == UNDECIDED and box_at(outlook, near) == NULL:
                return True
    return False


cdef Ending count_numbers(Outlook* real, Outlook* supposed, int spot, int* count) noexcept nogil:
    """The numbers that the cell can show, up to two."""
    cdef int number, least = count_neighbours(real.known, spot, MINE)
    cdef double chance
    cdef Ending ending
    count[0] = 0
    for number in range(least, least + count_neighbours(real.known, spot, UNDECIDED) + 1):
        suppose_number(supposed, real, spot, number)
        ending = find_chance(supposed, real, &chance)
        if ending != OK and ending != INCONSISTENT:
            return ending
        count[0] += ending == OK
        if count[0] == 2:
            break
    return OK


cdef Ending mark_dead_cells(Outlook* real, Outlook* supposed, unsigned char* dead) noexcept nogil:
    cdef bint weighed = real.mines != NO_TOTAL
    cdef int spot, numbers = 0, slack = interior_slack(real) if weighed else 0
    cdef Ending ending = OK
    for spot in range(real.known.size):
        if real.known.verdicts[spot] != UNDECIDED or is_in_the_open(real, spot, slack):
            continue
        ending = spend(real.engine.scratch.meter, WORK_PER_CELL)
        if ending != OK:
            break
        if is_dead_by_clues(real, spot, True):
            dead[spot] = True
        elif weighed and total_could_kill(real, spot, slack):
            dead[spot] = IN_DOUBT
    for spot in range(real.known.size):
        if dead[spot] == IN_DOUBT:
            if ending == OK:
                ending = count_numbers(real, supposed, spot, &numbers)
            dead[spot] = ending == OK and numbers == 1
    return ending
