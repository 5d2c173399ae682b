# The `single` and `pair` closures on up to 32x32 cells, with the layout known.
#
# Knowing the layout spares all counting, and decides nothing that a player could not:
#
# - One clue settles its undecided neighbours exactly when they are all mines or all safe. The player
#   sees the same thing as "needs them all" or "needs none".
# - Two clues settle more than that exactly when the undecided cells private to one are all mines and
#   those private to the other all safe. The player sees the needs differ by the first lot's size.
#
# A row is 32 bits. Each loop over rows is free of branches, so the compiler runs several rows at once.

from libc.stdint cimport uint32_t

ctypedef uint32_t Row


cdef enum:
    WINDOW_SIDE = 32
    BAND = 8  # rows come in bands of one wide register; a blank band lies above and below
    PADDED_ROWS = WINDOW_SIDE + 2 * BAND


cdef struct Window:
    Row clues[PADDED_ROWS]  # the safe cells whose neighbours are all inside; opened or not
    Row mines[PADDED_ROWS]  # undecided
    Row safe[PADDED_ROWS]  # undecided
    # Clues that settle their neighbours in the row above, their own row, and the row below.
    Row settled_above[PADDED_ROWS]
    Row settled_level[PADDED_ROWS]
    Row settled_below[PADDED_ROWS]
    int bands
    int single_rounds
    int pair_rounds


cdef inline int end_row(const Window* window) noexcept nogil:
    return BAND + BAND * window.bands


cdef inline Row widen(Row cells) noexcept nogil:
    return cells << 1 | cells | cells >> 1


cdef inline Row shift(Row cells, int dx) noexcept nogil:
    """Bit x of the result is bit x + dx."""
    return cells >> dx if dx >= 0 else cells << -dx


cdef inline Row column(const Row* cells, int y) noexcept nogil:
    return cells[y - 1] | cells[y] | cells[y + 1]


cdef inline Row decide(Window* window, int y, Row cells) noexcept nogil:
    """Returns those of the cells that were undecided."""
    cells &= window.mines[y] | window.safe[y]
    window.mines[y] &= ~cells
    window.safe[y] &= ~cells
    return cells


cdef inline bint apply_single(Window* window) noexcept nogil:
    cdef int y, end = end_row(window)
    cdef Row mixed, progress = 0
    for y in range(BAND, end):
        mixed = widen(column(window.mines, y)) & widen(column(window.safe, y))
        window.settled_level[y] = window.clues[y] & ~window.safe[y] & ~mixed
    for y in range(BAND, end):
        progress |= decide(window, y, widen(column(window.settled_level, y)))
    window.single_rounds += 1
    return progress != 0


cdef inline Row private_columns(Row cells, int dx) noexcept nogil:
    """For each x: is a cell in a column that a clue at x touches, and one at x + dx does not?"""
    if dx == 0:
        return 0
    return shift(cells, -1 if dx > 0 else 1) | (cells if dx == 2 or dx == -2 else 0)


cdef inline Row private_rows(const Row* cells, int y, int dy) noexcept nogil:
    if dy == 0:
        return 0
    return widen(cells[y - 1 if dy > 0 else y + 1]) | (widen(cells[y]) if dy == 2 or dy == -2 else 0)


cdef inline Row lacks_private(const Window* window, const Row* cells, int y, int dx, int dy) noexcept nogil:
    """The opened clues of row y that touch none of the cells, bar those shared with (x + dx, y + dy)."""
    cdef Row opened = window.clues[y] & ~window.safe[y]
    return opened & ~private_columns(column(cells, y), dx) & ~private_rows(cells, y, dy)


cdef inline Row pairs_at(const Window* window, int y, int dx, int dy) noexcept nogil:
    """The clues of row y whose private cells are settled by the clue at (x + dx, y + dy)."""
    cdef Row only_mines = lacks_private(window, window.safe, y, dx, dy)
    cdef Row only_safe = lacks_private(window, window.mines, y, dx, dy)
    return (
        only_mines & shift(lacks_private(window, window.mines, y + dy, -dx, -dy), dx)
        | only_safe & shift(lacks_private(window, window.safe, y + dy, -dx, -dy), dx)
    )


cdef inline Row settle_with_row(const Window* window, int y, int dy, Row* columns) noexcept nogil:
    """Pairs row y with row y + dy. Adds the private columns settled; returns the clues that paired."""
    cdef Row far_left = pairs_at(window, y, -2, dy), left = pairs_at(window, y, -1, dy)
    cdef Row far_right = pairs_at(window, y, 2, dy), right = pairs_at(window, y, 1, dy)
    columns[0] |= (far_left | left) << 1 | far_left | far_right | (far_right | right) >> 1
    return far_left | left | pairs_at(window, y, 0, dy) | right | far_right


cdef inline bint apply_pair(Window* window) noexcept nogil:
    cdef int y, end = end_row(window)
    cdef Row columns, far_up, up, down, far_down, progress = 0
    for y in range(BAND, end):
        columns = 0
        far_up = settle_with_row(window, y, -2, &columns)
        up = settle_with_row(window, y, -1, &columns)
        settle_with_row(window, y, 0, &columns)
        down = settle_with_row(window, y, 1, &columns)
        far_down = settle_with_row(window, y, 2, &columns)
        window.settled_above[y] = columns | widen(down | far_down)
        window.settled_level[y] = columns | widen(far_up | far_down)
        window.settled_below[y] = columns | widen(far_up | up)
    for y in range(BAND, end):
        progress |= decide(
            window, y, window.settled_below[y - 1] | window.settled_level[y] | window.settled_above[y + 1]
        )
    window.pair_rounds += 1
    return progress != 0


cdef inline void close_window(Window* window, bint with_pairs) noexcept nogil:
    while apply_single(window) or (with_pairs and apply_pair(window)):
        pass
