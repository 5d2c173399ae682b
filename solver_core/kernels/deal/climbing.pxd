# Hill climbing: takes a no-guess layout to a range of ratings and of stalls, by moving one mine at a time.
#
# The layout meets every other limit after each move that is kept, so there is never anything to mend. Moves
# are short and are drawn evenly from the whole board, so the mines stay about as evenly spread as they were
# dealt, and so do the hard steps. Every number here, but the measure of work, is part of version 1.

from libc.stdint cimport int64_t

from solver_core.kernels.budget cimport OK, Ending, Meter, spend
from solver_core.kernels.deal.checker cimport Checker
from solver_core.kernels.deal.judging cimport Judge, has_wanted_rating, meets_all_but_rating, stalls_missed
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, is_square, list_neighbours, spot_of, steps_from
from solver_core.kernels.rate.tally cimport top_of
from solver_core.kernels.streams cimport Stream, below


cdef enum:
    REACH = 2
    SPAN = 2 * REACH + 1
    IDLE_DRAWS_PER_CELL = 64
    MISS_PER_STALL = 32  # above the points of a pair, so gaining one may overshoot the ratings for a while

    DRAW_WORK = 15


cdef enum Climb:  # as in generation/climbing.py
    ARRIVED
    DROPPED  # by the frozen rule, so the next deal is tried
    GAVE_UP  # out of work. No later deal may be served, or the board would depend on the budget


cdef struct Move:  # places of the checker
    int source
    int target


cdef inline Ending climb(
    Judge* judge, Checker checker, Stream* stream, bint from_any_difficulty, int64_t allowance, Climb* result
) noexcept nogil:
    cdef const Grid* grid = &checker.adjacency.grid
    cdef Meter* meter = checker.arena.meter
    cdef int64_t stop_at = meter.work_left - allowance
    cdef int idle = 0, most_idle = IDLE_DRAWS_PER_CELL * grid.width * grid.height
    cdef int min_logic = judge.limits.min_logic
    cdef bint fair
    cdef Move move
    cdef Ending ending = meets_all_but_rating(judge, checker, min_logic, &fair)
    result[0] = DROPPED
    if not fair or not (from_any_difficulty or has_wanted_difficulty(judge)):
        return ending
    cdef int difficulty = judge.tally.difficulty, least_miss = miss(judge)
    while ending == OK and least_miss and idle < most_idle:
        if meter.work_left < stop_at:
            result[0] = GAVE_UP
            return OK
        idle += 1
        ending = spend(meter, DRAW_WORK)
        if ending != OK or not draw_move(judge, checker, stream, &move):
            continue
        swap(checker, move)
        ending = spend(meter, judge.layout_work) or meets_all_but_rating(judge, checker, min_logic, &fair)
        if not fair or miss(judge) > (least_miss if judge.tally.difficulty == difficulty else 0):
            swap(checker, move)
        elif miss(judge) < least_miss:
            least_miss, idle = miss(judge), 0
    if least_miss == 0:
        result[0] = ARRIVED
    return ending


cdef inline int least_rating_of(int difficulty) noexcept nogil:
    return top_of(difficulty - 1) + 1 if difficulty else 0


cdef inline bint has_wanted_difficulty(const Judge* judge) noexcept nogil:
    cdef int level = judge.tally.difficulty
    return least_rating_of(level) <= judge.limits.max_rating and judge.limits.min_rating <= top_of(level)


cdef inline int miss(const Judge* judge) noexcept nogil:
    return rating_missed(judge) + MISS_PER_STALL * stalls_missed(judge)


cdef inline int rating_missed(const Judge* judge) noexcept nogil:
    """It goes by the score, which still changes when the rating is held at its difficulty's top."""
    if has_wanted_rating(judge):
        return 0
    if judge.tally.rating < judge.limits.min_rating:
        return judge.limits.min_rating - judge.tally.rating
    return judge.tally.score - judge.limits.max_rating


cdef inline bint draw_move(const Judge* judge, Checker checker, Stream* stream, Move* move) noexcept nogil:
    """False unless the draw leads from a mine to a safe cell that is not at or beside the first click."""
    cdef const Grid* grid = &checker.adjacency.grid
    cdef int step, cell = below(stream, grid.width * grid.height)
    cdef int x = cell % grid.width, y = cell // grid.width
    move.source = y * checker.stride + x
    if is_square(grid):
        step = below(stream, SPAN * SPAN)
        x, y = x + step % SPAN - REACH, y + step // SPAN - REACH
    elif checker.is_mine(move.source):
        cell = draw_nearby(grid, stream, cell)
        x, y = cell % grid.width, cell // grid.width
    move.target = y * checker.stride + x
    return (
        checker.is_mine(move.source)
        and 0 <= x < grid.width
        and 0 <= y < grid.height
        and not (grid.voids != NULL and grid.voids[y * grid.width + x])
        and not checker.is_mine(move.target)
        and not is_within_a_step(grid, spot_of(grid, judge.click_x, judge.click_y), spot_of(grid, x, y))
    )


cdef inline int draw_nearby(const Grid* grid, Stream* stream, int cell) noexcept nogil:
    cdef int found[<int>MOST_NEIGHBOURS]
    cdef int count
    for _ in range(1 + below(stream, REACH)):
        count = list_neighbours(grid, cell, found)
        cell = found[below(stream, count)] if count else cell
    return cell


cdef inline bint is_within_a_step(const Grid* grid, int spot, int other) noexcept nogil:
    cdef int step
    for step in steps_from(grid, spot)[:grid.degree]:
        if spot + step == other:
            return True
    return spot == other


cdef inline void swap(Checker checker, Move move) noexcept nogil:
    checker.flip(move.source)
    checker.flip(move.target)
