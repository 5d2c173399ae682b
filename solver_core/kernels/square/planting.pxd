# Plants a step: puts mines on an empty draft so that the finished board will need a given rule set.
#
# A few mines are dealt into a small square. With an empty border that is a *patch*, which is played alone
# until the weaker rule sets get stuck there and the wanted one does not. The stuck cells and their neighbours
# are then fixed. No clue outside those can see a stuck cell, so whatever becomes of the rest of the board,
# the step stays needed.

from libc.stdint cimport uint8_t
from libc.stdlib cimport abs
from libc.string cimport memset

from solver_core.kernels.budget cimport OK, Ending, Meter, spend
from solver_core.kernels.deal.checker cimport ENUMERATION
from solver_core.kernels.grid cimport spot_of
from solver_core.kernels.repair.draft cimport MARGIN, Draft, flip, is_shaped, list_free_cells
from solver_core.kernels.square.deal.bitboard cimport shape_of
from solver_core.kernels.square.deal.closure cimport (
    Closure,
    close_closure,
    close_under,
    is_cleared,
    is_undecided,
    load_layout,
    open_closure,
    start_from,
)
from solver_core.kernels.streams cimport Stream, below


cdef enum:
    # All but the measure of work are part of version 1.
    INNER_REACH = 2  # from its centre
    BORDER = 2  # wide enough for a ring of zeros, which opens itself
    PATCH_REACH = INNER_REACH + BORDER
    PATCH_CELLS = (2 * PATCH_REACH + 1) * (2 * PATCH_REACH + 1)
    SMALL_CELLS = 42  # at most PATCH_CELLS
    PLACES = 32
    PATCH_DEALS = 320
    MINES_UNDER_USUAL = 3
    FEWEST_FOR_ENUMERATION = 6  # with fewer, about one patch in 10,000 needs it even in a corner
    DEALS_PER_EXTRA_MINE = 40

    PATCH_DEAL_WORK = 350


cdef struct Patch:  # x and y count from its corner
    int left
    int top
    int width
    int height
    int start_x  # the nearest cell to the first click
    int start_y
    int inner[PATCH_CELLS]  # the cells that may take a mine
    int inner_count
    uint8_t mines[PATCH_CELLS]
    uint8_t voids[PATCH_CELLS]


cdef inline Ending plant(Draft* draft, Stream* stream, Meter* meter, int logic, bint* planted) noexcept nogil:
    cdef Patch patch
    cdef Closure closure
    cdef Ending ending = OK
    planted[0] = False
    if is_shaped(draft):
        list_free_cells(draft)  # to draw places from
    for _ in range(<int>PLACES if not is_shaped(draft) or draft.free_count else 0):
        choose_place(&patch, draft, stream)
        ending = open_closure(&closure, shape_of(patch.width, patch.height), patch.voids, meter)
        if ending == OK:
            ending = find_step(&patch, &closure, draft, stream, logic, planted)
        if planted[0]:
            ending = play_patch(&closure, &patch, logic - 1)
            fix_stuck_cells(draft, &patch, &closure)
        close_closure(&closure)
        if ending != OK or planted[0]:
            break
    return ending


cdef inline bint is_small(const Draft* draft) noexcept nogil:
    """Then there is no room around a patch: the whole board is one, with all the mines."""
    return draft.grid.width * draft.grid.height <= SMALL_CELLS


cdef inline void choose_place(Patch* patch, const Draft* draft, Stream* stream) noexcept nogil:
    cdef int x, y, cell
    if is_small(draft):
        mark_out(patch, draft, 0, 0, SMALL_CELLS)
        return
    if 2 * draft.mines > draft.cells:  # play may never get far from the first click
        x = draw_near(stream, draft.click_x, draft.grid.width)
        y = draw_near(stream, draft.click_y, draft.grid.height)
    elif is_shaped(draft):
        cell = draft.free_cells[below(stream, draft.free_count)]
        x, y = cell % draft.grid.stride - MARGIN, cell // draft.grid.stride - MARGIN
    else:
        x = draw_anywhere(stream, draft.grid.width)
        y = draw_anywhere(stream, draft.grid.height)
    mark_out(patch, draft, x, y, INNER_REACH)
    if patch.voids[patch.start_y * patch.width + patch.start_x]:
        start_on_rim(patch, x - patch.left, y - patch.top)


cdef inline void start_on_rim(Patch* patch, int centre_x, int centre_y) noexcept nogil:
    """At the rim's first cell. The first click is outside the patch, so the way to it crosses the rim."""
    cdef bint on_rim
    cdef int x, y
    for y in range(patch.height):
        for x in range(patch.width):
            on_rim = max(abs(x - centre_x), abs(y - centre_y)) == PATCH_REACH
            if on_rim and not patch.voids[y * patch.width + x]:
                patch.start_x, patch.start_y = x, y
                return


