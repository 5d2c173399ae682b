# Whether a sheet can still be solved once a clue has gone, mostly without looking far.
#
# It takes a window of the cells nearest to that clue. If the harder puzzle decides every cell at and around
# the lost clue, that clue told nothing new, and the sheet can be solved as before. If the easier one is
# stuck, so is the sheet. If neither settles it, the window grows, until the two are the sheet itself. So the
# answer is exact and is a fact about the sheet, and the time for a whole puzzle grows about as its cells do.

from libc.stdint cimport int64_t

from solver_core.kernels.budget cimport OK, Ending, Meter, give_back, hold_back
from solver_core.kernels.puzzles.uniqueness cimport is_unique
from solver_core.kernels.puzzles.windows cimport (
    EASIER, HARDER, Cut, Window, add_cell, close_exactly, close_under_short_chains, empty_window, grow,
    has_reached_goal, load, take_whole_sheet,
)
from solver_core.kernels.rate.rounds cimport COUNT, LONG_CHAIN, PAIR, SHORT_CHAIN, Kind

cdef enum:
    FIRST_CORE = 20
    GROWTH = 3
    ENGINE_ALLOWANCE = 1000  # for each cell of a window


cdef inline Ending play(Window* window, Cut cut, Kind hardest, bint* finished) noexcept nogil:
    """The engine may give up, as a larger window or short chains will tell."""
    cdef Meter* meter = window.sheet.rounds.arena.meter
    cdef Ending ending = load(window, cut, hardest)
    finished[0] = True
    if ending != OK or hardest <= PAIR or has_reached_goal(window, cut):
        return ending
    cdef int64_t reserve = hold_back(meter, ENGINE_ALLOWANCE * window.count)
    ending = give_back(meter, reserve, close_exactly(window, hardest == COUNT), finished)
    # Short chains are slow to look for, and cannot succeed where all the clues together fail.
    if ending != OK or hardest != SHORT_CHAIN or (finished[0] and not has_reached_goal(window, cut)):
        return ending
    finished[0] = True
    return load(window, cut, hardest) or close_under_short_chains(window, cut)


cdef inline Ending is_solvable_without(
    Window* window, int clue, int twin, Kind hardest, bint* solvable
) noexcept nogil:
    """For a sheet that could be solved with no harder kind of stall until these two, or one, were hidden. The
    caller has checked the isolated cells. For COUNT, it must be known that LONG_CHAIN is not enough."""
    cdef int core = FIRST_CORE
    cdef bint settled = False
    cdef Ending ending = OK
    add_cell(window, clue)
    add_cell(window, twin)
    grow(window, window.count)
    window.wanted = window.count
    while ending == OK and not settled:
        grow(window, core)
        core *= GROWTH
        if core > window.sheet.cell_count:
            take_whole_sheet(window)
        ending = try_window(window, hardest, &settled, solvable)
        if window.core == window.count:
            core = window.sheet.cell_count
    empty_window(window)
    return ending


cdef inline Ending try_window(Window* window, Kind hardest, bint* settled, bint* solvable) noexcept nogil:
    """The cheapest test comes first."""
    cdef bint finished, is_whole = window.core == window.count
    # Without the total, the parts of a board that lost no clue can be solved as before.
    is_whole &= hardest != COUNT or window.count == window.sheet.cell_count
    cdef Ending ending = OK
    settled[0] = solvable[0] = True
    if is_whole and hardest >= LONG_CHAIN:
        return is_unique(window, hardest == COUNT, solvable)
    if hardest != COUNT and not is_whole:
        ending = load(window, HARDER, hardest)
        if ending != OK or has_reached_goal(window, HARDER):
            return ending
    ending = play(window, EASIER, hardest, &finished)
    solvable[0] = has_reached_goal(window, EASIER)
    if ending != OK or is_whole or (finished and not solvable[0]):
        return ending
    settled[0] = solvable[0] = False
    if hardest == SHORT_CHAIN or hardest == LONG_CHAIN:
        ending = play(window, HARDER, hardest, &finished)
        settled[0] = solvable[0] = has_reached_goal(window, HARDER)
    return ending
