# A *draft* is a layout that is still being changed. A new mine should neither *cut* the safe cells apart, nor
# *bury* a mine by leaving it with only mines around it.
#
# A cell is an index into a grid with a margin, so that no step to a nearby cell needs a bounds check.
# Indices rise in reading order. In a set of neighbours, bit i is the i-th of the 8 in reading order.

from libc.stdint cimport uint8_t, uint64_t

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport count_bits
from solver_core.kernels.clues cimport BOTTOM_ROW, LEFT_COLUMN, RIGHT_COLUMN, TOP_ROW, list_offsets


cdef enum:
    MARGIN = 3  # also how far `would_cut` looks
    ALL_NEIGHBOURS = 0xFF


cdef enum Zone:  # logic is easier along an edge and beside the first opening, so mines would gather there
    INNER = 0
    EDGE
    RING
    ZONE_COUNT


cdef struct Square:
    uint8_t safe  # neither this nor `mine` is set in the margin, or in a void
    uint8_t mine
    uint8_t fixed  # never flipped: the first click's 3x3, or part of a planted step
    uint8_t zone
    uint8_t neighbours  # those on the board
    uint8_t mined_neighbours


cdef struct Draft:
    int width
    int height
    int cells  # less the voids
    int mines  # as asked for
    int stride
    int size  # with the margin
    int click_x
    int click_y
    int steps[8]  # from a cell to each neighbour
    Square* squares
    int* free_cells  # those not fixed; `settle` shuffles them
    int free_count
    int stuck_count  # the safe cells behind a planted step
    int debt  # mines still to be laid; negative if there are too many
    int zone_debts[<int>ZONE_COUNT]  # the same, against each zone's share
    bint may_bury


cdef inline int cell_at(const Draft* draft, int x, int y) noexcept nogil:
    return (y + MARGIN) * draft.stride + x + MARGIN


cdef inline bint open_draft(
    Draft* draft, Arena* arena, int width, int height, int mines, int click_x, int click_y
) noexcept nogil:
    """An empty layout that owes all its mines. False if the memory ran out."""
    cdef int x, y, stride = width + 2 * MARGIN
    draft.width, draft.height, draft.stride = width, height, stride
    draft.cells = width * height
    draft.size = stride * (height + 2 * MARGIN)
    draft.click_x, draft.click_y = click_x, click_y
    list_offsets(draft.steps, stride)
    draft.stuck_count = 0
    draft.mines = draft.debt = mines
    draft.zone_debts = [0, 0, 0]
    draft.may_bury = False
    draft.squares = <Square*>allocate_zeroed(arena, draft.size * sizeof(Square))
    draft.free_cells = <int*>allocate(arena, width * height * sizeof(int))
    if draft.squares == NULL or draft.free_cells == NULL:
        return False
    for y in range(height):
        for x in range(width):
            draft.squares[cell_at(draft, x, y)] = empty_square(draft, x, y)
    return True


cdef inline void remove_voids(Draft* draft, const uint8_t* voids) noexcept nogil:
    """Makes each void like the margin, on a draft that is still empty. The cells left must be connected."""
    cdef int x, y, neighbour
    cdef Square* square
    for y in range(draft.height):
        for x in range(draft.width):
            if voids[y * draft.width + x]:
                square = &draft.squares[cell_at(draft, x, y)]
                square.safe = square.fixed = square.neighbours = 0
                draft.cells -= 1
                for neighbour in range(8):
                    square[draft.steps[neighbour]].neighbours &= ~seen_from(neighbour)
                    square[draft.steps[neighbour]].zone = EDGE


cdef inline bint is_shaped(const Draft* draft) noexcept nogil:
    return draft.cells < draft.width * draft.height


cdef inline uint8_t neighbours_on_board(const Draft* draft, int x, int y) noexcept nogil:
    cdef int above = TOP_ROW * (y == 0), below = BOTTOM_ROW * (y == draft.height - 1)
    cdef int left = LEFT_COLUMN * (x == 0), right = RIGHT_COLUMN * (x == draft.width - 1)
    return ALL_NEIGHBOURS & ~(above | below | left | right)


