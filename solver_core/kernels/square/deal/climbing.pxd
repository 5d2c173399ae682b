# Hill climbing: takes a no-guess layout to a range of ratings, by moving one mine a short way at a time.
#
# The layout meets every other limit after each move that is kept, so there is never anything to mend. Moves
# are short and are drawn evenly from the whole board, so the mines stay about as evenly spread as they were
# dealt, and so do the hard steps. Every number here, but the measure of work, is part of version 1.

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from solver_core.kernels.budget cimport OK, Ending, Meter, spend
from solver_core.kernels.rate.tally cimport top_of
from solver_core.kernels.square.deal.bitboard cimport flip_bits_at, has_bit
from solver_core.kernels.square.deal.closure cimport Closure, use_mines
from solver_core.kernels.square.deal.judging cimport Judge, has_wanted_rating, meets_all_but_rating
from solver_core.kernels.streams cimport Stream, below


cdef enum:
    REACH = 2
    SPAN = 2 * REACH + 1
    IDLE_DRAWS_PER_CELL = 64

    DRAW_WORK = 15


cdef enum Climb:  # as in generation/climbing.py
    ARRIVED
    DROPPED  # by the frozen rule, so the next deal is tried
    GAVE_UP  # out of work. No later deal may be served, or the board would depend on the budget


cdef struct Move:  # bits of the closure's sets
    int source
    int target


cdef inline Ending climb(
    Judge* judge, Stream* stream, bint from_any_difficulty, int64_t allowance, Climb* result
) noexcept nogil:
    cdef Closure* closure = &judge.closure
    cdef Meter* meter = closure.arena.meter
    cdef int64_t stop_at = meter.work_left - allowance
    cdef int idle = 0, most_idle = IDLE_DRAWS_PER_CELL * closure.shape.width * closure.shape.height
    cdef int min_logic = judge.limits.min_logic
    cdef bint fair
    cdef Move move
    cdef Ending ending = meets_all_but_rating(judge, min_logic, &fair)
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
        if ending != OK or not draw_move(judge, stream, &move):
            continue
        swap(closure, move)
        ending = spend(meter, judge.layout_work) or meets_all_but_rating(judge, min_logic, &fair)
        if not fair or miss(judge) > (least_miss if judge.tally.difficulty == difficulty else 0):
            swap(closure, move)
        elif miss(judge) < least_miss:
            least_miss, idle = miss(judge), 0
    if least_miss == 0:
        result[0] = ARRIVED
    return ending


cdef inline bint has_wanted_difficulty(const Judge* judge) noexcept nogil:
    cdef int difficulty = judge.tally.difficulty
    cdef int lowest = top_of(difficulty - 1) + 1 if difficulty else 0
    return lowest <= judge.limits.max_rating and judge.limits.min_rating <= top_of(difficulty)


cdef inline int miss(const Judge* judge) noexcept nogil:
    """It goes by the score, which still changes when the rating is held at its difficulty's top."""
    if has_wanted_rating(judge):
        return 0
    if judge.tally.rating < judge.limits.min_rating:
        return judge.limits.min_rating - judge.tally.rating
    return judge.tally.score - judge.limits.max_rating


cdef inline bint draw_move(const Judge* judge, Stream* stream, Move* move) noexcept nogil:
    """False unless the draw leads from a mine to a safe cell outside the first 3x3."""
    cdef const Closure* closure = &judge.closure
    cdef int width = closure.shape.width, height = closure.shape.height
    cdef int cell = below(stream, width * height), step = below(stream, SPAN * SPAN)
    cdef int x = cell % width + step % SPAN - REACH, y = cell // width + step // SPAN - REACH
    move[0] = Move(cell // width * closure.shape.stride + cell % width, y * closure.shape.stride + x)
    return (
        has_bit(closure.mines, move.source)
        and 0 <= x < width
        and 0 <= y < height
        and has_bit(closure.safe, move.target)
        and max(abs(x - judge.click_x), abs(y - judge.click_y)) > 1
    )


cdef inline void swap(Closure* closure, Move move) noexcept nogil:
    flip_bits_at(closure.mines, move.source, 1)
    flip_bits_at(closure.mines, move.target, 1)
    use_mines(closure)
