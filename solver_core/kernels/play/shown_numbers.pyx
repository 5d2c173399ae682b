from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy, memset

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.component cimport root_of
from solver_core.kernels.exact.series cimport Circuit, Join, Series
from solver_core.kernels.exact.weighing cimport Weighing
from solver_core.kernels.play.scenario cimport NO_TOTAL, NumberSet, can_occur
from solver_core.kernels.streams cimport splitmix


cdef enum:
    WORK_PER_JOIN = 4
    WORK_PER_COMPONENT = 60
    WORTH_SAMPLING = 64  # joins


cdef inline unsigned seen_of(int mines, int cells, int touched) noexcept nogil:
    """How many of the mines in some cells can be in `touched` of them."""
    return (2 << min(touched, mines)) - (1 << max(0, mines - (cells - touched)))


cdef inline unsigned sums_of(unsigned left, unsigned right) noexcept nogil:
    cdef unsigned sums = 0
    while right:
        sums |= left * (right & -right)
        right &= right - 1
    return sums


cdef inline int touched_in(const Surroundings* around, const Box* box) noexcept nogil:
    cdef int index
    for index in range(around.count):
        if around.boxes[index] == box:
            return around.touched[index]
    return 0


cdef inline void fill_leaves(
    const Scenario* scenario, const Surroundings* around, const Component* component, const Box* box,
    NumberSet* numbers,
) noexcept nogil:
    cdef int index, mines, touched = touched_in(around, box), cells = box.size - (box == around.own)
    for mines in range(box.fewest, box.most + 1):
        index = box.first_state + mines - box.fewest
        numbers[index] = 0
        if mines <= cells and can_occur(scenario, component.circuit.states + index):
            numbers[index] = seen_of(mines, cells, touched)


cdef bint fits_every_total(const Component* component) noexcept nogil:
    cdef const Series* root = root_of(&component.circuit)
    cdef int term
    for term in range(root.length):
        if root.inside[term] != 0 and root.outside[term] == 0:
            return False
    return True


cdef uint64_t* sample(const Circuit* circuit, Arena* scratch) noexcept nogil:
    """Each join takes half of the samples that its result has left, and the last takes the rest."""
    cdef uint64_t* through = <uint64_t*>allocate_zeroed(scratch, circuit.state_count * sizeof(uint64_t))
    cdef uint32_t* joins_left = <uint32_t*>allocate_zeroed(scratch, circuit.state_count * sizeof(uint32_t))
    cdef uint64_t taken
    cdef Join join
    cdef int index
    if through == NULL or joins_left == NULL:
        return NULL
    for index in range(circuit.join_count):
        joins_left[circuit.joins[index].result] += 1
    through[circuit.state_count - 1] = ~<uint64_t>0
    for index in range(circuit.join_count - 1, -1, -1):
        join = circuit.joins[index]
        joins_left[join.result] -= 1
        taken = through[join.result] & (splitmix(0, index) if joins_left[join.result] else ~<uint64_t>0)
        through[join.result] ^= taken
        through[join.left] |= taken
        through[join.right] |= taken
    return through


cdef Ending take_samples(Scenario* scenario, Samples* samples) noexcept nogil:
    cdef Arena* scratch = &scenario.engine.scratch
    cdef Component* component
    cdef uint64_t* through
    cdef int64_t joins = 0, spots = scenario.known.grid.size
    samples.by_cell = NULL
    for component in scenario.engine.weighing.components[:scenario.engine.weighing.component_count]:
        if component.circuit.join_count < WORTH_SAMPLING:
            continue
        if scenario.mines != NO_TOTAL and not fits_every_total(component):
            continue
        if samples.by_cell == NULL:
            samples.by_cell = <uint64_t**>allocate_zeroed(scratch, spots * sizeof(uint64_t*))
        through = sample(&component.circuit, scratch)
        if samples.by_cell == NULL or through == NULL:
            return OUT_OF_MEMORY
        samples.by_cell[component.boxes.cells[0]] = through
        joins += component.circuit.join_count
    return spend(scratch.meter, 2 * WORK_PER_JOIN * joins)


cdef bint varies_in(
    const uint64_t* through, const Surroundings* around, const Component* component
) noexcept nogil:
    # For each number, the samples that can have it in the boxes so far.
    cdef uint64_t showing[<int>MOST_NEIGHBOURS + 1]
    cdef uint64_t before[<int>MOST_NEIGHBOURS + 1]
    cdef const Box* box
    cdef int index, mines, cells, touched, seen, number, most = 0, numbers = 0
    if through == NULL:
        return False
    memset(showing, 0, sizeof(showing))
    showing[0] = ~<uint64_t>0
    for index in range(around.count + 1):
        box = around.boxes[index] if index < around.count else around.own
        if around.components[index] != component or (index == around.count and touched_in(around, box)):
            continue
        cells, touched = box.size - (box == around.own), touched_in(around, box)
        memcpy(before, showing, sizeof(showing))
        memset(showing, 0, sizeof(showing))
        for mines in range(box.fewest, min(box.most, cells) + 1):
            for seen in range(max(0, mines - (cells - touched)), min(touched, mines) + 1):
                for number in range(most + 1):
                    showing[number + seen] |= before[number] & through[box.first_state + mines - box.fewest]
        most += touched
    for number in range(most + 1):
        numbers += showing[number] != 0
    return numbers > 1