cdef inline Zone zone_of(const Draft* draft, int x, int y) noexcept nogil:
    if neighbours_on_board(draft, x, y) != ALL_NEIGHBOURS:
        return EDGE
    return RING if distance_from_click(draft, x, y) == 2 else INNER


cdef inline int distance_from_click(const Draft* draft, int x, int y) noexcept nogil:
    return max(x - draft.click_x, draft.click_x - x, y - draft.click_y, draft.click_y - y)


cdef inline Square empty_square(const Draft* draft, int x, int y) noexcept nogil:
    return Square(
        safe=True,
        mine=False,
        fixed=distance_from_click(draft, x, y) <= 1,
        zone=zone_of(draft, x, y),
        neighbours=neighbours_on_board(draft, x, y),
        mined_neighbours=0,
    )


cdef inline void list_free_cells(Draft* draft) noexcept nogil:
    """Lists them in reading order, and shares the debt among the zones. Call it before the deal."""
    cdef int cell, zone
    cdef int zone_sizes[<int>ZONE_COUNT]
    zone_sizes = [0, 0, 0]
    draft.free_count = 0
    for cell in range(draft.size):
        if draft.squares[cell].safe and not draft.squares[cell].fixed:
            draft.free_cells[draft.free_count] = cell
            draft.free_count += 1
            zone_sizes[draft.squares[cell].zone] += 1
    for zone in range(<int>ZONE_COUNT):
        draft.zone_debts[zone] = <long long>zone_sizes[zone] * draft.debt // max(draft.free_count, 1)


cdef inline uint8_t seen_from(int neighbour) noexcept nogil:
    """The bit that a cell has in the sets of its `neighbour`-th neighbour."""
    return 0x80 >> neighbour


cdef inline void flip(Draft* draft, int cell) noexcept nogil:
    cdef Square* square = &draft.squares[cell]
    cdef int neighbour, change = -1 if square.mine else 1
    square.mine, square.safe = square.safe, square.mine
    draft.debt -= change
    draft.zone_debts[square.zone] -= change
    for neighbour in range(8):
        square[draft.steps[neighbour]].mined_neighbours ^= seen_from(neighbour)


cdef inline bint is_surrounded(const Square* square) noexcept nogil:
    return square.mined_neighbours == square.neighbours


cdef inline bint would_bury(const Draft* draft, int cell) noexcept nogil:
    """Would a mine here leave itself or another with only mines around it?"""
    cdef const Square* near
    cdef int neighbour
    cdef bint buries = is_surrounded(&draft.squares[cell])
    for neighbour in range(8):
        near = &draft.squares[cell + draft.steps[neighbour]]
        buries |= near.mine & ((near.mined_neighbours | seen_from(neighbour)) == near.neighbours)
    return buries


cdef inline uint64_t spread(uint64_t window) noexcept nogil:
    """A window is 7 rows of 7 cells, a byte a row. This adds every neighbour; the caller trims it."""
    window |= window << 1 | window >> 1
    return window | window << 8 | window >> 8


cdef inline bint would_cut(const Draft* draft, int cell) noexcept nogil:
    """Would a mine here part its safe neighbours, going by safe cells of the 7x7 around it?

    While no mine does, the safe cells stay connected, so none is ever walled off from the first click.
    """
    cdef const Square* square = &draft.squares[cell]
    if count_bits(square.neighbours & ~square.mined_neighbours) >= 7:
        return False  # a ring with one gap still holds together
    cdef uint64_t centre = 1ULL << (8 * MARGIN + MARGIN), safe = 0
    cdef int x, y
    for y in range(2 * MARGIN + 1):
        for x in range(2 * MARGIN + 1):
            safe |= <uint64_t>square[(y - MARGIN) * draft.stride + x - MARGIN].safe << (8 * y + x)
    safe &= ~centre
    cdef uint64_t wanted = spread(centre) & safe, reached = wanted & -wanted, before = 0
    while reached != before and wanted & ~reached:
        before = reached
        reached = spread(reached) & safe
    return wanted & ~reached != 0


cdef inline bint may_lay(const Draft* draft, int cell) noexcept nogil:
    return (draft.may_bury or not would_bury(draft, cell)) and not would_cut(draft, cell)
