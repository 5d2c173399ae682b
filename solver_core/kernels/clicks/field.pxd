# A layout as a player who knows it sees it: its units, and the numbers on the rim of each opening.
#
# A unit is an opening, or a lone number, which is one that touches no zero. The board is cleared when every
# unit is open. Spots run down each column in turn, which is the order of ZiNi's ties, inside a frame of
# voids. An opening goes by its first spot.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.deal.stats cimport find_root


cdef enum:
    VOID = 11  # as in board.py
    MINE = 12
    MOST_OPENINGS = 3  # round one number. Only voids can part more than two
    FIELD_SPOT_WORK = 25


cdef struct Rim:  # one number's place on the rim of one opening
    int spot
    int opening
    int next  # on the same rim, or 0


cdef struct Field:
    int width
    int height
    int stride
    int size
    int around[8]
    uint8_t* numbers
    uint8_t* is_unit
    Rim* rims  # from 1, in the order of their spots
    int* rims_from  # a number's rims run from here to where the next spot's begin
    int* first_rim  # by opening


cdef inline int spot_of(const Field* field, int x, int y) noexcept nogil:
    return (x + 1) * field.stride + y + 1


cdef inline bint is_number(const Field* field, int spot) noexcept nogil:
    """Whether a chord there could open anything."""
    return 1 <= field.numbers[spot] <= 8


cdef inline bint is_lone(const Field* field, int spot) noexcept nogil:
    return field.is_unit[spot] & (field.numbers[spot] != 0)


cdef inline void unite(int* parents, int one, int other) noexcept nogil:
    one, other = find_root(parents, one), find_root(parents, other)
    parents[max(one, other)] = min(one, other)


cdef inline void join_zeros(Field* field, int* parents) noexcept nogil:
    cdef int spot, side
    for spot in range(field.size):
        if field.numbers[spot] == 0:
            parents[spot] = spot
            for side in range(4):
                if field.numbers[spot + field.around[side]] == 0:
                    unite(parents, spot, spot + field.around[side])


cdef inline int add_rims(Field* field, int* parents, int spot, int count) noexcept nogil:
    """Puts a number on the rim of each opening that it touches, and returns the new count of rims."""
    cdef int side, opening
    for side in range(8):
        if field.numbers[spot + field.around[side]] == 0:
            opening = find_root(parents, spot + field.around[side])
            if field.rims[field.first_rim[opening]].spot != spot:
                field.rims[count] = Rim(spot, opening, field.first_rim[opening])
                field.first_rim[opening] = count
                count += 1
    return count


cdef inline bint open_field(
    Field* field, Arena* arena, const uint8_t* numbers, int width, int height
) noexcept nogil:
    """Takes `Layout.numbers`. False past the memory bound."""
    cdef int stride = height + 2, size = (width + 2) * stride, x, y, spot, count = 1
    cdef int* parents = <int*>allocate(arena, size * sizeof(int))
    field.width, field.height, field.stride, field.size = width, height, stride, size
    field.around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
    field.numbers = <uint8_t*>allocate(arena, size)
    field.is_unit = <uint8_t*>allocate_zeroed(arena, size)
    field.rims = <Rim*>allocate(arena, (1 + MOST_OPENINGS * width * height) * sizeof(Rim))
    field.rims_from = <int*>allocate(arena, size * sizeof(int))
    field.first_rim = <int*>allocate_zeroed(arena, size * sizeof(int))
    if not (parents and field.numbers and field.is_unit):
        return False
    if not (field.rims and field.rims_from and field.first_rim):
        return False
    memset(field.numbers, VOID, size)
    for y in range(height):
        for x in range(width):
            field.numbers[spot_of(field, x, y)] = numbers[y * width + x]
    join_zeros(field, parents)
    field.rims[0] = Rim(0, 0, 0)
    for spot in range(size):
        field.rims_from[spot] = count
        if is_number(field, spot):
            count = add_rims(field, parents, spot, count)
            field.is_unit[spot] = count == field.rims_from[spot]
        elif field.numbers[spot] == 0:
            field.is_unit[spot] = parents[spot] == spot
    return True
