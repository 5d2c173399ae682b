from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr

from solver_core.kernels.arena cimport Mark, allocate_zeroed, mark, rewind
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.component cimport Component, root_of
from solver_core.kernels.exact.frontier cimport UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport push
from solver_core.kernels.exact.series cimport Series
from solver_core.kernels.grid cimport Grid, is_square, sum_around
from solver_core.kernels.play.scenario cimport NO_TOTAL, can_occur
from solver_core.kernels.play.shown_numbers cimport (
    Samples,
    Surroundings,
    adds_a_constant,
    find_numbers,
    fits_every_total,
    look_around,
    take_samples,
)


cdef enum:
    WORK_PER_CELL = 60


cdef bint is_split(const Scenario* scenario, const Surroundings* around, int index) noexcept nogil:
    """Whether the cell sees part of a box that can hold both mines and safe cells."""
    cdef Box* box = around.boxes[index]
    cdef Series* leaves = around.components[index].circuit.states + box.first_state
    cdef int mines, cells = box.size - (box == around.own)
    if around.touched[index] < cells:
        for mines in range(max(box.fewest, 1), min(box.most + 1, cells)):
            if can_occur(scenario, leaves + (mines - box.fewest)):
                return True
    return False


cdef inline bint is_first_of_component(const Surroundings* around, int index) noexcept nogil:
    cdef int first = 0
    while around.components[first] != around.components[index]:
        first += 1
    return first == index


cdef bint is_dead_by_clues(
    Scenario* scenario, const Surroundings* around, bint thorough, const Samples* samples
) noexcept nogil:
    cdef int index
    cdef Component* own_component = around.components[around.count]
    if around.interior_cells and (scenario.mines == NO_TOTAL or 0 < scenario.interior_probability < 1):
        return False
    for index in range(around.count):
        # In the cell's own component, a box might be split only where the cell is a mine.
        if not thorough or around.components[index] != own_component:
            if is_split(scenario, around, index):
                return False
    for index in range(around.count):
        if is_first_of_component(around, index):
            if not adds_a_constant(scenario, around, around.components[index], samples):
                return False
    return True


cdef bint is_plainly_dead(Scenario* scenario, int spot) noexcept nogil:
    cdef Surroundings around
    look_around(scenario, spot, &around)
    return is_dead_by_clues(scenario, &around, False, NULL)


cdef int interior_slack(const Scenario* scenario) noexcept nogil:
    """The most mines that the interior of some layout could either take on or give up."""
    cdef const Series* frontier = root_of(&scenario.engine.weighing.product)
    cdef int term, mines, slack = 0
    for term in range(frontier.length):
        if frontier.inside[term] != 0 and frontier.outside[term] != 0:
            mines = scenario.mines - scenario.known.known_mines - frontier.fewest - term
            slack = max(slack, min(mines, scenario.interior_cells - mines))
    return slack


cdef bint total_could_fix(const Scenario* scenario, const Surroundings* around, int slack) noexcept nogil:
    """Whether the total might fix the number of a cell that the clues leave live. It cannot if the rest of
    the board can make up for whatever the components at the cell hold."""
    cdef int index, components = 0, span = 0
    cdef int boxes = around.count + (around.own != NULL)
    for index in range(boxes):
        if is_first_of_component(around, index):
            components += 1
            span += root_of(&around.components[index].circuit).length - 1
    if around.interior_cells or around.own == NULL:
        return slack < span + 2 or around.interior_cells + (around.own == NULL) == scenario.interior_cells
    return slack < span and not (components == 1 and fits_every_total(around.components[0]))


cdef uint8_t* mark_doubtful(Scenario* scenario, int slack) noexcept nogil:
    """By spot, 1 for each undecided cell that may be dead; or NULL. On squares it has no branches, for speed.

    A cell beside an interior one is live if a mine can move to that one from further off. For a cell of the
    frontier, the interior must have that room however many mines the frontier holds.
    """
    cdef const Grid* grid = &scenario.known.grid
    cdef Py_ssize_t spot, size = grid.size, down = grid.stride
    cdef uint8_t* doubtful = <uint8_t*>allocate_zeroed(&scenario.engine.scratch, 2 * size)
    cdef uint8_t* interior = doubtful + size
    cdef const uint8_t* verdicts = scenario.known.verdicts
    cdef const uint32_t* placed = scenario.placed
    cdef uint32_t evaluation = scenario.evaluation
    cdef uint8_t beside, interior_is_open = scenario.interior_cells > grid.degree + 1 and slack >= 2
    cdef uint8_t all_is_open = interior_is_open and slack > root_of(&scenario.engine.weighing.product).length
    if doubtful == NULL:
        return NULL
    for spot in range(size):
        interior[spot] = (verdicts[spot] == UNDECIDED) & (placed[spot] != evaluation)
    if not is_square(grid):
        for spot in range(size):
            if verdicts[spot] == UNDECIDED:
                beside = all_is_open | (interior_is_open & interior[spot])
                doubtful[spot] = not (beside and sum_around(grid, interior, spot))
        return doubtful
    for spot in range(down + 1, size - down - 1):
        beside = interior[spot - down - 1] | interior[spot - down] | interior[spot - down + 1]
        beside |= interior[spot - 1] | interior[spot + 1]
        beside |= interior[spot + down - 1] | interior[spot + down] | interior[spot + down + 1]
        beside &= all_is_open | (interior_is_open & interior[spot])
        doubtful[spot] = (verdicts[spot] == UNDECIDED) & (beside == 0)
    return doubtful


cdef Ending sift_by_clues(Scenario* scenario, Stack* dead) noexcept nogil:
    """Lists the cells that the clues make dead and, as negative spots, those that the total might."""
    cdef bint weighed = scenario.mines != NO_TOTAL
    cdef int spot, size = scenario.known.grid.size, slack = interior_slack(scenario) if weighed else 0
    cdef const uint8_t* doubtful = mark_doubtful(scenario, slack)
    cdef Surroundings around
    cdef Samples samples
    cdef Ending ending = OUT_OF_MEMORY if doubtful == NULL else take_samples(scenario, &samples)
    cdef const uint8_t* found = <uint8_t*>memchr(doubtful, 1, size) if ending == OK else NULL
    while found != NULL and ending == OK:
        spot = found - doubtful
        look_around(scenario, spot, &around)
        if is_dead_by_clues(scenario, &around, True, &samples):
            push(dead, spot)
        elif weighed and total_could_fix(scenario, &around, slack):
            push(dead, -spot)
        ending = spend(scenario.engine.scratch.meter, WORK_PER_CELL)
        found = <uint8_t*>memchr(found + 1, 1, size - spot - 1)
    return ending


cdef Ending list_dead_cells(Scenario* scenario, Stack* dead) noexcept nogil:
    cdef Ending ending = sift_by_clues(scenario, dead)
    cdef Mark start = mark(&scenario.engine.scratch)
    cdef Surroundings around
    cdef unsigned numbers = 0
    cdef int spot, count = dead.count
    dead.count = 0
    for spot in dead.spots[:count]:
        if spot > 0:
            push(dead, spot)
        elif ending == OK:
            look_around(scenario, -spot, &around)
            ending = find_numbers(scenario, &around, &numbers)
            rewind(&scenario.engine.scratch, start)
            if ending == OK and numbers & (numbers - 1) == 0:
                push(dead, -spot)
    return ending
