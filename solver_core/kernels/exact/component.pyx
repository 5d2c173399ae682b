from solver_core.kernels.budget cimport OK, spend
from solver_core.kernels.clues cimport room_in
from solver_core.kernels.exact.decomposition cimport NARROW_BAG, WIDEST_BAG, Decomposition, decompose
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED, group_boxes
from solver_core.kernels.exact.narrow_joins cimport join_tables as join_narrow_tables
from solver_core.kernels.exact.series cimport measure_series
from solver_core.kernels.exact.wide_joins cimport join_tables as join_wide_tables
from solver_core.kernels.grid cimport is_square

cdef enum:
    WORK_PER_CLUE = 100
    NARROW_CELLS = 8


cdef bint fits_narrow_states(const Component* component, const Decomposition* plan) noexcept nogil:
    cdef int index
    for index in range(component.clue_count):
        if room_in(component.clues[index].undecided) > NARROW_CELLS:
            return False
    return plan.widest <= NARROW_BAG


cdef void judge_box(Box* box, Series* leaves) noexcept nogil:
    cdef bint may_be_mine = False, may_be_safe = False
    cdef int mines
    for mines in range(box.fewest, box.most + 1):
        leaves[mines - box.fewest].fewest = mines
        if leaves[mines - box.fewest].length:
            may_be_mine |= mines > 0
            may_be_safe |= mines < box.size
    box.verdict = SAFE if not may_be_mine else UNDECIDED if may_be_safe else MINE


cdef Ending compile_component(
    Component* component, Frontier* frontier, Arena* scratch, Arena* kept
) noexcept nogil:
    # On squares, only a loose lattice of clues needs wider bags, and its tables would fit in no memory.
    cdef int most_slots = NARROW_BAG if is_square(frontier.grid) else WIDEST_BAG
    cdef Decomposition plan
    cdef Box* box
    cdef int index
    cdef Ending ending = spend(scratch.meter, WORK_PER_CLUE * component.clue_count)
    if ending == OK:
        ending = group_boxes(
            frontier, scratch, kept, component.clues, component.clue_count,
            &component.boxes, &component.box_count,
        )
    if ending == OK:
        ending = decompose(
            scratch, component.clues, component.clue_count, component.boxes, component.box_count, most_slots,
            &plan,
        )
    if ending != OK:
        return ending

    for index in range(component.box_count):
        box = component.boxes + index
        box.first_state = component.circuit.leaf_count
        component.circuit.leaf_count += box.most - box.fewest + 1
        component.cell_count += box.size
    if is_square(frontier.grid) or fits_narrow_states(component, &plan):
        ending = join_narrow_tables(component, &plan, scratch, kept)
    else:
        ending = join_wide_tables(component, &plan, scratch, kept)
    if ending != OK:
        return ending
    for index in range(component.box_count):
        box = component.boxes + index
        judge_box(box, component.circuit.states + box.first_state)
    measure_series(&component.circuit)
    return OK
