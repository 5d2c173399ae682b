from libc.math cimport exp

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.analysis cimport count_layouts, load_knowledge, weigh_knowledge
from solver_core.kernels.exact.frontier cimport SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport copy_knowledge, decide, open_cell, open_knowledge


cdef Ending open_scenario(
    Scenario* scenario, Engine* engine, Knowledge* known, Knowledge* like
) noexcept nogil:
    scenario.engine = engine
    scenario.known = known if known != NULL else <Knowledge*>allocate(&engine.lasting, sizeof(Knowledge))
    scenario.places = NULL  # until the first evaluation, which many never have
    scenario.evaluation = 0
    if scenario.known == NULL:
        return OUT_OF_MEMORY
    return OK if known != NULL else open_knowledge(scenario.known, &engine.lasting, &like.grid)


cdef Ending make_room_for_places(Scenario* scenario) noexcept nogil:
    cdef int size = scenario.known.grid.size
    scenario.placed = <uint32_t*>allocate_zeroed(&scenario.engine.lasting, size * sizeof(uint32_t))
    if scenario.placed != NULL:
        scenario.places = <Place*>allocate(&scenario.engine.lasting, size * sizeof(Place))
    return OUT_OF_MEMORY if scenario.places == NULL else OK


cdef void place_boxes(Scenario* scenario) noexcept nogil:
    cdef Place* places = scenario.places + scenario.known.grid.origin
    cdef uint32_t* placed = scenario.placed + scenario.known.grid.origin
    cdef Component* component
    cdef Box* box
    cdef int number, index, cell
    scenario.evaluation += 1
    for number in range(scenario.engine.weighing.component_count):
        component = scenario.engine.weighing.components[number]
        for index in range(component.box_count):
            box = component.boxes + index
            for cell in range(box.size):
                places[box.cells[cell]] = Place(box, component)
                placed[box.cells[cell]] = scenario.evaluation


cdef Ending make_room_for_numbers(Scenario* scenario) noexcept nogil:
    cdef int index, states = 0
    for index in range(scenario.engine.weighing.component_count):
        states = max(states, scenario.engine.weighing.components[index].circuit.state_count)
    scenario.numbers = <NumberSet*>allocate(&scenario.engine.scratch, states * sizeof(NumberSet))
    return OUT_OF_MEMORY if scenario.numbers == NULL else OK


cdef Ending evaluate(Scenario* scenario) noexcept nogil:
    cdef Ending ending
    if scenario.mines == NO_TOTAL:
        ending = load_knowledge(scenario.engine, scenario.known)
    else:
        ending = weigh_knowledge(scenario.engine, scenario.known, scenario.mines)
    return adopt_weighing(scenario) if ending == OK else ending


cdef Ending adopt_weighing(Scenario* scenario) noexcept nogil:
    cdef Ending ending = make_room_for_numbers(scenario)
    if ending == OK and scenario.places == NULL:
        ending = make_room_for_places(scenario)
    if ending == OK:
        scenario.interior_cells = scenario.known.undecided_cells - scenario.engine.weighing.frontier_cells
        scenario.interior_probability = scenario.engine.weighing.interior_probability
        scenario.log_layouts = scenario.engine.weighing.log_layouts
        place_boxes(scenario)
    return ending


cdef void start_from(Scenario* supposed, const Scenario* real) noexcept nogil:
    copy_knowledge(supposed.known, real.known)
    supposed.mines = real.mines
    spend(supposed.engine.lasting.meter, real.known.grid.size)  # the count that follows polls the meter


cdef void suppose(Scenario* supposed, int spot, Verdict verdict) noexcept nogil:
    if supposed.known.verdicts[spot] == UNDECIDED:
        decide(supposed.known, spot, verdict)
    elif supposed.known.verdicts[spot] != verdict:
        supposed.known.contradicted = True


cdef void suppose_safe(Scenario* supposed, const Scenario* real, const Guess* guess) noexcept nogil:
    cdef int index
    start_from(supposed, real)
    for index in range(guess.count):
        suppose(supposed, guess.spots[index], SAFE)


cdef void suppose_number(Scenario* supposed, const Scenario* real, int spot, int number) noexcept nogil:
    start_from(supposed, real)
    suppose(supposed, spot, SAFE)
    open_cell(supposed.known, spot, number)


cdef Ending find_chance(Scenario* supposed, const Scenario* real, double* chance) noexcept nogil:
    """INCONSISTENT where the chance is exactly 0."""
    cdef Ending ending = INCONSISTENT
    if not supposed.known.contradicted:
        ending = count_layouts(supposed.engine, supposed.known, supposed.mines)
    chance[0] = exp(supposed.engine.weighing.log_layouts - real.log_layouts) if ending == OK else 0
    return ending
