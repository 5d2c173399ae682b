# What one clue proves, and what two do.
#
# A clue is a *mask* of its undecided neighbours and a *need*, the number of mines among them. Bit i of a mask
# is the i-th of the eight neighbours in reading order, so a cell is neighbour 7 - i of its neighbour i.


cdef enum:
    TOP_ROW = 0x07
    MIDDLE_ROW = 0x18
    BOTTOM_ROW = 0xE0
    LEFT_COLUMN = 0x29
    MIDDLE_COLUMN = 0x42
    RIGHT_COLUMN = 0x94


cdef enum Outcome:
    NOTHING
    DEDUCTION
    CONFLICT


# Of two clues, the cells that only one touches. In a deduction the richer clue's are mines, the other's safe.
cdef struct Pair:
    unsigned first_own
    unsigned second_own
    bint first_is_richer


cdef inline void list_offsets(int* offsets, int stride) noexcept nogil:
    """From a cell to each of its neighbours, in a grid whose rows are `stride` apart."""
    offsets[:8] = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]


cdef inline unsigned shared_with(int dx, int dy) noexcept nogil:
    """The neighbours of a cell that also touch the cell dx, dy away. Neither is more than 2."""
    cdef int columns = LEFT_COLUMN * (dx <= 0) | MIDDLE_COLUMN * (-1 <= dx <= 1) | RIGHT_COLUMN * (dx >= 0)
    cdef int rows = TOP_ROW * (dy <= 0) | MIDDLE_ROW * (-1 <= dy <= 1) | BOTTOM_ROW * (dy >= 0)
    return columns & rows


cdef inline int room_in(unsigned mask) noexcept nogil:
    """Its number of cells. One product gives each bit a hex digit of its own, and the next adds those up."""
    return (mask * 0x08040201U >> 3 & 0x11111111U) * 0x11111111U >> 28


cdef inline Outcome single_rule(unsigned mask, int need) noexcept nogil:
    """In a deduction the cells are all mines if the clue needs any, and otherwise all safe."""
    cdef int room = room_in(mask)
    if 0 < need < room:
        return NOTHING
    if need != 0 and need != room:
        return CONFLICT
    return DEDUCTION if mask else NOTHING


cdef inline Outcome pair_rule(
    unsigned first, unsigned second, int lead, int dx, int dy, Pair* pair
) noexcept nogil:
    """For the masks of two clues, of which the second is dx, dy away and needs `lead` fewer mines.

    The shared cells count for both, so the richer clue's own cells hold at least its lead. If that fills
    them, the poorer clue's own cells are safe. Once `single` is stuck, two clues give no more.
    """
    if not first & shared_with(dx, dy):
        return NOTHING
    pair.first_own = first & ~shared_with(dx, dy)
    pair.second_own = second & ~shared_with(-dx, -dy)
    cdef int first_spare = room_in(pair.first_own) - lead
    cdef int second_spare = room_in(pair.second_own) + lead
    if first_spare > 0 and second_spare > 0:
        return NOTHING
    pair.first_is_richer = first_spare <= 0
    if first_spare < 0 or second_spare < 0:
        return CONFLICT
    return DEDUCTION if pair.first_own | pair.second_own else NOTHING
