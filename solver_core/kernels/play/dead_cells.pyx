from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, Mark, allocate, allocate_zeroed, mark, rewind
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.component cimport Component, root_of
from solver_core.kernels.exact.frontier cimport UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport push
from solver_core.kernels.exact.series cimport Circuit, Join, Series
from solver_core.kernels.exact.weighing cimport Weighing
from solver_core.kernels.play.outlook cimport NO_TOTAL, box_at, can_occur


cdef enum:
    WORK_PER_JOIN = 4
    WORK_PER_CELL = 60


# The boxes around a cell, and how many of each one's cells are its neighbours.
cdef struct Surroundings:
    Box* own
    Box* boxes[8]
    Component* components[9]  # of the boxes, and then of `own`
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
    around.components[around.count] = NULL if around.own == NULL else outlook.places[spot].component


cdef inline unsigned seen_of(int mines, int cells, int touched) noexcept nogil:
    """How many of the mines in some cells can be in `touched` of them. In such a set, bit n stands for n."""
    return (2 << min(touched, mines)) - (1 << max(0, mines - (cells - touched)))


cdef inline unsigned sums_of(unsigned left, unsigned right) noexcept nogil:
    cdef unsigned sums = 0
    while right:
        sums |= left * (right & -right)
        right &= right - 1
    return sums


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
            numbers[index] = seen_of(mines, cells, touched)


cdef bint adds_a_constant(Outlook* outlook, const Surroundings* around, Component* component) noexcept nogil:
    """Runs the circuit on sets: bit n says that the boxes below a state can put n mines around the cell."""
    cdef uint16_t* numbers = outlook.numbers
    cdef Join join
    cdef unsigned sums
    cdef int index
    memset(numbers, 0, component.circuit.state_count * sizeof(uint16_t))
    for index in range(component.box_count):
        fill_leaves(outlook, around, component, component.boxes + index, numbers)
    for index in range(component.circuit.join_count):
        join = component.circuit.joins[index]
        numbers[join.result] |= sums_of(numbers[join.left], numbers[join.right])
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


cdef bint is_dead_by_clues(Outlook* outlook, const Surroundings* around, bint thorough) noexcept nogil:
    cdef int index
    cdef Component* own_component = around.components[around.count]
    if around.interior_cells and (outlook.mines == NO_TOTAL or 0 < outlook.interior_probability < 1):
        return False
    for index in range(around.count):
        # In the cell's own component, a box might be split only where the cell is a mine.
        if not thorough or around.components[index] != own_component:
            if is_split(outlook, around, index):
                return False
    for index in range(around.count):
        if is_first_of_component(around, index):
            if not adds_a_constant(outlook, around, around.components[index]):
                return False
    return True


cdef bint is_plainly_dead(Outlook* outlook, int spot) noexcept nogil:
    cdef Surroundings around
    look_around(outlook, spot, &around)
    return is_dead_by_clues(outlook, &around, False)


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


cdef bint total_could_kill(const Outlook* outlook, const Surroundings* around, int slack) noexcept nogil:
    """Whether the total might fix the number of a cell that the clues leave alive. It cannot if the rest of
    the board can make up for whatever the components at the cell hold."""
    cdef int index, components = 0, span = 0
    cdef int boxes = around.count + (around.own != NULL)
    for index in range(boxes):
        if is_first_of_component(around, index):
            components += 1
            span += root_of(&around.components[index].circuit).length - 1
    if around.interior_cells or around.own == NULL:
        return slack < span + 2 or around.interior_cells + (around.own == NULL) == outlook.interior_cells
    return slack < span and not (components == 1 and fits_every_total(around.components[0]))


cdef inline bint is_in_the_open(const Outlook* outlook, int spot, int slack, int span) noexcept nogil:
    """A cell beside an interior one is live if a mine can move to that one from further off. For a cell of
    the frontier, the interior must have that room whichever of its `span` of totals the frontier holds."""
    cdef int neighbour, near
    if outlook.interior_cells > 9 and slack >= (2 if box_at(outlook, spot) == NULL else span + 2):
        for neighbour in range(8):
            near = spot + outlook.known.offsets[neighbour]
            if outlook.known.verdicts[near] == UNDECIDED and box_at(outlook, near) == NULL:
                return True
    return False


cdef void add_sums(
    uint16_t* sums, const uint16_t* left, int left_length, const uint16_t* right, int right_length
) noexcept nogil:
    """The product of two series whose terms are sets of numbers."""
    cdef int one, other
    for other in range(right_length):
        if right[other]:
            for one in range(left_length):
                sums[one + other] |= sums_of(left[one], right[other])


