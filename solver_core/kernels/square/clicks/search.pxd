# The fewest clicks that clear a layout. puzzle.pxd shows that they depend only on the set of chords.
#
# - puzzle.pxd drops each number whose chord can always be left out, or swapped for a nearby one, at no cost.
# - parts.pxd splits the other numbers into parts that do not affect each other.
# - sweep.pxd goes along each part, and tries every number with and without a chord. It takes its steps from
#   steps.pxd, and drops a partial play only where states.pxd proves another at least as good.
#
# The sweep's work is exponential in the shorter side of a part. If it finishes on the whole board, the result
# is proved. If not, the search starts from the better ZiNi, and finds the best chords for one window at a
# time. Those are never worse than the chords that the window had. The allowances are constants, so the search
# stops at the same point under every budget that is large enough.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from solver_core.kernels.arena cimport Arena, Mark, allocate, allocate_zeroed, mark, rewind
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Ending, give_back, hold_back, spend
from solver_core.kernels.square.clicks.field cimport Field, spot_of
from solver_core.kernels.square.clicks.parts cimport sort_into_parts, take_part
from solver_core.kernels.square.clicks.puzzle cimport (
    CANDIDATE_WORK, PUZZLE_SPOT_WORK, Puzzle, Window, drop_needless, open_puzzle
)
from solver_core.kernels.square.clicks.steps cimport Front, open_front
from solver_core.kernels.square.clicks.sweep cimport Sweep, choose_chords, open_sweep


cdef enum:
    PROOF_WORK = 1_000_000_000
    ALL_WINDOWS_WORK = 800_000_000
    WINDOW_WORK = 30_000_000
    FIRST_BREADTH = 6
    LAST_BREADTH = 14
    WINDOW_LENGTH = 60


cdef struct Search:
    const Field* field
    Arena* arena
    Sweep sweep
    uint8_t* chorded  # by spot, in the best play so far


cdef inline Ending simplify(Puzzle* puzzle, Arena* arena) noexcept nogil:
    cdef Ending ending = spend(arena.meter, CANDIDATE_WORK * puzzle.count)
    while ending == OK and drop_needless(puzzle):
        ending = spend(arena.meter, CANDIDATE_WORK * puzzle.count)
    if ending == OK and not sort_into_parts(puzzle, arena):
        return OUT_OF_MEMORY
    return ending


cdef inline Ending solve_window(Search* search, Window window) noexcept nogil:
    """Changes the play only if it returns OK."""
    cdef const Field* field = search.field
    cdef uint8_t* chorded = <uint8_t*>allocate(search.arena, field.size)
    cdef uint8_t* item_slot_at = <uint8_t*>allocate_zeroed(search.arena, field.size)
    cdef Puzzle puzzle
    cdef Front front
    cdef int x, count, start = 0
    cdef Ending ending = spend(search.arena.meter, PUZZLE_SPOT_WORK * field.size)
    if ending != OK:
        return ending
    if not (chorded and item_slot_at):
        return OUT_OF_MEMORY
    memcpy(chorded, search.chorded, field.size)
    for x in range(window.left, window.right):
        memset(chorded + spot_of(field, x, window.top), 0, window.bottom - window.top)
    if not open_puzzle(&puzzle, search.arena, field, window, chorded):
        return OUT_OF_MEMORY
    ending = simplify(&puzzle, search.arena)
    open_front(&front, &puzzle, item_slot_at)
    while ending == OK and start < puzzle.count:
        count = take_part(&puzzle, start)
        ending = choose_chords(&search.sweep, &front, puzzle.candidates + start, count, chorded)
        start += count
    if ending == OK:
        memcpy(search.chorded, chorded, field.size)
    return ending


cdef inline Ending try_window(Search* search, Window window, int64_t allowance, bint* solved) noexcept nogil:
    cdef Mark before = mark(search.arena)
    cdef int64_t reserve = hold_back(search.arena.meter, allowance)
    cdef Ending ending = solve_window(search, window)
    rewind(search.arena, before)
    return give_back(search.arena.meter, reserve, ending, solved)


cdef inline Ending tile_with_windows(Search* search, int width, int height) noexcept nogil:
    cdef const Field* field = search.field
    cdef int left = 0, top
    cdef Window window
    cdef Ending ending = OK
    cdef bint solved
    while ending == OK and left < field.width:
        top = 0
        while ending == OK and top < field.height:
            window = Window(left, top, min(left + width, field.width), min(top + height, field.height))
            ending = try_window(search, window, WINDOW_WORK, &solved)
            top += height
        left += width
    return ending


cdef inline Ending improve(Search* search) noexcept nogil:
    """Each round has broader windows than the last, and so new seams. Narrow ones are quick on any board."""
    cdef int64_t reserve = hold_back(search.arena.meter, ALL_WINDOWS_WORK)
    cdef Ending ending = OK
    cdef bint finished
    cdef int breadth
    for breadth in range(FIRST_BREADTH, LAST_BREADTH + 1, 2):
        if ending == OK:
            ending = tile_with_windows(search, WINDOW_LENGTH, breadth)
        if ending == OK:
            ending = tile_with_windows(search, breadth, WINDOW_LENGTH)
    return give_back(search.arena.meter, reserve, ending, &finished)


cdef inline Ending search_chords(
    const Field* field, Arena* arena, uint8_t* chorded, bint* proved
) noexcept nogil:
    """Replaces the chords of a play with those of one that takes no more clicks."""
    cdef Search search
    cdef Ending ending
    search.field, search.arena, search.chorded = field, arena, chorded
    if not open_sweep(&search.sweep, arena):
        return OUT_OF_MEMORY
    ending = try_window(&search, Window(0, 0, field.width, field.height), PROOF_WORK, proved)
    return improve(&search) if ending == OK and not proved[0] else ending