cdef bint adds_a_constant(
    Scenario* scenario, const Surroundings* around, Component* component, const Samples* samples
) noexcept nogil:
    """A state's set has the numbers of mines that the boxes below it can put around the cell."""
    cdef NumberSet* numbers = scenario.numbers
    cdef Join join
    cdef unsigned sums
    cdef int index
    if samples != NULL and samples.by_cell != NULL:
        if varies_in(samples.by_cell[component.boxes.cells[0]], around, component):
            return False
    memset(numbers, 0, component.circuit.state_count * sizeof(NumberSet))
    for index in range(component.box_count):
        fill_leaves(scenario, around, component, component.boxes + index, numbers)
    for index in range(component.circuit.join_count):
        join = component.circuit.joins[index]
        numbers[join.result] |= sums_of(numbers[join.left], numbers[join.right])
    sums = numbers[component.circuit.state_count - 1]
    spend(scenario.engine.scratch.meter, WORK_PER_JOIN * component.circuit.join_count)  # the next step polls
    return sums & (sums - 1) == 0


cdef void add_sums(
    NumberSet* sums, const NumberSet* left, int left_length, const NumberSet* right, int right_length
) noexcept nogil:
    """The product of two series whose terms are sets of numbers."""
    cdef int one, other
    for other in range(right_length):
        if right[other]:
            for one in range(left_length):
                sums[one + other] |= sums_of(left[one], right[other])


cdef NumberSet* numbers_by_mines(
    Scenario* scenario, const Surroundings* around, const Component* component
) noexcept nogil:
    """As `adds_a_constant`, but with a set for each term. Gives the root's, or NULL."""
    cdef const Circuit* circuit = &component.circuit
    cdef const Series* states = circuit.states
    cdef const Series* left
    cdef const Series* right
    cdef const Series* result
    cdef const double* first = states.inside
    cdef Arena* scratch = &scenario.engine.scratch
    cdef NumberSet* terms = <NumberSet*>allocate_zeroed(scratch, sizeof(NumberSet) * circuit.term_count)
    cdef int64_t work = 0
    cdef int index
    if terms == NULL:
        return NULL
    for index in range(component.box_count):
        fill_leaves(scenario, around, component, component.boxes + index, scenario.numbers)
    for index in range(circuit.leaf_count):
        if states[index].length:
            terms[states[index].inside - first] = scenario.numbers[index]
    for index in range(circuit.join_count):
        left, right = states + circuit.joins[index].left, states + circuit.joins[index].right
        result = states + circuit.joins[index].result
        add_sums(
            terms + (result.inside - first) + (left.fewest + right.fewest - result.fewest),
            terms + (left.inside - first), left.length, terms + (right.inside - first), right.length,
        )
        work += WORK_PER_JOIN + <int64_t>left.length * right.length
    spend(scenario.engine.scratch.meter, work)  # the caller polls
    return terms + (root_of(circuit).inside - first)


cdef NumberSet* numbers_of_root(
    Scenario* scenario, const Surroundings* around, const Component* component
) noexcept nogil:
    cdef const Series* root = root_of(&component.circuit)
    cdef NumberSet* terms
    cdef int index
    for index in range(around.count + (around.own != NULL)):
        if around.components[index] == component:
            return numbers_by_mines(scenario, around, component)
    terms = <NumberSet*>allocate(&scenario.engine.scratch, sizeof(NumberSet) * root.length)
    for index in range(root.length if terms != NULL else 0):
        terms[index] = root.inside[index] != 0
    return terms


cdef Ending find_numbers(Scenario* scenario, const Surroundings* around, unsigned* numbers) noexcept nogil:
    cdef Arena* scratch = &scenario.engine.scratch
    cdef const Weighing* weighing = &scenario.engine.weighing
    cdef const Series* frontier = root_of(&weighing.product)
    cdef NumberSet* so_far = <NumberSet*>allocate(scratch, sizeof(NumberSet) * frontier.length)
    cdef NumberSet* sums = <NumberSet*>allocate(scratch, sizeof(NumberSet) * frontier.length)
    cdef NumberSet* terms
    cdef int index, more, mines, length = 1, cells = scenario.interior_cells - (around.own == NULL)
    cdef Ending ending
    if so_far == NULL or sums == NULL:
        return OUT_OF_MEMORY
    so_far[0] = 1
    for index in range(weighing.component_count):
        terms = numbers_of_root(scenario, around, weighing.components[index])
        more = root_of(&weighing.components[index].circuit).length
        ending = OUT_OF_MEMORY if terms == NULL else spend(scratch.meter, WORK_PER_COMPONENT + length * more)
        if ending != OK:
            return ending
        memset(sums, 0, sizeof(NumberSet) * (length + more - 1))
        add_sums(sums, so_far, length, terms, more)
        so_far, sums, length = sums, so_far, length + more - 1
    numbers[0] = 0
    for index in range(length):
        mines = scenario.mines - scenario.known.known_mines - frontier.fewest - index
        if 0 <= mines <= cells:
            numbers[0] |= sums_of(so_far[index], seen_of(mines, cells, around.interior_cells))
    return OK