cdef inline int draw_near(Stream* stream, int click, int side) noexcept nogil:
    cdef int first = max(click - PATCH_REACH, 0), end = min(click + PATCH_REACH + 1, side)
    return first + below(stream, end - first)


cdef inline int draw_anywhere(Stream* stream, int side) noexcept nogil:
    """Half of the draws put the patch against an edge, where a hard step needs far fewer mines."""
    cdef int choice = below(stream, 4)
    if choice == 0:
        return min(<int>INNER_REACH, side - 1)
    if choice == 1:
        return max(side - 1 - INNER_REACH, 0)
    return below(stream, side)


cdef inline Ending find_step(
    Patch* patch, Closure* closure, const Draft* draft, Stream* stream, int logic, bint* found
) noexcept nogil:
    """The number of mines climbs through the board's own density, so that the step does not stand out."""
    cdef int usual = patch.inner_count * draft.mines // draft.cells
    cdef int fewest = max(usual - MINES_UNDER_USUAL, FEWEST_FOR_ENUMERATION if logic == ENUMERATION else 1)
    cdef int tried = 0, most = min(draft.mines, patch.inner_count)
    cdef Ending ending = OK
    if is_small(draft):
        fewest = most
    while most > 0 and tried < PATCH_DEALS and ending == OK and not found[0]:
        deal_patch(patch, stream, min(most, fewest + tried // DEALS_PER_EXTRA_MINE))
        load_layout(closure, patch.mines)
        ending = spend(closure.arena.meter, PATCH_DEAL_WORK) or play_patch(closure, patch, logic)
        found[0] = ending == OK and is_cleared(closure) and closure.logic == logic
        tried += 1
    return ending


cdef inline void mark_out(
    Patch* patch, const Draft* draft, int centre_x, int centre_y, int inner_reach
) noexcept nogil:
    cdef int x, y, cell, reach = inner_reach + BORDER
    patch.left, patch.top = max(centre_x - reach, 0), max(centre_y - reach, 0)
    patch.width = min(centre_x + reach + 1, draft.grid.width) - patch.left
    patch.height = min(centre_y + reach + 1, draft.grid.height) - patch.top
    patch.start_x = max(0, min(draft.click_x - patch.left, patch.width - 1))
    patch.start_y = max(0, min(draft.click_y - patch.top, patch.height - 1))
    for y in range(patch.height):
        for x in range(patch.width):
            cell = spot_of(&draft.grid, patch.left + x, patch.top + y)
            patch.voids[y * patch.width + x] = not draft.board[cell].safe
    patch.inner_count = 0
    for y in range(max(centre_y - inner_reach, 0), min(centre_y + inner_reach + 1, draft.grid.height)):
        for x in range(max(centre_x - inner_reach, 0), min(centre_x + inner_reach + 1, draft.grid.width)):
            cell = spot_of(&draft.grid, x, y)
            if draft.board[cell].safe and not draft.board[cell].fixed:
                patch.inner[patch.inner_count] = (y - patch.top) * patch.width + x - patch.left
                patch.inner_count += 1


cdef inline void deal_patch(Patch* patch, Stream* stream, int mines) noexcept nogil:
    cdef int place, other
    memset(patch.mines, False, PATCH_CELLS)
    for place in range(mines):
        other = place + below(stream, patch.inner_count - place)
        patch.inner[place], patch.inner[other] = patch.inner[other], patch.inner[place]
        patch.mines[patch.inner[place]] = True


cdef inline Ending play_patch(Closure* closure, const Patch* patch, int logic) noexcept nogil:
    start_from(closure, patch.start_x, patch.start_y)
    return close_under(closure, logic)


cdef inline void fix_stuck_cells(Draft* draft, const Patch* patch, const Closure* closure) noexcept nogil:
    cdef int x, y, cell
    for y in range(patch.height):
        for x in range(patch.width):
            if is_small(draft) or is_near_undecided(patch, closure, x, y):
                cell = spot_of(&draft.grid, patch.left + x, patch.top + y)
                draft.board[cell].fixed = True
                if patch.mines[y * patch.width + x]:
                    flip(draft, cell)
                else:
                    draft.stuck_count += is_undecided(closure, x, y)


cdef inline bint is_near_undecided(const Patch* patch, const Closure* closure, int x, int y) noexcept nogil:
    cdef int near_x, near_y
    for near_y in range(max(y - 1, 0), min(y + 2, patch.height)):
        for near_x in range(max(x - 1, 0), min(x + 2, patch.width)):
            if is_undecided(closure, near_x, near_y):
                return True
    return False