cdef uint16_t* numbers_by_mines(
    Outlook* outlook, const Surroundings* around, const Component* component
) noexcept nogil:
    """As `adds_a_constant`, but with a set for each term. Gives the root's, or NULL."""
    cdef const Circuit* circuit = &component.circuit
    cdef const Series* states = circuit.states
    cdef const Series* left
    cdef const Series* right
    cdef const Series* result
    cdef const double* first = states.inside
    cdef uint16_t* terms = <uint16_t*>allocate_zeroed(&outlook.engine.scratch, 2 * circuit.term_count)
    cdef int64_t work = 0
    cdef int index
    if terms == NULL:
        return NULL
    for index in range(component.box_count):
        fill_leaves(outlook, around, component, component.boxes + index, outlook.numbers)
    for index in range(circuit.leaf_count):
        if states[index].length:
            terms[states[index].inside - first] = outlook.numbers[index]
    for index in range(circuit.join_count):
        left, right = states + circuit.joins[index].left, states + circuit.joins[index].right
        result = states + circuit.joins[index].result
        add_sums(
            terms + (result.inside - first) + (left.fewest + right.fewest - result.fewest),
            terms + (left.inside - first), left.length, terms + (right.inside - first), right.length,
        )
        work += WORK_PER_JOIN + <int64_t>left.length * right.length
    spend(outlook.engine.scratch.meter, work)  # the caller polls
    return terms + (root_of(circuit).inside - first)


cdef uint16_t* numbers_of_root(
    Outlook* outlook, const Surroundings* around, const Component* component
) noexcept nogil:
    cdef const Series* root = root_of(&component.circuit)
    cdef uint16_t* terms
    cdef int index
    for index in range(around.count + (around.own != NULL)):
        if around.components[index] == component:
            return numbers_by_mines(outlook, around, component)
    terms = <uint16_t*>allocate(&outlook.engine.scratch, 2 * root.length)
    for index in range(root.length if terms != NULL else 0):
        terms[index] = root.inside[index] != 0
    return terms


cdef Ending find_numbers(Outlook* outlook, const Surroundings* around, unsigned* numbers) noexcept nogil:
    """The set of those that the cell can show beyond its known mines, given the total."""
    cdef Arena* scratch = &outlook.engine.scratch
    cdef const Weighing* weighing = &outlook.engine.weighing
    cdef const Series* frontier = root_of(&weighing.product)
    cdef uint16_t* so_far = <uint16_t*>allocate(scratch, 2 * frontier.length)
    cdef uint16_t* sums = <uint16_t*>allocate(scratch, 2 * frontier.length)
    cdef uint16_t* terms
    cdef int index, more, mines, length = 1, cells = outlook.interior_cells - (around.own == NULL)
    cdef Ending ending
    if so_far == NULL or sums == NULL:
        return OUT_OF_MEMORY
    so_far[0] = 1
    for index in range(weighing.component_count):
        terms = numbers_of_root(outlook, around, weighing.components[index])
        more = root_of(&weighing.components[index].circuit).length
        ending = OUT_OF_MEMORY if terms == NULL else spend(scratch.meter, WORK_PER_CELL + length * more)
        if ending != OK:
            return ending
        memset(sums, 0, 2 * (length + more - 1))
        add_sums(sums, so_far, length, terms, more)
        so_far, sums, length = sums, so_far, length + more - 1
    numbers[0] = 0
    for index in range(length):
        mines = outlook.mines - outlook.known.known_mines - frontier.fewest - index
        if 0 <= mines <= cells:
            numbers[0] |= sums_of(so_far[index], seen_of(mines, cells, around.interior_cells))
    return OK


cdef Ending sift_by_clues(Outlook* outlook, Stack* dead) noexcept nogil:
    """Lists the cells that the clues make dead and, as negative spots, those that the total might."""
    cdef const uint8_t* verdicts = outlook.known.verdicts
    cdef bint weighed = outlook.mines != NO_TOTAL
    cdef int spot, slack = interior_slack(outlook) if weighed else 0
    cdef int span = root_of(&outlook.engine.weighing.product).length - 1 if weighed else 0
    cdef Surroundings around
    cdef Ending ending
    for spot in range(outlook.known.size):
        if verdicts[spot] != UNDECIDED or is_in_the_open(outlook, spot, slack, span):
            continue
        ending = spend(outlook.engine.scratch.meter, WORK_PER_CELL)
        if ending != OK:
            return ending
        look_around(outlook, spot, &around)
        if is_dead_by_clues(outlook, &around, True):
            push(dead, spot)
        elif weighed and total_could_kill(outlook, &around, slack):
            push(dead, -spot)
    return OK


cdef Ending list_dead_cells(Outlook* outlook, Stack* dead) noexcept nogil:
    cdef Ending ending = sift_by_clues(outlook, dead)
    cdef Mark start = mark(&outlook.engine.scratch)
    cdef Surroundings around
    cdef unsigned numbers = 0
    cdef int spot, count = dead.count
    dead.count = 0
    for spot in dead.spots[:count]:
        if spot > 0:
            push(dead, spot)
        elif ending == OK:
            look_around(outlook, -spot, &around)
            ending = find_numbers(outlook, &around, &numbers)
            rewind(&outlook.engine.scratch, start)
            if ending == OK and numbers & (numbers - 1) == 0:
                push(dead, -spot)
    return ending
