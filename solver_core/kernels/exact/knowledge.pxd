# What a player knows, cell by cell, and the `single` and `pair` rule sets on it.
#
# Its arrays are by spot (see grid.pxd). A void is read as the margin is, so every kernel takes it for a wall.
#
# The rules themselves are in clues.pxd. The closures here apply them in whatever order is quickest; the
# explainer uses the same grid, but keeps the changed clues in worklists of its own (explain/tracker.pxd).

from libc.stdint cimport int8_t, uint8_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.clues cimport PartnerList, Partners, partners_of
from solver_core.kernels.exact.engine cimport Deductions
from solver_core.kernels.exact.frontier cimport Clue, Verdict
from solver_core.kernels.grid cimport Grid, Mask, steps_from


cdef enum:
    OUTSIDE = 4  # the verdict of the margin and of voids
    FOR_SINGLE = 1
    FOR_PAIR = 2


cdef struct Stack:
    int* spots
    int count


cdef struct Knowledge:
    Grid grid
    Mask* undecided  # of an opened cell, its undecided neighbours; 0 on the others
    uint8_t* verdicts
    int8_t* needs  # of an opened cell
    uint8_t* waiting  # FOR_SINGLE and FOR_PAIR, for the stacks that hold it
    Stack for_single  # the clues that have changed
    Stack for_pair
    Stack proved_safe  # and not yet opened
    int undecided_cells
    int known_mines
    bint contradicted
    Clue* clues  # filled by `list_clues`
    int clue_count
    PartnerList* partner_list


cdef inline void push(Stack* stack, int spot) noexcept nogil:
    stack.spots[stack.count] = spot
    stack.count += 1


cdef inline int pop(Stack* stack) noexcept nogil:
    stack.count -= 1
    return stack.spots[stack.count]


cdef inline int pop_changed(Knowledge* known) noexcept nogil:
    cdef int spot = pop(&known.for_single)
    known.waiting[spot] &= ~FOR_SINGLE
    return spot


cdef inline bint touches_clue(const Knowledge* known, int spot) noexcept nogil:
    """For an undecided cell: whether it is in the frontier."""
    cdef int step, touched = 0
    for step in steps_from(&known.grid, spot)[:known.grid.degree]:
        touched |= known.undecided[spot + step]
    return touched != 0


cdef inline int count_neighbours(const Knowledge* known, int spot, int verdict) noexcept nogil:
    cdef int step, count = 0
    for step in steps_from(&known.grid, spot)[:known.grid.degree]:
        count += known.verdicts[spot + step] == verdict
    return count


cdef inline Partners partners_in(const Knowledge* known, int clue) noexcept nogil:
    return partners_of(&known.grid, known.undecided, clue, known.partner_list)


cdef Ending open_knowledge(Knowledge* known, Arena* arena, const Grid* grid) noexcept nogil
# Starts again from a position's cells, or from an untouched board if they are NULL.
cdef void read_position(Knowledge* known, const uint8_t* cells, bint trust_flags) noexcept nogil
# The same, with a head start on `single`: the mines that need no other deduction are found all at once.
cdef void read_with_plain_mines(Knowledge* known, const uint8_t* cells, bint trust_flags) noexcept nogil
# The original must be closed under `pair`.
cdef void copy_knowledge(Knowledge* copy, const Knowledge* original) noexcept nogil
cdef void decide(Knowledge* known, int spot, Verdict verdict) noexcept nogil
# The part of `decide` that changes the clues around the cell.
cdef void take_from_clues(Knowledge* known, int spot, bint is_mine) noexcept nogil
cdef void open_cell(Knowledge* known, int spot, int number) noexcept nogil
cdef void apply_deductions(Knowledge* known, const Deductions* found) noexcept nogil

cdef void close_under_single(Knowledge* known) noexcept nogil
# One deduction from two clues, on knowledge that is closed under `single`. False if none is left.
cdef bint apply_a_pair(Knowledge* known) noexcept nogil
cdef void close_under_pair(Knowledge* known) noexcept nogil
# Those with an undecided neighbour, in reading order.
cdef void list_clues(Knowledge* known) noexcept nogil
# The same, of these spots alone and in their order.
cdef void list_some_clues(Knowledge* known, const int* spots, int count) noexcept nogil

# For the kernels' interfaces to Python.
cdef bytes verdict_bytes(const Knowledge* known)


cdef inline void decide_neighbours(Knowledge* known, int spot, unsigned mask, Verdict verdict) noexcept nogil:
    cdef const int* steps = steps_from(&known.grid, spot)
    while mask:
        decide(known, spot + steps[lowest_bit(mask)], verdict)
        mask &= mask - 1
