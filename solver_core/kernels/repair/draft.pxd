# A *draft* is a layout that is still being changed. A new mine should neither *cut* the safe cells apart
# (cuts.pxd), nor *bury* a mine by leaving it with only mines around it.
#
# A cell is named by its spot, and spots rise in reading order.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport Meter
from solver_core.kernels.grid cimport (
    Around, Grid, Mask, around_in_table, around_of, around_square, is_square, spot_of, square_grid,
    steps_from,
)

cdef enum:
    MARGIN = 3  # of a square draft: as far as `would_cut` looks

cdef enum Zone:  # logic is easier along an edge and beside the first opening, so mines would gather there
    INNER = 0
    EDGE
    RING
    ZONE_COUNT


cdef struct DraftCell:
    uint8_t safe  # neither this nor `mine` is set in the margin, or in a void
    uint8_t mine
    uint8_t fixed  # never flipped: the first click and its neighbours, or part of a planted step
    uint8_t zone
    Mask neighbours  # those on the board
    Mask mined_neighbours


cdef struct Draft:
    Grid grid
    int cells  # less the voids
    int mines  # as asked for
    int click_x
    int click_y
    DraftCell* board
    int* free_cells  # those not fixed; `settle` shuffles them
    int free_count
    int stuck_count  # the safe cells behind a planted step
    int debt  # mines still to be laid; negative if there are too many
    int zone_debts[<int>ZONE_COUNT]  # the same, against each zone's share
    bint may_bury
    # For `would_cut`, off the square grid.
    Meter* meter
    uint8_t* labels  # by spot; all zero between calls
    int* queue


cdef inline bint open_draft(
    Draft* draft, Arena* arena, const Grid* grid, int mines, int click_x, int click_y
) noexcept nogil:
    """An empty layout that owes all its mines. Its cells must be connected. False if the memory ran out."""
    cdef int width = grid.width, height = grid.height, stride = width + 2 * MARGIN, rows = height + 2 * MARGIN
    draft.grid = grid[0]
    if is_square(grid):
        draft.grid = square_grid(width, height, stride, MARGIN * stride + MARGIN, stride * rows)
    else:
        draft.labels = <uint8_t*>allocate_zeroed(arena, grid.size)
        draft.queue = <int*>allocate(arena, width * height * sizeof(int))
        if draft.labels == NULL or draft.queue == NULL:
            return False
    draft.meter = arena.meter
    draft.click_x, draft.click_y = click_x, click_y
    draft.stuck_count = 0
    draft.mines = draft.debt = mines
    draft.zone_debts = [0, 0, 0]
    draft.may_bury = False
    draft.board = <DraftCell*>allocate_zeroed(arena, draft.grid.size * sizeof(DraftCell))
    draft.free_cells = <int*>allocate(arena, width * height * sizeof(int))
    if draft.board == NULL or draft.free_cells == NULL:
        return False
    lay_out_cells(draft, grid.voids)
    surround_click(draft)
    return True


cdef inline void lay_out_cells(Draft* draft, const uint8_t* voids) noexcept nogil:
    """In a rectangle, only the outermost cells need a look at their neighbours."""
    cdef const Grid* grid = &draft.grid
    cdef DraftCell whole = DraftCell(True, False, False, INNER, (1 << grid.degree) - 1, 0)
    cdef bint may_lack
    cdef int x, y
    draft.cells = 0
    for y in range(grid.height):
        for x in range(grid.width):
            if voids == NULL or not voids[y * grid.width + x]:
                draft.board[spot_of(grid, x, y)] = whole
                draft.cells += 1
    for y in range(grid.height):
        may_lack = voids != NULL or not is_square(grid) or y in (0, grid.height - 1)
        for x in range(grid.width):
            if may_lack or x in (0, grid.width - 1):
                drop_missing_neighbours(draft, spot_of(grid, x, y))


cdef inline void drop_missing_neighbours(Draft* draft, int cell) noexcept nogil:
    cdef Around around = around_of(&draft.grid, cell)
    cdef int slot
    for slot in range(around.count):
        if not draft.board[cell + around.steps[slot]].safe:
            draft.board[cell].neighbours &= ~(1 << slot)
            draft.board[cell].zone = EDGE


cdef inline void surround_click(Draft* draft) noexcept nogil:
    """Fixes it and its neighbours, and puts the cells beside those in the ring. On the square grid, the edge
    keeps its cells. On an uneven graph the edge is nearly everything, and would leave no ring."""
    cdef const Grid* grid = &draft.grid
    cdef int step, further, click = spot_of(grid, draft.click_x, draft.click_y)
    draft.board[click].fixed = True
    for step in steps_from(grid, click)[:grid.degree]:
        draft.board[click + step].fixed = True
        for further in steps_from(grid, click + step)[:grid.degree]:
            if draft.board[click + step + further].zone == INNER or not is_square(grid):
                draft.board[click + step + further].zone = RING


cdef inline bint is_shaped(const Draft* draft) noexcept nogil:
    """Whether it is a square board with voids."""
    return is_square(&draft.grid) and draft.cells < draft.grid.width * draft.grid.height


cdef inline void list_free_cells(Draft* draft) noexcept nogil:
    """Lists them in reading order, and shares the debt among the zones. Call it before the deal."""
    cdef int cell, zone
    cdef int zone_sizes[<int>ZONE_COUNT]
    zone_sizes = [0, 0, 0]
    draft.free_count = 0
    for cell in range(draft.grid.size):
        if draft.board[cell].safe and not draft.board[cell].fixed:
            draft.free_cells[draft.free_count] = cell
            draft.free_count += 1
            zone_sizes[draft.board[cell].zone] += 1
    for zone in range(<int>ZONE_COUNT):
        draft.zone_debts[zone] = <long long>zone_sizes[zone] * draft.debt // max(draft.free_count, 1)


cdef inline void flip(Draft* draft, int cell) noexcept nogil:
    cdef DraftCell* here = &draft.board[cell]
    cdef int change = -1 if here.mine else 1
    here.mine, here.safe = here.safe, here.mine
    draft.debt -= change
    draft.zone_debts[here.zone] -= change
    if is_square(&draft.grid):
        tell_neighbours(here, around_square(&draft.grid))
    else:
        tell_neighbours(here, around_in_table(&draft.grid, cell))


cdef inline void tell_neighbours(DraftCell* flipped, Around around) noexcept nogil:
    cdef int slot
    for slot in range(around.count):
        flipped[around.steps[slot]].mined_neighbours ^= around.reverses[slot]


cdef inline bint is_surrounded(const DraftCell* here) noexcept nogil:
    return here.mined_neighbours == here.neighbours


cdef inline bint would_bury(const Draft* draft, int cell) noexcept nogil:
    """Would a mine here leave itself or another with only mines around it?"""
    cdef const DraftCell* here = &draft.board[cell]
    cdef Around around = around_of(&draft.grid, cell)
    cdef const DraftCell* near
    cdef unsigned mines = here.mined_neighbours
    while mines:
        near = here + around.steps[lowest_bit(mines)]
        if near.mined_neighbours | around.reverses[lowest_bit(mines)] == near.neighbours:
            return True
        mines &= mines - 1
    return is_surrounded(here)
