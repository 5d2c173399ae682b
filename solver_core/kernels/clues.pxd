# What one clue proves, and what two do.
#
# A clue is a *mask* of its undecided neighbours and a *need*, the number of mines among them. Bit i of a mask
# is the i-th of the eight neighbours in reading order, so a cell is neighbour 7 - i of its neighbour i.
#
# A clue's *partners* are the clues that can share a cell with it. Every search for pairs, but for the
# bitboards' in square/deal/window.pxd, goes through them like this, and so knows no offset of its own:
#
#     partners = partners_of(masks, stride, clue)
#     while next_partner(&partners): ...

from libc.stdint cimport int8_t, uint8_t

from solver_core.kernels.bits cimport lowest_bit


cdef extern from *:
    """
    static const uint8_t SHARED_WITH[25] = {
        0x01, 0x03, 0x07, 0x06, 0x04,
        0x09, 0x0B, 0x1F, 0x16, 0x14,
        0x29, 0x6B, 0xFF, 0xD6, 0x94,
        0x28, 0x68, 0xF8, 0xD0, 0x90,
        0x20, 0x60, 0xE0, 0xC0, 0x80,
    };
    """
    # For each cell of the 5x5 around a clue, the mask of the clue's neighbours that touch it.
    const uint8_t SHARED_WITH[25]

cdef enum:
    TOP_ROW = 0x07
    BOTTOM_ROW = 0xE0
    LEFT_COLUMN = 0x29
    RIGHT_COLUMN = 0x94

    # Sets of partners have a bit for each cell of the 5x5 around a clue, in reading order.
    CENTRE_OF_5X5 = 1 << 12
    SIDE_BY_SIDE = 1 << 7 | 1 << 11 | 1 << 13 | 1 << 17


cdef enum Outcome:
    NOTHING
    DEDUCTION
    CONFLICT


# Of two clues, the cells that only one touches. In a deduction the richer clue's are mines, the other's safe.
cdef struct Pair:
    unsigned first_own
    unsigned second_own
    bint first_is_richer


cdef struct Partners:
    int centre
    int stride
    unsigned unvisited
    # Of the latest partner.
    int other  # its index in the grid
    unsigned shared_here  # the centre's neighbours that touch it
    unsigned shared_there  # its neighbours that touch the centre


cdef inline void list_offsets(int* offsets, int stride) noexcept nogil:
    """From a cell to each of its neighbours, in a grid whose rows are `stride` apart."""
    offsets[:8] = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]


cdef inline Partners partners_of(const uint8_t* masks, int stride, int centre) noexcept nogil:
    """`masks` is a grid with a margin of two cells, which is 0 where there is no clue. The scan has no
    branches, as the processor could not predict which cells hold one."""
    cdef unsigned clues = 0
    cdef int row, column
    for row in range(5):
        for column in range(5):
            clues |= (masks[centre + (row - 2) * stride + column - 2] != 0) << (5 * row + column)
    return Partners(centre, stride, clues & ~CENTRE_OF_5X5, 0, 0, 0)


cdef inline void keep_side_by_side(Partners* partners) noexcept nogil:
    partners.unvisited &= SIDE_BY_SIDE


cdef inline bint next_partner(Partners* partners) noexcept nogil:
    """Goes on in reading order, on which the order of an explanation's steps depends. False at the end."""
    if not partners.unvisited:
        return False
    cdef unsigned place = lowest_bit(partners.unvisited)
    partners.unvisited &= partners.unvisited - 1
    partners.other = partners.centre + (<int>(place // 5) - 2) * partners.stride + <int>(place % 5) - 2
    partners.shared_here = SHARED_WITH[place]
    partners.shared_there = SHARED_WITH[24 - place]
    return True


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
    const uint8_t* masks, const int8_t* needs, const Partners* partners, Pair* pair
) noexcept nogil:
    """For a clue and its latest partner. The *richer* needs more mines, by its *lead*.

    The shared cells count for both, so the richer clue's own cells hold at least its lead. If that fills
    them, the poorer clue's own cells are safe. Once `single` is stuck, two clues give no more.
    """
    if not masks[partners.centre] & partners.shared_here:
        return NOTHING
    pair.first_own = masks[partners.centre] & ~partners.shared_here
    pair.second_own = masks[partners.other] & ~partners.shared_there
    cdef int lead = needs[partners.centre] - needs[partners.other]
    cdef int first_spare = room_in(pair.first_own) - lead
    cdef int second_spare = room_in(pair.second_own) + lead
    if first_spare > 0 and second_spare > 0:
        return NOTHING
    pair.first_is_richer = first_spare <= 0
    if first_spare < 0 or second_spare < 0:
        return CONFLICT
    return DEDUCTION if pair.first_own | pair.second_own else NOTHING
