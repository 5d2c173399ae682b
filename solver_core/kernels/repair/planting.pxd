# Plants a step that needs a given rule set, on a draft that is still empty.
#
# A few mines are dealt into a small patch, which is played as a board of its own with an empty border,
# until the weaker rule sets get stuck there and the wanted one does not. The stuck cells and their neighbours
# are then fixed. No clue outside those can see a stuck cell, so whatever becomes of the rest of the board,
# the step stays needed.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.budget cimport OK, Meter, Status, spend
from solver_core.kernels.deal.closure cimport (
    Closure, close_closure, close_under, is_cleared, is_undecided, load_layout, open_closure, start_from
)
from solver_core.kernels.deal.streams cimport Stream, below
from solver_core.kernels.repair.draft cimport MARGIN, Draft, cell_at, flip


cdef enum:
    # These four are part of version 1.
    PATCH_REACH = 2  # from its centre
    BORDER = 2  # wide enough for a ring of zeros, which opens itself
    PATCH_DEALS = 400
    MOST_PATCH_MINES = 12

    PLOT_CELLS = (2 * (PATCH_REACH + BORDER) + 1) * (2 * (PATCH_REACH + BORDER) + 1)
    PATCH_DEAL_WORK = 200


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


cdef inline Status plant(Draft* draft, Stream* stream, Meter* meter, int logic, bint* planted) noexcept nogil:
    """Tries one place on the board."""
    cdef Plot plot
    cdef Closure closure
    cdef int centre = below(stream, draft.width * draft.height)
    mark_out(&plot, draft, centre % draft.width, centre // draft.width)
    planted[0] = False
    cdef Status status = open_closure(&closure, plot.width, plot.height, meter)
    for _ in range(PATCH_DEALS if plot.patch_count and draft.debt else 0):
        if status != OK or planted[0]:
            break
        deal_patch(&plot, stream, draft.debt)
        load_layout(&closure, plot.mines)
        status = spend(meter, PATCH_DEAL_WORK) or play_plot(&closure, &plot, logic)
        planted[0] = status == OK and is_cleared(&closure) and closure.logic == logic
    if planted[0]:
        status = play_plot(&closure, &plot, logic - 1)
        fix_stuck_cells(draft, &plot, &closure)
    close_closure(&closure)
    return status


cdef inline void mark_out(Plot* plot, const Draft* draft, int centre_x, int centre_y) noexcept nogil:
    cdef int x, y, reach = PATCH_REACH + BORDER
    plot.left, plot.top = max(centre_x - reach, 0), max(centre_y - reach, 0)
    plot.width = min(centre_x + reach + 1, draft.width) - plot.left
    plot.height = min(centre_y + reach + 1, draft.height) - plot.top
    plot.start_x = max(0, min(draft.first_click % draft.stride - MARGIN - plot.left, plot.width - 1))
    plot.start_y = max(0, min(draft.first_click // draft.stride - MARGIN - plot.top, plot.height - 1))
    plot.patch_count = 0
    for y in range(centre_y - PATCH_REACH, centre_y + PATCH_REACH + 1):
        for x in range(centre_x - PATCH_REACH, centre_x + PATCH_REACH + 1):
            if draft.squares[cell_at(draft, x, y)].safe and not draft.squares[cell_at(draft, x, y)].fixed:
                plot.patch[plot.patch_count] = (y - plot.top) * plot.width + x - plot.left
                plot.patch_count += 1


cdef inline void deal_patch(Plot* plot, Stream* stream, int most) noexcept nogil:
    cdef int place, other, mines = 1 + below(stream, min(most, plot.patch_count, <int>MOST_PATCH_MINES))
    memset(plot.mines, False, PLOT_CELLS)
    for place in range(mines):
        other = place + below(stream, plot.patch_count - place)
        plot.patch[place], plot.patch[other] = plot.patch[other], plot.patch[place]
        plot.mines[plot.patch[place]] = True


cdef inline Status play_plot(Closure* closure, const Plot* plot, int logic) noexcept nogil:
    start_from(closure, plot.start_x, plot.start_y)
    return close_under(closure, logic)


cdef inline void fix_stuck_cells(Draft* draft, const Plot* plot, const Closure* closure) noexcept nogil:
    cdef int x, y, cell
    for y in range(plot.height):
        for x in range(plot.width):
            if is_near_undecided(plot, closure, x, y):
                cell = cell_at(draft, plot.left + x, plot.top + y)
                draft.squares[cell].fixed = True
                if plot.mines[y * plot.width + x]:
                    flip(draft, cell)


cdef inline bint is_near_undecided(const Plot* plot, const Closure* closure, int x, int y) noexcept nogil:
    cdef int near_x, near_y
    for near_y in range(max(y - 1, 0), min(y + 2, plot.height)):
        for near_x in range(max(x - 1, 0), min(x + 2, plot.width)):
            if is_undecided(closure, near_x, near_y):
                return True
    return False
