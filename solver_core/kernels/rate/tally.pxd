# Adds up a layout's stalls and waves into its difficulty and its rating.
#
# Every number here is part of the rule that turns a seed into a board, so none may ever change.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.budget cimport OK, Ending
from solver_core.kernels.rate.lessons cimport NO_PATTERN, Pattern, is_only_way
from solver_core.kernels.rate.rounds cimport CLEARED, Rounds, next_stall, start_rounds


cdef enum:
    EASY = 0  # `Difficulty.rank`
    MEDIUM = 1
    FIENDISH = 3
    WAVE_POINTS = 2
    MOST_FOR_SCARCITY = 10
    NO_TOP = 1_000_000_000


cdef struct Tally:
    bint cleared  # the rest means nothing without this
    int difficulty
    int score  # the rating, before it is held to its difficulty's top
    int rating
    int stalls[<int>CLEARED]
    bint has_lesson


cdef inline int points_of(int kind) noexcept nogil:
    cdef int[<int>CLEARED] by_kind = [5, 10, 40, 60, 30]
    return by_kind[kind]


cdef inline int base_of(int difficulty) noexcept nogil:
    """With the points of the one stall that a difficulty needs, this comes to its lowest rating."""
    cdef int[FIENDISH + 1] by_difficulty = [0, 90, 460, 970]
    return by_difficulty[difficulty]


cdef inline int top_of(int difficulty) noexcept nogil:
    cdef int[FIENDISH + 1] by_difficulty = [99, 499, 999, NO_TOP]
    return by_difficulty[difficulty]


cdef inline Ending take_tally(
    Rounds* rounds, const uint8_t* cells, int x, int y, Pattern pattern, Tally* tally
) noexcept nogil:
    tally.cleared = False
    return start_rounds(rounds, cells, x, y) or add_up(rounds, pattern, tally)


cdef inline Ending add_up(Rounds* rounds, Pattern pattern, Tally* tally) noexcept nogil:
    """Plays rounds that have been started."""
    cdef int points = 0
    cdef Ending ending = next_stall(rounds)
    memset(tally, 0, sizeof(Tally))
    while ending == OK and rounds.kind < CLEARED:
        tally.stalls[<int>rounds.kind] += 1
        tally.difficulty = max(tally.difficulty, min(<int>rounds.kind, <int>FIENDISH))
        points += points_of(rounds.kind) + min(rounds.frontier // rounds.proved, <int>MOST_FOR_SCARCITY)
        if pattern != NO_PATTERN and not tally.has_lesson:
            ending = is_only_way(rounds, pattern, &tally.has_lesson)
        ending = ending or next_stall(rounds)
    tally.cleared = ending == OK and rounds.kind == CLEARED
    tally.score = base_of(tally.difficulty) + points + WAVE_POINTS * rounds.waves
    tally.rating = min(tally.score, top_of(tally.difficulty))
    return ending
