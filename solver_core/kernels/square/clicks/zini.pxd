# Greedy and human ZiNi: chord wherever it saves the most clicks now.
#
# A number's premium is the closed units that its chord would open, itself included, less the clicks for its
# missing flags, for the chord, and for opening the number if it is closed. The highest premium is played if
# it is not negative, and otherwise the first closed unit is clicked. Human ZiNi begins by clicking every
# opening, and chords only on numbers that are already open.
#
# Each premium has a set of bits, with a summary of its words, so the next play is found without a pass over
# the board. A spot is offered again when its premium rises. When it falls, the spot moves down only once it
# is found in too high a set.
#
# Both figures equal those of ms-toollib's `cal_zini` and `cal_hzini`.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.cells cimport MINE
from solver_core.kernels.square.clicks.field cimport Field, count_in_blocks, is_number, marked_sides
from solver_core.kernels.square.deal.bitboard cimport clear_bit, set_bit


cdef enum:
    PREMIUMS = 8  # a number has a mine beside it, so at most eight units
    NEVER = -64  # a premium that no flags can raise to 0
    SUMMARY_WORDS = 17  # for 257 x 257 spots
    ZINI_SPOT_WORK = 25


cdef struct Zini:
    const Field* field
    int8_t* premiums
    uint8_t* done  # a number or an opening is open, or a mine is flagged
    uint64_t* offers[PREMIUMS]
    uint64_t summaries[PREMIUMS][SUMMARY_WORDS]
    int summary_words
    int gain_when_open  # the click saved; for a human, also the right to be played at all
    int clicks


cdef inline void offer(Zini* zini, int spot) noexcept nogil:
    cdef int premium = zini.premiums[spot]
    if premium >= 0:
        set_bit(zini.offers[premium], spot)
        set_bit(zini.summaries[premium], spot >> 6)


cdef inline int best_offer(Zini* zini) noexcept nogil:
    """The first spot with the highest premium, or 0 if all are negative."""
    cdef int premium, part, word, spot
    for premium in range(PREMIUMS - 1, -1, -1):
        for part in range(zini.summary_words):
            while zini.summaries[premium][part]:
                word = 64 * part + lowest_bit(zini.summaries[premium][part])
                while zini.offers[premium][word]:
                    spot = 64 * word + lowest_bit(zini.offers[premium][word])
                    if zini.premiums[spot] == premium:
                        return spot
                    clear_bit(zini.offers[premium], spot)
                    offer(zini, spot)
                clear_bit(zini.summaries[premium], word)
    return 0


cdef inline void add_around(Zini* zini, int spot, int change) noexcept nogil:
    cdef int8_t* premiums = zini.premiums + spot
    cdef int stride = zini.field.stride, dx, dy
    for dx in range(-1, 2):
        for dy in range(-1, 2):
            premiums[dx * stride + dy] += change


cdef inline void open_number(Zini* zini, int spot) noexcept nogil:
    if zini.done[spot]:
        return
    zini.done[spot] = True
    zini.premiums[spot] += zini.gain_when_open
    add_around(zini, spot, -zini.field.is_lone[spot])
    offer(zini, spot)


cdef inline void open_opening(Zini* zini, int opening) noexcept nogil:
    cdef int rim = zini.field.first_rim[opening]
    if zini.done[opening]:
        return
    zini.done[opening] = True
    while rim:
        zini.premiums[zini.field.rims[rim].spot] -= 1
        open_number(zini, zini.field.rims[rim].spot)
        rim = zini.field.rims[rim].next


cdef inline void click(Zini* zini, int spot) noexcept nogil:
    """Opens a number or an opening, unless it is open."""
    zini.clicks += not zini.done[spot]
    if zini.field.numbers[spot]:
        open_number(zini, spot)
    else:
        open_opening(zini, spot)


cdef inline void flag(Zini* zini, int spot) noexcept nogil:
    cdef int side
    zini.done[spot] = True
    zini.clicks += 1
    add_around(zini, spot, 1)
    for side in range(8):
        offer(zini, spot + zini.field.around[side])


cdef inline void flag_and_chord(Zini* zini, int spot) noexcept nogil:
    cdef const Field* field = zini.field
    cdef uint64_t sides = marked_sides(field, zini.done, spot) ^ 0xFF
    cdef int near, rim
    zini.clicks += 1
    while sides:
        near = spot + field.around[lowest_bit(sides)]
        sides &= sides - 1
        if is_number(field, near):
            open_number(zini, near)
        elif field.numbers[near] == MINE:
            flag(zini, near)
    for rim in range(field.rims_from[spot], field.rims_from[spot + 1]):
        open_opening(zini, field.rims[rim].opening)


cdef inline bint open_zini(Zini* zini, const Field* field, Arena* arena, bint human) noexcept nogil:
    cdef int words = (field.size + 63) >> 6, premium, spot, units
    cdef uint8_t* lone_near = <uint8_t*>allocate_zeroed(arena, field.size)
    cdef uint64_t* offers = <uint64_t*>allocate_zeroed(arena, PREMIUMS * words * sizeof(uint64_t))
    zini.premiums = <int8_t*>allocate(arena, field.size)
    zini.done = <uint8_t*>allocate_zeroed(arena, field.size)
    if not (lone_near and offers and zini.premiums and zini.done):
        return False
    zini.field, zini.summary_words, zini.clicks = field, (words + 63) >> 6, 0
    zini.gain_when_open = 1 - NEVER if human else 1
    memset(zini.premiums, NEVER, field.size)
    memset(zini.summaries, 0, sizeof(zini.summaries))
    for premium in range(PREMIUMS):
        zini.offers[premium] = offers + premium * words
    count_in_blocks(field, field.is_lone, lone_near)
    for spot in range(field.size - 1):
        units = lone_near[spot] + field.rims_from[spot + 1] - field.rims_from[spot]
        premium = units - field.numbers[spot] - 1 - zini.gain_when_open
        zini.premiums[spot] += is_number(field, spot) * (premium - NEVER)
        offer(zini, spot)
    return True


cdef inline int play_zini(const Field* field, Arena* arena, bint human, uint8_t* chorded) noexcept nogil:
    """Marks the spots that it chords, and returns the clicks, or -1 past the memory bound."""
    cdef Zini zini
    cdef int spot, unit = 0
    if not open_zini(&zini, field, arena, human):
        return -1
    if human:
        for spot in range(field.size):
            if field.is_unit[spot] and field.numbers[spot] == 0:
                click(&zini, spot)
    while True:
        spot = best_offer(&zini)
        if spot:
            chorded[spot] = True
            click(&zini, spot)
            flag_and_chord(&zini, spot)
            continue
        while unit < field.size and field.is_unit[unit] <= zini.done[unit]:
            unit += 1
        if unit == field.size:
            return zini.clicks
        click(&zini, unit)
