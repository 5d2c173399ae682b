# Plants a step: puts mines on an empty draft so that the finished board will need a given rule set.
#
# A few mines are dealt into a small square. With an empty border that is a *patch*, which is played alone
# until the weaker rule sets get stuck there and the wanted one does not. The stuck cells and their neighbours
# are then fixed. No clue outside those can see a stuck cell, so whatever becomes of the rest of the board,
# the step stays needed.

from libc.stdint cimport uint8_t
from libc.stdlib cimport abs
from libc.string cimport memset

from solver_core.kernels.budget cimport OK, Meter, Ending, spend
from solver_core.kernels.square.deal.bitboard cimport shape_of
from solver_core.kernels.square.deal.closure cimport (
    ENUMERATION,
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
from solver_core.kernels.square.repair.draft cimport MARGIN, Draft, cell_at, flip, is_shaped, list_free_cells


cdef enum:
    # All but the measure of work are part of version 1.
    PATCH_REACH = 2  # from its centre
    BORDER = 2  # wide enough for a ring of zeros, which opens itself
    PLOT_REACH = PATCH_REACH + BORDER
    PLOT_CELLS = (2 * PLOT_REACH + 1) * (2 * PLOT_REACH + 1)
    SMALL_CELLS = 42  # at most PLOT_CELLS
    PLACES = 32
    PATCH_DEALS = 320
    MINES_UNDER_USUAL = 3
    FEWEST_FOR_ENUMERATION = 6  # with fewer, about one patch in 10,000 needs it even in a corner
    DEALS_PER_EXTRA_MINE = 40

    PATCH_DEAL_WORK = 350


cdef struct Plot:  # a patch with its border; x and y count from its corner
    int left
    int top
    int width
    int height
    int start_x  # the nearest cell to the first click
    int start_y
    int patch[PLOT_CELLS]  # the cells that may take a mine
    int patch_count
    uint8_t mines[PLOT_CELLS]
    uint8_t voids[PLOT_CELLS]


cdef inline Ending plant(Draft* draft, Stream* stream, Meter* meter, int logic, bint* planted) noexcept nogil:
    cdef Plot plot
    cdef Closure closure
    cdef Ending ending = OK
    planted[0] = False
    if is_shaped(draft):
        list_free_cells(draft)  # to draw places from
    for _ in range(<int>PLACES if not is_shaped(draft) or draft.free_count else 0):
        choose_place(&plot, draft, stream)
        ending = open_closure(&closure, shape_of(plot.width, plot.height), plot.voids, meter)
        if ending == OK:
            ending = find_step(&plot, &closure, draft, stream, logic, planted)
        if planted[0]:
            ending = play_plot(&closure, &plot, logic - 1)
            fix_stuck_cells(draft, &plot, &closure)
        close_closure(&closure)
        if ending != OK or planted[0]:
            break
    return ending


cdef inline bint is_small(const Draft* draft) noexcept nogil:
    """Then there is no room around a patch: the whole board is one, with all the mines."""
    return draft.width * draft.height <= SMALL_CELLS


cdef inline void choose_place(Plot* plot, const Draft* draft, Stream* stream) noexcept nogil:
    cdef int x, y, cell
    if is_small(draft):
        mark_out(plot, draft, 0, 0, SMALL_CELLS)
        return
    if 2 * draft.mines > draft.cells:  # play may never get far from the first click
        x = draw_near(stream, draft.click_x, draft.width)
        y = draw_near(stream, draft.click_y, draft.height)
    elif is_shaped(draft):
        cell = draft.free_cells[below(stream, draft.free_count)]
        x, y = cell % draft.stride - MARGIN, cell // draft.stride - MARGIN
    else:
        x = draw_anywhere(stream, draft.width)
        y = draw_anywhere(stream, draft.height)
    mark_out(plot, draft, x, y, PATCH_REACH)
    if plot.voids[plot.start_y * plot.width + plot.start_x]:
        start_on_rim(plot, x - plot.left, y - plot.top)


cdef inline void start_on_rim(Plot* plot, int centre_x, int centre_y) noexcept nogil:
    """At the rim's first cell. The first click is outside the plot, so the way to it crosses the rim."""
    cdef int x, y
    for y in range(plot.height):
        for x in range(plot.width):
            if max(abs(x - centre_x), abs(y - centre_y)) == PLOT_REACH and not plot.voids[y * plot.width + x]:
                plot.start_x, plot.start_y = x, y
                return


cdef inline int draw_near(Stream* stream, int click, int side) noexcept nogil:
    cdef int first = max(click - PLOT_REACH, 0), end = min(click + PLOT_REACH + 1, side)
    return first + below(stream, end - first)


cdef inline int draw_anywhere(Stream* stream, int side) noexcept nogil:
    """Half of the draws put the patch against an edge, where a hard step needs far fewer mines."""
    cdef int choice = below(stream, 4)
    if choice == 0:
        return min(<int>PATCH_REACH, side - 1)
    if choice == 1:
        return max(side - 1 - PATCH_REACH, 0)
    return below(stream, side)


cdef inline Ending find_step(
    Plot* plot, Closure* closure, const Draft* draft, Stream* stream, int logic, bint* found
) noexcept nogil:
    """The number of mines climbs through the board's own density, so that the step does not stand out."""
    cdef int usual = plot.patch_count * draft.mines // draft.cells
    cdef int fewest = max(usual - MINES_UNDER_USUAL, FEWEST_FOR_ENUMERATION if logic == ENUMERATION else 1)
    cdef int tried = 0, most = min(draft.mines, plot.patch_count)
    cdef Ending ending = OK
    if is_small(draft):
        fewest = most
    while most > 0 and tried < PATCH_DEALS and ending == OK and not found[0]:
        deal_patch(plot, stream, min(most, fewest + tried // DEALS_PER_EXTRA_MINE))
        load_layout(closure, plot.mines)
        ending = spend(closure.arena.meter, PATCH_DEAL_WORK) or play_plot(closure, plot, logic)
        found[0] = ending == OK and is_cleared(closure) and closure.logic == logic
        tried += 1
    return ending


cdef inline void mark_out(
    Plot* plot, const Draft* draft, int centre_x, int centre_y, int patch_reach
) noexcept nogil:
    cdef int x, y, cell, reach = patch_reach + BORDER
    plot.left, plot.top = max(centre_x - reach, 0), max(centre_y - reach, 0)
    plot.width = min(centre_x + reach + 1, draft.width) - plot.left
    plot.height = min(centre_y + reach + 1, draft.height) - plot.top
    plot.start_x = max(0, min(draft.click_x - plot.left, plot.width - 1))
    plot.start_y = max(0, min(draft.click_y - plot.top, plot.height - 1))
    for y in range(plot.height):
        for x in range(plot.width):
            cell = cell_at(draft, plot.left + x, plot.top + y)
            plot.voids[y * plot.width + x] = not draft.squares[cell].safe
    plot.patch_count = 0
    for y in range(max(centre_y - patch_reach, 0), min(centre_y + patch_reach + 1, draft.height)):
        for x in range(max(centre_x - patch_reach, 0), min(centre_x + patch_reach + 1, draft.width)):
            cell = cell_at(draft, x, y)
            if draft.squares[cell].safe and not draft.squares[cell].fixed:
                plot.patch[plot.patch_count] = (y - plot.top) * plot.width + x - plot.left
                plot.patch_count += 1


cdef inline void deal_patch(Plot* plot, Stream* stream, int mines) noexcept nogil:
    cdef int place, other
    memset(plot.mines, False, PLOT_CELLS)
    for place in range(mines):
        other = place + below(stream, plot.patch_count - place)
        plot.patch[place], plot.patch[other] = plot.patch[other], plot.patch[place]
        plot.mines[plot.patch[place]] = True


cdef inline Ending play_plot(Closure* closure, const Plot* plot, int logic) noexcept nogil:
    start_from(closure, plot.start_x, plot.start_y)
    return close_under(closure, logic)


cdef inline void fix_stuck_cells(Draft* draft, const Plot* plot, const Closure* closure) noexcept nogil:
    cdef int x, y, cell
    for y in range(plot.height):
        for x in range(plot.width):
            if is_small(draft) or is_near_undecided(plot, closure, x, y):
                cell = cell_at(draft, plot.left + x, plot.top + y)
                draft.squares[cell].fixed = True
                if plot.mines[y * plot.width + x]:
                    flip(draft, cell)
                else:
                    draft.stuck_count += is_undecided(closure, x, y)


cdef inline bint is_near_undecided(const Plot* plot, const Closure* closure, int x, int y) noexcept nogil:
    cdef int near_x, near_y
    for near_y in range(max(y - 1, 0), min(y + 2, plot.height)):
        for near_x in range(max(x - 1, 0), min(x + 2, plot.width)):
            if is_undecided(closure, near_x, near_y):
                return True
    return False
