# What a player knows, cell by cell, and the `single` and `pair` rule sets on it.
#
# Grids here have a margin of two cells, so neighbours need no bounds checks. An index into them is a
# *spot*. The engine is opened with the grids' stride as its width, so its cells are spots less `origin`.
# A void is read as the margin is, so every kernel that works on this grid takes it for a wall.
#
# The rules themselves are in clues.pxd. The closures here apply them in whatever order is quickest; the
# explainer uses the same grid, but keeps the changed clues in worklists of its own (explain/tracker.pxd).

from libc.stdint cimport int8_t, uint8_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.engine cimport Deductions
from solver_core.kernels.exact.frontier cimport Clue, Verdict


cdef enum:
    MARGIN = 2
    OUTSIDE = 4  # the verdict of the margin and of voids
    FOR_SINGLE = 1
    FOR_PAIR = 2


cdef struct Stack:
    int* spots
    int count


cdef struct Knowledge:
    int width
    int height
    int stride
    int origin  # the spot of the top left cell
    int size  # of a grid, with its margin
    int offsets[8]  # from a spot to its neighbours
    uint8_t* verdicts
    uint8_t* undecided  # of an opened cell, as in Clue; 0 on the others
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


cdef inline int spot_of(const Knowledge* known, int x, int y) noexcept nogil:
    return known.origin + y * known.stride + x


cdef inline (int, int) cell_at(const Knowledge* known, int spot) noexcept nogil:
    return (spot - known.origin) % known.stride, (spot - known.origin) // known.stride


cdef inline bint touches_clue(const Knowledge* known, int spot) noexcept nogil:
    """For an undecided cell: whether it is in the frontier."""
    cdef int neighbour, touched = 0
    for neighbour in range(8):
        touched |= known.undecided[spot + known.offsets[neighbour]]
    return touched != 0


cdef inline int count_neighbours(const Knowledge* known, int spot, int verdict) noexcept nogil:
    cdef int neighbour, count = 0
    for neighbour in range(8):
        count += known.verdicts[spot + known.offsets[neighbour]] == verdict
    return count


cdef Ending open_knowledge(Knowledge* known, Arena* arena, int width, int height) noexcept nogil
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
cdef int checked_spot(const Knowledge* known, int x, int y) except -1
cdef bytes verdict_bytes(const Knowledge* known)
