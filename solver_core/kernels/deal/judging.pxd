# Whether the checker's layout meets a request's limits. The cheapest test comes first, and the rating last.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport allocate
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Ending, spend
from solver_core.kernels.deal.checker cimport ENUMERATION, NO_LOGIC, PAIR, SINGLE, Checker
from solver_core.kernels.grid cimport Grid
from solver_core.kernels.rate.lessons cimport NO_PATTERN, Pattern
from solver_core.kernels.rate.rounds cimport COUNT, SIMPLE_COUNT, Rounds, close_rounds, open_rounds
from solver_core.kernels.rate.tally cimport EASY, MEDIUM, Tally, take_tally, top_of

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
    int min_stalls
    int max_stalls
    bint on_hardest  # the ratings then give the kind, so this only bars a `count` stall


cdef struct Judge:
    Limits limits
    int click_x
    int click_y
    int click  # its place
    int layout_work  # for making a layout, and a first look at it
    int logic  # of the layout that was last graded
    # Room for a value for each cell; NULL until a rating or a climb needs it.
    uint8_t* cells
    int* nearest
    # Only with `on_rating`:
    Rounds rounds
    Tally tally


cdef inline Ending start_rating(Judge* judge, Checker checker) noexcept nogil:
    cdef const Grid* grid = &checker.adjacency.grid
    judge.limits.on_logic = judge.limits.on_rating = True
    return open_rounds(&judge.rounds, grid, checker.arena.meter) or make_room(judge, checker)


cdef inline Ending make_room(Judge* judge, Checker checker) noexcept nogil:
    cdef int cells = checker.adjacency.grid.width * checker.adjacency.grid.height
    if judge.nearest == NULL:
        judge.cells = <uint8_t*>allocate(checker.arena, cells)
        judge.nearest = <int*>allocate(checker.arena, cells * sizeof(int)) if judge.cells else NULL
    return OUT_OF_MEMORY if judge.nearest == NULL else OK


cdef inline void close_judge(Judge* judge) noexcept nogil:
    if judge.limits.on_rating:
        close_rounds(&judge.rounds)


cdef inline Ending meets_limits(Judge* judge, Checker checker, bint* meets) noexcept nogil:
    cdef const Limits* limits = &judge.limits
    cdef Ending ending = spend(checker.arena.meter, judge.layout_work)
    meets[0] = ending == OK
    if meets[0] and limits.on_rating and limits.max_rating <= top_of(EASY):
        ending = may_be_easy(judge, checker, meets)
    if meets[0]:
        ending = meets_all_but_rating(judge, checker, max(limits.min_logic, logic_needed(limits)), meets)
    meets[0] = meets[0] and (not limits.on_rating or (has_wanted_rating(judge) and not stalls_missed(judge)))
    return ending


cdef inline int logic_needed(const Limits* limits) noexcept nogil:
    """A shortcut: a layout that a weaker rule set clears is rated too low, so it needs no tally."""
    if not limits.on_rating or limits.min_rating <= top_of(EASY):
        return SINGLE
    return PAIR if limits.min_rating <= top_of(MEDIUM) else ENUMERATION


cdef inline Ending may_be_easy(Judge* judge, Checker checker, bint* may) noexcept nogil:
    """A shortcut: on an easy board, `single` opens every safe cell or finds every mine."""
    cdef int logic
    may[0] = False
    if checker.is_mine(judge.click):
        return OK
    cdef Ending ending = checker.play_from(judge.click, SINGLE, &logic)
    may[0] = ending == OK and (logic == SINGLE or checker.has_found_every_mine())
    return ending


cdef inline bint has_wanted_rating(const Judge* judge) noexcept nogil:
    return judge.limits.min_rating <= judge.tally.rating <= judge.limits.max_rating


cdef inline int stalls_missed(const Judge* judge) noexcept nogil:
    """How many stalls too few or too many the layout has."""
    cdef int kind, stalls = 0
    for kind in range(<int>SIMPLE_COUNT + 1, <int>COUNT + 1):
        stalls += judge.tally.stalls[kind]
    return max(0, judge.limits.min_stalls - stalls, stalls - judge.limits.max_stalls)


cdef inline bint has_barred_count(const Judge* judge) noexcept nogil:
    return judge.limits.on_hardest and judge.tally.stalls[<int>COUNT] > 0


cdef inline bint has_wanted_pattern(const Judge* judge) noexcept nogil:
    return judge.limits.pattern == NO_PATTERN or judge.tally.has_lesson


cdef inline Ending meets_all_but_rating(
    Judge* judge, Checker checker, int min_logic, bint* meets
) noexcept nogil:
    """If it does and the rating is limited, `tally` is the layout's."""
    cdef Ending ending = meets_3bv_and_logic(judge, checker, min_logic, meets)
    if meets[0] and judge.limits.on_rating:
        ending = tally_layout(judge, checker)
        meets[0] = judge.tally.cleared and has_wanted_pattern(judge) and not has_barred_count(judge)
    return ending


cdef inline Ending meets_3bv_and_logic(
    Judge* judge, Checker checker, int min_logic, bint* meets
) noexcept nogil:
    cdef const Limits* limits = &judge.limits
    cdef int openings
    cdef Ending ending = OK
    meets[0] = True
    if limits.on_3bv:
        ending = spend(checker.arena.meter, checker.counting_work)
        meets[0] = ending == OK and limits.min_3bv <= checker.count_3bv(&openings) <= limits.max_3bv
    if meets[0] and limits.on_logic:
        ending = grade(judge, checker)
        meets[0] = ending == OK and judge.logic >= min_logic
    return ending


cdef inline Ending tally_layout(Judge* judge, Checker checker) noexcept nogil:
    checker.write(judge.cells)
    return take_tally(
        &judge.rounds, judge.cells, judge.click_x, judge.click_y, judge.limits.pattern, &judge.tally
    )


cdef inline Ending grade(Judge* judge, Checker checker) noexcept nogil:
    """Sets `logic` to the weakest rule set within the limit that clears the layout, or to NO_LOGIC."""
    judge.logic = NO_LOGIC
    if checker.is_mine(judge.click) or checker.has_sealed_guess(judge.click):
        return OK
    return checker.play_from(judge.click, judge.limits.max_logic, &judge.logic)
