# Stirring gives a layout a hard step where none is planted: off the square grid, and for `hardest`. Few
# planted chains are long, and a patch takes most of a small board's mines.
#
# Hard steps are rare where mines are sparse. So mines are gathered into a *focus*, the cells nearest to one
# cell, and are then moved about within it. A move is kept if the layout still needs no guess and is not too
# hard. Every number here, but the measure of work, is part of version 1.

from libc.stdint cimport int64_t, uint8_t

from solver_core.kernels.budget cimport OK, Ending, Meter, spend
from solver_core.kernels.deal.checker cimport SINGLE, Checker
from solver_core.kernels.deal.climbing cimport (
    ARRIVED, DRAW_WORK, DROPPED, GAVE_UP, Climb, Move, has_wanted_difficulty, is_within_a_step,
    least_rating_of, swap,
)
from solver_core.kernels.deal.judging cimport (
    Judge, Limits, has_barred_count, has_wanted_pattern, logic_needed, meets_3bv_and_logic, tally_layout,
)
from solver_core.kernels.grid cimport Grid, is_square, spot_of
from solver_core.kernels.groups cimport take_group
from solver_core.kernels.streams cimport Stream, below

cdef enum:
    FOCUS_PER_NEIGHBOUR = 5
    PERCENT_GATHERED = 45
    PERCENT_GATHERED_ON_SQUARES = 25  # more shows as a clump, and with fewer a sparse board seldom arrives
    DRAWS_PER_FOCUS_CELL = 32

cdef struct Focus:
    int* places  # every cell of the main part but the first click and its neighbours, nearest first
    int free_count  # of those
    int size  # the first so many are the focus
    int mines  # in the focus
    int percent_gathered


cdef inline Ending stir(
    Judge* judge, Checker checker, Stream* stream, int64_t allowance, Climb* result
) noexcept nogil:
    """Arrives once the layout has the logic, the difficulty and the pattern that are wanted."""
    cdef Meter* meter = checker.arena.meter
    cdef int64_t stop_at = meter.work_left - allowance
    cdef bint allowed, arrived
    cdef Focus focus
    cdef Move move
    cdef Ending ending = judge_stirred(judge, checker, &allowed, &arrived)
    result[0] = ARRIVED if arrived else DROPPED
    if arrived or not allowed:
        return ending
    choose_focus(&focus, judge, checker, stream)
    cdef int source, draws_left = DRAWS_PER_FOCUS_CELL * focus.size
    while ending == OK and not arrived and draws_left:
        if meter.work_left < stop_at:
            result[0] = GAVE_UP
            return OK
        draws_left -= 1
        source = below(stream, focus.free_count if is_gathering(&focus) else focus.size)
        move = Move(focus.places[source], focus.places[below(stream, focus.size)])
        ending = spend(meter, DRAW_WORK)
        if ending == OK and checker.is_mine(move.source) and not checker.is_mine(move.target):
            swap(checker, move)
            ending = spend(meter, judge.layout_work) or judge_stirred(judge, checker, &allowed, &arrived)
            if allowed:
                focus.mines += source >= focus.size
            else:
                swap(checker, move)
    result[0] = ARRIVED if arrived else DROPPED
    return ending


cdef inline bint is_gathering(const Focus* focus) noexcept nogil:
    return 100 * focus.mines < focus.percent_gathered * focus.size


cdef inline void choose_focus(
    Focus* focus, const Judge* judge, Checker checker, Stream* stream
) noexcept nogil:
    """One time in four it lies round the first click, where play has the fewest ways to go on."""
    cdef const Grid* grid = &checker.adjacency.grid
    cdef int x, y, cell, click = spot_of(grid, judge.click_x, judge.click_y)
    cdef int count = list_nearest(judge, grid, judge.click_y * grid.width + judge.click_x)
    if below(stream, 4):
        list_nearest(judge, grid, judge.nearest[below(stream, count)])
    focus.places, focus.free_count, focus.mines = judge.nearest, 0, 0
    for cell in judge.nearest[:count]:
        x, y = cell % grid.width, cell // grid.width
        focus.places[focus.free_count] = y * checker.stride + x
        focus.free_count += not is_within_a_step(grid, click, spot_of(grid, x, y))
    focus.size = min(focus.free_count, FOCUS_PER_NEIGHBOUR * grid.degree)
    focus.percent_gathered = PERCENT_GATHERED_ON_SQUARES if is_square(grid) else PERCENT_GATHERED
    for cell in focus.places[:focus.size]:
        focus.mines += checker.is_mine(cell)


cdef inline int list_nearest(const Judge* judge, const Grid* grid, int centre) noexcept nogil:
    cdef int cell
    for cell in range(grid.width * grid.height):
        judge.cells[cell] = grid.voids == NULL or not grid.voids[cell]
    return take_group(grid, judge.cells, centre, judge.nearest)


cdef inline Ending judge_stirred(Judge* judge, Checker checker, bint* allowed, bint* arrived) noexcept nogil:
    cdef const Limits* limits = &judge.limits
    cdef Ending ending = meets_3bv_and_logic(judge, checker, SINGLE, allowed)
    arrived[0] = allowed[0] and judge.logic >= logic_needed(limits)
    if arrived[0] and limits.on_rating:
        ending = tally_layout(judge, checker)
        allowed[0] = ending == OK and least_rating_of(judge.tally.difficulty) <= limits.max_rating
        allowed[0] = allowed[0] and not has_barred_count(judge)
        arrived[0] = allowed[0] and has_wanted_difficulty(judge) and has_wanted_pattern(judge)
    arrived[0] = arrived[0] and judge.logic >= limits.min_logic
    return ending
