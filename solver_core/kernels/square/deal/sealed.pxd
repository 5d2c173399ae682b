# Sealed 50/50s: shapes that rule a layout out before any solving.
#
# Swap the mines and the safe cells of such a shape, and the total and every number outside it stay the
# same. No rule set can tell the two layouts apart until a cell of the shape is opened, and none of its
# cells is safe in both. A first click on a zero is never in one. With # for a mine or the outside:
#
#     # . . #      # # #      # . . #
#     # a b #      . a .      . a b .
#     # . . #      . b .      . b a .
#                  # # #      # . . #

from solver_core.kernels.square.deal.bitboard cimport Shape, Word, bits_at, column_at, row_at


cdef inline Word differ(const Word* mines, const Word* safe, int bit, int other) noexcept nogil:
    return bits_at(mines, bit) & bits_at(safe, other) | bits_at(safe, bit) & bits_at(mines, other)


cdef inline bint has_sealed_shape(const Shape* shape, const Word* mines, const Word* safe) noexcept nogil:
    cdef int bit = 0, down = shape.stride
    cdef Word across, upright, corners
    for bit in range(0, 64 * shape.words, 64):
        across = differ(mines, safe, bit, bit + 1)
        upright = differ(mines, safe, bit, bit + down)
        corners = bits_at(safe, bit - down - 1) | bits_at(safe, bit - down + 2)
        corners |= bits_at(safe, bit + 2 * down - 1) | bits_at(safe, bit + 2 * down + 2)
        if (
            across & ~(column_at(safe, bit - 1, down) | column_at(safe, bit + 2, down))
            | upright & ~(row_at(safe, bit - down) | row_at(safe, bit + 2 * down))
            | across & upright & differ(mines, safe, bit + down, bit + down + 1) & ~corners
        ):
            return True
    return False
