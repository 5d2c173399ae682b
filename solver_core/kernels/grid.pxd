# Which cells are neighbours, as every kernel reads it. An `Adjacency` (adjacency.pxd) owns the memory.
#
# Kernels keep their arrays with a margin around the board, so that a step to a neighbour needs no bounds
# check. An index into such an array is a *spot*. Every cell has `degree` *slots*, which hold the steps to its
# neighbours in reading order. A slot with no neighbour leads into the margin, or to a void. In a *mask*,
# bit i stands for slot i.
#
# On the square grid all cells have the same eight steps, and a cell is in slot 7 - i of its neighbour i. Any
# other grid has tables. A hot loop that takes an `Around` is inlined once for each case, so that squares keep
# their constants:
#
#     if is_square(grid): loop(..., around_square(grid))
#     else: loop(..., around_in_table(grid, spot))

from libc.stdint cimport uint8_t, uint16_t

ctypedef uint16_t Mask

cdef extern from *:
    """
    static const uint16_t SQUARE_REVERSES[8] = {128, 64, 32, 16, 8, 4, 2, 1};
    """
    const Mask SQUARE_REVERSES[8]

cdef enum:
    MOST_NEIGHBOURS = 16
    MARGIN = 2  # as far as two clues that share a cell are apart on the square grid
    SLACK = 8  # spots after the margin, so that an array can be scanned a word at a time
    NO_CELL = 0xFFFF

cdef struct Grid:
    int width
    int height
    int stride
    int origin  # the spot of the top left cell
    int size  # the number of spots
    int degree
    const uint8_t* voids  # a 0 or 1 a cell, in reading order; NULL if there is none
    int offsets[8]  # the steps of the square grid
    # These are NULL on the square grid, and else have `degree` entries for each spot, or each cell.
    const int* steps
    const Mask* reverses  # the bit that the cell has in that neighbour's masks; 0 with no neighbour
    const uint16_t* neighbours  # by cell, as cells in reading order; NO_CELL with no neighbour

cdef struct Around:  # the slots of one cell
    int count
    const int* steps
    const Mask* reverses


cdef inline Grid square_grid(int width, int height, int stride, int origin, int size) noexcept nogil:
    cdef Grid grid
    grid.width, grid.height, grid.stride, grid.origin, grid.size = width, height, stride, origin, size
    grid.degree = 8
    grid.offsets = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
    grid.voids, grid.steps, grid.reverses, grid.neighbours = NULL, NULL, NULL, NULL
    return grid


cdef inline bint is_square(const Grid* grid) noexcept nogil:
    """Whether it is the square grid without wrapping. It may have voids."""
    return grid.steps == NULL


cdef inline int spot_of(const Grid* grid, int x, int y) noexcept nogil:
    return grid.origin + y * grid.stride + x


cdef inline (int, int) cell_at(const Grid* grid, int spot) noexcept nogil:
    return (spot - grid.origin) % grid.stride, (spot - grid.origin) // grid.stride


cdef inline int checked_spot(const Grid* grid, int x, int y) except -1:
    if not (0 <= x < grid.width and 0 <= y < grid.height):
        raise ValueError(f"{x},{y} is off the board.")
    return spot_of(grid, x, y)


cdef inline Around around_square(const Grid* grid) noexcept nogil:
    return Around(8, &grid.offsets[0], &SQUARE_REVERSES[0])


cdef inline Around around_in_table(const Grid* grid, int spot) noexcept nogil:
    return Around(grid.degree, grid.steps + spot * grid.degree, grid.reverses + spot * grid.degree)


cdef inline Around around_of(const Grid* grid, int spot) noexcept nogil:
    return around_square(grid) if is_square(grid) else around_in_table(grid, spot)


cdef inline const int* steps_from(const Grid* grid, int spot) noexcept nogil:
    return around_of(grid, spot).steps


cdef inline int sum_around(const Grid* grid, const uint8_t* values, int spot) noexcept nogil:
    """Of the neighbours' values, in an array by spot."""
    cdef int step, total = 0
    if is_square(grid):
        for step in around_square(grid).steps[:8]:
            total += values[spot + step]
    else:
        for step in steps_from(grid, spot)[:grid.degree]:
            total += values[spot + step]
    return total


cdef inline int list_neighbours(const Grid* grid, int cell, int* found) noexcept nogil:
    """For arrays with no margin, whose cells are in reading order. It returns how many it found, which on the
    square grid include the voids."""
    cdef int x = cell % grid.width, y = cell // grid.width, row, column, count = 0
    if not is_square(grid):
        while count < grid.degree and grid.neighbours[cell * grid.degree + count] != NO_CELL:
            found[count] = grid.neighbours[cell * grid.degree + count]
            count += 1
        return count
    for row in range(max(y - 1, 0), min(y + 2, grid.height)):
        for column in range(max(x - 1, 0), min(x + 2, grid.width)):
            found[count] = row * grid.width + column
            count += found[count] != cell
    return count
