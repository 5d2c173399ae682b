# Greedy and human ZiNi: chord wherever it saves the most clicks now.
#
# A number's premium is the closed units that its chord would open, itself included, less the clicks for its
# missing flags, for the chord, and for opening the number if it is closed. The highest premium is played if
# it is not negative, and otherwise the first closed unit is clicked. Human ZiNi begins by clicking every
# opening, and chords only on numbers that are already open.
#
# Each premium has a set of bits, with a summary of its words, so the next play is found without a pass over
# the board. A spot joins a set when its premium changes, and leaves the old one only when it is found there.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.clicks.field cimport MINE, Field, is_lone, is_number
from solver_core.kernels.deal.bitboard cimport clear_bit, set_bit


cdef enum:
    PREMIUMS = 8  # a number has a mine beside it, so at most eight units
    NEVER = -64  # a premium that no flags can raise to 0
    SUMMARY_WORDS = 17  # for 257 x 257 spots
    ZINI_SPOT_WORK = 30


cdef struct Zini:
    const Field* field
    int8_t* premiums
    uint8_t* done  # a number or an opening is open, or a mine is flagged
    uint64_t* offers[PREMIUMS]
    uint64_t summaries[PREMIUMS][SUMMARY_WORDS]
    int summary_words
    int gain_when_open  # the click saved; for a human, also the right to be played at all
    int clicks


cdef inline void add_premium(Zini* zini, int spot, int change) noexcept nogil:
    cdef int premium = zini.premiums[spot] + change
    zini.premiums[spot] = premium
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
                clear_bit(zini.summaries[premium], word)
    return 0


cdef inline void open_number(Zini* zini, int spot) noexcept nogil:
    cdef int side
    if zini.done[spot]:
        return
    zini.done[spot] = True
    add_premium(zini, spot, zini.gain_when_open - zini.field.is_unit[spot])
    if zini.field.is_unit[spot]:
        for side in range(8):
            add_premium(zini, spot + zini.field.around[side], -1)


cdef inline void open_opening(Zini* zini, int opening) noexcept nogil:
    cdef int rim = zini.field.first_rim[opening]
    if zini.done[opening]:
        return
    zini.done[opening] = True
    while rim:
        add_premium(zini, zini.field.rims[rim].spot, -1)
        open_number(zini, zini.field.rims[rim].spot)
        rim = zini.field.rims[rim].next


cdef inline void click(Zini* zini, int spot) noexcept nogil:
    """Opens a number or an opening, unless it is open."""
    zini.clicks += not zini.done[spot]
    if zini.field.numbers[spot]:
        open_number(zini, spot)
    else:
        open_opening(zini, spot)


cdef inline void flag_and_chord(Zini* zini, int spot) noexcept nogil:
    cdef const Field* field = zini.field
    cdef int side, other, near, rim
    zini.clicks += 1
    for side in range(8):
        near = spot + field.around[side]
        if is_number(field, near):
            open_number(zini, near)
        elif field.numbers[near] == MINE and not zini.done[near]:
            zini.done[near] = True
            zini.clicks += 1
            for other in range(8):
                add_premium(zini, near + field.around[other], 1)
    for rim in range(field.rims_from[spot], field.rims_from[spot + 1]):
        open_opening(zini, field.rims[rim].opening)


cdef inline bint open_zini(Zini* zini, const Field* field, Arena* arena, bint human) noexcept nogil:
    cdef int words = (field.size + 63) >> 6, premium, spot, side, units
    cdef uint64_t* offers = <uint64_t*>allocate_zeroed(arena, PREMIUMS * words * sizeof(uint64_t))
    zini.premiums = <int8_t*>allocate(arena, field.size)
    zini.done = <uint8_t*>allocate_zeroed(arena, field.size)
    if not (offers and zini.premiums and zini.done):
        return False
    zini.field, zini.summary_words, zini.clicks = field, (words + 63) >> 6, 0
    zini.gain_when_open = 1 - NEVER if human else 1
    memset(zini.premiums, NEVER, field.size)
    memset(zini.summaries, 0, sizeof(zini.summaries))
    for premium in range(PREMIUMS):
        zini.offers[premium] = offers + premium * words
    for spot in range(field.size):
        if is_number(field, spot):
            units = field.is_unit[spot] + field.rims_from[spot + 1] - field.rims_from[spot]
            for side in range(8):
                units += is_lone(field, spot + field.around[side])
            zini.premiums[spot] = -zini.gain_when_open
            add_premium(zini, spot, units - field.numbers[spot] - 1)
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
