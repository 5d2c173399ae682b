# A layout prepared for counting clicks: its units, and the numbers on the rim of each opening.
#
# A unit is an opening, or a lone number, which is one that touches no zero. The board is cleared when every
# unit is open. Spots run down each column in turn, which is the order of ZiNi's ties, inside a frame of
# voids. An opening is identified by its first spot.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.cells cimport VOID
from solver_core.kernels.union_find cimport find_root, unite


cdef enum:
    MOST_OPENINGS = 3  # round one number. Only voids can part more than two
    EARLIER_SIDES = 0b1111
    FIELD_SPOT_WORK = 15


cdef struct Rim:  # one number's place on the rim of one opening
    int spot
    int opening
    int next  # on the same rim, or 0


cdef struct Field:
    int width
    int height
    int stride
    int size
    int around[9]  # the steps to the earlier neighbours, to the later ones, and to the spot itself
    uint8_t* numbers
    uint8_t* is_lone
    uint8_t* is_unit
    int* parents  # union-find over the spots, in which the zeros of each opening are joined
    Rim* rims  # from 1, in the order of their spots
    int* rims_from  # a number's rims run from here to where the next spot's begin
    int* first_rim  # by opening


cdef inline int spot_of(const Field* field, int x, int y) noexcept nogil:
    return (x + 1) * field.stride + y + 1


cdef inline bint is_number(const Field* field, int spot) noexcept nogil:
    """Whether a chord there could open anything."""
    return (field.numbers[spot] != 0) & (field.numbers[spot] < VOID)


cdef inline void count_in_blocks(const Field* field, const uint8_t* marks, uint8_t* counts) noexcept nogil:
    """Counts the marks on each spot and its neighbours, with no branch. The frame's counts mean nothing."""
    cdef Py_ssize_t stride = field.stride, spot
    for spot in range(stride + 1, field.size - stride - 1):
        counts[spot] = (
            marks[spot - stride - 1] + marks[spot - 1] + marks[spot + stride - 1]
            + marks[spot - stride] + marks[spot] + marks[spot + stride]
            + marks[spot - stride + 1] + marks[spot + 1] + marks[spot + stride + 1]
        )


cdef inline uint64_t marked_sides(const Field* field, const uint8_t* marks, int spot) noexcept nogil:
    """A bit for each step of `around` that leads to a mark."""
    cdef uint64_t sides = 0
    cdef int side
    for side in range(8):
        sides |= marks[spot + field.around[side]] << side
    return sides


cdef inline void join_zeros(Field* field, const uint8_t* is_zero) noexcept nogil:
    cdef int spot
    cdef uint64_t sides
    for spot in range(field.size):
        field.parents[spot] = spot
        sides = marked_sides(field, is_zero, spot) & EARLIER_SIDES if is_zero[spot] else 0
        while sides:
            unite(field.parents, spot, spot + field.around[lowest_bit(sides)])
            sides &= sides - 1


cdef inline int add_rims(Field* field, const uint8_t* is_zero, int spot, int count) noexcept nogil:
    """Puts a number on the rim of each opening that it touches, and returns the new count of rims."""
    cdef uint64_t sides = marked_sides(field, is_zero, spot)
    cdef int opening
    while sides:
        opening = find_root(field.parents, spot + field.around[lowest_bit(sides)])
        sides &= sides - 1
        if field.rims[field.first_rim[opening]].spot != spot:
            field.rims[count] = Rim(spot, opening, field.first_rim[opening])
            field.first_rim[opening] = count
            count += 1
    return count


cdef inline void find_units(Field* field, uint8_t* is_zero, uint8_t* zeros_near) noexcept nogil:
    cdef int spot, size = field.size, count = 1
    cdef const uint8_t* numbers = field.numbers
    cdef uint8_t* is_lone = field.is_lone
    for spot in range(size):
        is_zero[spot] = numbers[spot] == 0
    count_in_blocks(field, is_zero, zeros_near)
    for spot in range(size):
        is_lone[spot] = (numbers[spot] < VOID) & (zeros_near[spot] == 0)
    join_zeros(field, is_zero)
    field.rims[0] = Rim(0, 0, 0)
    for spot in range(size):
        field.rims_from[spot] = count
        field.is_unit[spot] = is_lone[spot] | (is_zero[spot] & (field.parents[spot] == spot))
        if is_number(field, spot) > is_lone[spot]:
            count = add_rims(field, is_zero, spot, count)


cdef inline bint open_field(
    Field* field, Arena* arena, const uint8_t* numbers, int width, int height
) noexcept nogil:
    """Takes `Layout.numbers`. False past the memory bound."""
    cdef int stride = height + 2, size = (width + 2) * stride, x, y
    cdef uint8_t* scratch = <uint8_t*>allocate_zeroed(arena, 2 * size)
    field.width, field.height, field.stride, field.size = width, height, stride, size
    field.around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1, 0]
    field.numbers = <uint8_t*>allocate(arena, size)
    field.is_lone = <uint8_t*>allocate(arena, size)
    field.is_unit = <uint8_t*>allocate(arena, size)
    if not (scratch and field.numbers and field.is_lone and field.is_unit):
        return False
    field.parents = <int*>allocate(arena, size * sizeof(int))
    field.rims_from = <int*>allocate(arena, size * sizeof(int))
    field.first_rim = <int*>allocate_zeroed(arena, size * sizeof(int))
    field.rims = <Rim*>allocate(arena, (1 + MOST_OPENINGS * width * height) * sizeof(Rim))
    if not (field.parents and field.rims_from and field.first_rim and field.rims):
        return False
    memset(field.numbers, VOID, size)
    for y in range(height):
        for x in range(width):
            field.numbers[spot_of(field, x, y)] = numbers[y * width + x]
    find_units(field, scratch, scratch + size)
    return True
