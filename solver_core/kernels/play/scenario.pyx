from libc.math cimport exp

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.analysis cimport count_layouts, load_knowledge, weigh_knowledge
from solver_core.kernels.exact.frontier cimport SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport copy_knowledge, decide, open_cell, open_knowledge


cdef Ending open_outlook(Outlook* outlook, Engine* engine, Knowledge* known, Knowledge* like) noexcept nogil:
    outlook.engine = engine
    outlook.known = known if known != NULL else <Knowledge*>allocate(&engine.lasting, sizeof(Knowledge))
    outlook.places = NULL  # until the first evaluation, which many never have
    outlook.survey = 0
    if outlook.known == NULL:
        return OUT_OF_MEMORY
    return OK if known != NULL else open_knowledge(outlook.known, &engine.lasting, like.width, like.height)


cdef Ending make_room_for_places(Outlook* outlook) noexcept nogil:
    cdef int size = outlook.known.size
    outlook.placed = <uint32_t*>allocate_zeroed(&outlook.engine.lasting, size * sizeof(uint32_t))
    if outlook.placed != NULL:
        outlook.places = <Place*>allocate(&outlook.engine.lasting, size * sizeof(Place))
    return OUT_OF_MEMORY if outlook.places == NULL else OK


cdef void place_boxes(Outlook* outlook) noexcept nogil:
    cdef Place* places = outlook.places + outlook.known.origin
    cdef uint32_t* placed = outlook.placed + outlook.known.origin
    cdef Component* component
    cdef Box* box
    cdef int number, index, cell
    outlook.survey += 1
    for number in range(outlook.engine.weighing.component_count):
        component = outlook.engine.weighing.components[number]
        for index in range(component.box_count):
            box = component.boxes + index
            for cell in range(box.size):
                places[box.cells[cell]] = Place(box, component)
                placed[box.cells[cell]] = outlook.survey


cdef Ending make_room_for_numbers(Outlook* outlook) noexcept nogil:
    cdef int index, states = 0
    for index in range(outlook.engine.weighing.component_count):
        states = max(states, outlook.engine.weighing.components[index].circuit.state_count)
    outlook.numbers = <uint16_t*>allocate(&outlook.engine.scratch, states * sizeof(uint16_t))
    return OUT_OF_MEMORY if outlook.numbers == NULL else OK


cdef Ending survey(Outlook* outlook) noexcept nogil:
    cdef Ending ending
    if outlook.mines == NO_TOTAL:
        ending = load_knowledge(outlook.engine, outlook.known)
    else:
        ending = weigh_knowledge(outlook.engine, outlook.known, outlook.mines)
    return adopt_weighing(outlook) if ending == OK else ending


cdef Ending adopt_weighing(Outlook* outlook) noexcept nogil:
    cdef Ending ending = make_room_for_numbers(outlook)
    if ending == OK and outlook.places == NULL:
        ending = make_room_for_places(outlook)
    if ending == OK:
        outlook.interior_cells = outlook.known.undecided_cells - outlook.engine.weighing.frontier_cells
        outlook.interior_probability = outlook.engine.weighing.interior_probability
        outlook.log_layouts = outlook.engine.weighing.log_layouts
        place_boxes(outlook)
    return ending


cdef void start_from(Outlook* supposed, const Outlook* real) noexcept nogil:
    copy_knowledge(supposed.known, real.known)
    supposed.mines = real.mines
    spend(supposed.engine.lasting.meter, real.known.size)  # the count that follows polls the meter


cdef void suppose(Outlook* supposed, int spot, Verdict verdict) noexcept nogil:
    if supposed.known.verdicts[spot] == UNDECIDED:
        decide(supposed.known, spot, verdict)
    elif supposed.known.verdicts[spot] != verdict:
        supposed.known.contradicted = True


cdef void suppose_safe(Outlook* supposed, const Outlook* real, const Guess* guess) noexcept nogil:
    cdef int index
    start_from(supposed, real)
    for index in range(guess.count):
        suppose(supposed, guess.spots[index], SAFE)


cdef void suppose_number(Outlook* supposed, const Outlook* real, int spot, int number) noexcept nogil:
    start_from(supposed, real)
    suppose(supposed, spot, SAFE)
    open_cell(supposed.known, spot, number)


cdef Ending find_chance(Outlook* supposed, const Outlook* real, double* chance) noexcept nogil:
    """INCONSISTENT where the chance is exactly 0."""
    cdef Ending ending = INCONSISTENT
    if not supposed.known.contradicted:
        ending = count_layouts(supposed.engine, supposed.known, supposed.mines)
    chance[0] = exp(supposed.engine.weighing.log_layouts - real.log_layouts) if ending == OK else 0
    return ending
