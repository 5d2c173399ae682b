# Whether a layout meets a request's limits. The cheapest test comes first, and the rating last.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport allocate
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Ending, spend
from solver_core.kernels.rate.lessons cimport NO_PATTERN, Pattern
from solver_core.kernels.rate.rounds cimport Rounds, close_rounds, open_rounds
from solver_core.kernels.rate.tally cimport EASY, MEDIUM, Tally, take_tally, top_of
from solver_core.kernels.square.deal.bitboard cimport Word, count_in_block, has_bit, write_bytes
from solver_core.kernels.square.deal.closure cimport (
    ENUMERATION, NO_LOGIC, PAIR, SINGLE, Closure, close_closure, close_under, is_cleared, start_from
)
from solver_core.kernels.square.deal.sealed cimport has_sealed_guess
from solver_core.kernels.square.deal.stats cimport STATS_WORD_WORK, LayoutCounts, count_3bv


cdef struct Limits:
    bint on_logic
    int min_logic
    int max_logic
    bint on_3bv
    int min_3bv
    int max_3bv
    bint on_rating  # this needs `on_logic` too
    int min_rating
    int max_rating
    Pattern pattern


cdef struct Judge:
    Closure closure  # holds the layout
    LayoutCounts counts
    Limits limits
    int click_x
    int click_y
    int layout_work  # for making a layout, and a first look at it
    # Only with `on_rating`:
    Rounds rounds
    uint8_t* cells
    Tally tally


cdef inline Ending start_rating(Judge* judge, const uint8_t* voids) noexcept nogil:
    cdef Closure* closure = &judge.closure
    cdef int width = closure.shape.width, height = closure.shape.height
    judge.limits.on_logic = judge.limits.on_rating = True
    judge.cells = <uint8_t*>allocate(&closure.arena, width * height)
    cdef Ending ending = open_rounds(&judge.rounds, width, height, voids, closure.arena.meter)
    return OUT_OF_MEMORY if judge.cells == NULL else ending


cdef inline void close_judge(Judge* judge) noexcept nogil:
    if judge.limits.on_rating:
        close_rounds(&judge.rounds)
    close_closure(&judge.closure)


cdef inline Ending meets_limits(Judge* judge, bint* meets) noexcept nogil:
    cdef const Limits* limits = &judge.limits
    cdef Ending ending = spend(judge.closure.arena.meter, judge.layout_work)
    meets[0] = ending == OK
    if meets[0] and limits.on_rating and limits.max_rating <= top_of(EASY):
        ending = may_be_easy(judge, meets)
    if meets[0]:
        ending = meets_all_but_rating(judge, max(limits.min_logic, logic_needed(limits)), meets)
    meets[0] = meets[0] and (not limits.on_rating or has_wanted_rating(judge))
    return ending


cdef inline int logic_needed(const Limits* limits) noexcept nogil:
    """A shortcut: a layout that a weaker rule set clears is rated too low, so it needs no tally."""
    if not limits.on_rating or limits.min_rating <= top_of(EASY):
        return SINGLE
    return PAIR if limits.min_rating <= top_of(MEDIUM) else ENUMERATION


cdef inline Ending may_be_easy(Judge* judge, bint* may) noexcept nogil:
    """A shortcut: on an easy board, `single` opens every safe cell or finds every mine."""
    cdef Closure* closure = &judge.closure
    cdef Word unfound = 0
    cdef int word
    may[0] = False
    if has_bit(closure.mines, judge.click_y * closure.shape.stride + judge.click_x):
        return OK
    start_from(closure, judge.click_x, judge.click_y)
    cdef Ending ending = close_under(closure, SINGLE)
    for word in range(closure.shape.words):
        unfound |= closure.undecided[word] & closure.mines[word]
    may[0] = ending == OK and (unfound == 0 or is_cleared(closure))
    return ending


cdef inline bint has_wanted_rating(const Judge* judge) noexcept nogil:
    return judge.limits.min_rating <= judge.tally.rating <= judge.limits.max_rating


cdef inline Ending meets_all_but_rating(Judge* judge, int min_logic, bint* meets) noexcept nogil:
    """If it does and the rating is limited, `tally` is the layout's."""
    cdef Closure* closure = &judge.closure
    cdef const Limits* limits = &judge.limits
    cdef int logic
    cdef Ending ending = OK
    meets[0] = True
    if limits.on_3bv:
        ending = spend(closure.arena.meter, STATS_WORD_WORK * closure.shape.words)
        count_3bv(&judge.counts, &closure.shape, closure.mines, closure.safe)
        meets[0] = ending == OK and limits.min_3bv <= judge.counts.three_bv <= limits.max_3bv
    if meets[0] and limits.on_logic:
        ending = grade(judge, &logic)
        meets[0] = logic >= min_logic
    if meets[0] and limits.on_rating:
        write_bytes(&closure.shape, closure.mines, judge.cells)
        ending = take_tally(
            &judge.rounds, judge.cells, judge.click_x, judge.click_y, limits.pattern, &judge.tally
        )
        meets[0] = judge.tally.cleared and (limits.pattern == NO_PATTERN or judge.tally.has_lesson)
    return ending


cdef inline Ending grade(Judge* judge, int* logic) noexcept nogil:
    """The weakest rule set within the limit that clears the layout, or NO_LOGIC."""
    cdef Closure* closure = &judge.closure
    cdef int click = judge.click_y * closure.shape.stride + judge.click_x
    cdef bint on_zero = count_in_block(closure.mines, click, closure.shape.stride) == 0
    logic[0] = NO_LOGIC
    if has_bit(closure.mines, click):
        return OK
    if on_zero and has_sealed_guess(&closure.shape, closure.mines, closure.safe):
        return OK
    start_from(closure, judge.click_x, judge.click_y)
    cdef Ending ending = close_under(closure, judge.limits.max_logic)
    if ending == OK and is_cleared(closure):
        logic[0] = closure.logic
    return ending
