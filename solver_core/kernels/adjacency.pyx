"""Builds the tables of grid.pxd.

They are made from *rows*, which give each cell sixteen 16-bit numbers: its neighbours in reading order, and
then NO_CELL.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from solver_core.kernels.grid cimport (
    MARGIN,
    MOST_NEIGHBOURS,
    NO_CELL,
    SLACK,
    Mask,
    checked_spot,
    list_neighbours,
    spot_of,
    square_grid,
)
from solver_core.kernels.groups cimport count_groups, take_group

from numbers import Integral

from solver_core.errors import InvalidRequest

cdef enum:
    ROW_BYTES = 2 * MOST_NEIGHBOURS


cdef bytes filled(Py_ssize_t size, int value):
    """New bytes, which the caller may still write to. Python shares those of under two bytes."""
    cdef bytes block = bytes(max(size, 2))
    memset(PyBytes_AS_STRING(block), value, len(block))
    return block


cdef inline int place_in(const uint16_t* row, int length, int cell) noexcept nogil:
    """Of the first entry that is not below the cell."""
    cdef int place = 0
    while place < length and row[place] < cell:
        place += 1
    return place


cdef inline bint holds(const uint16_t* row, int cell) noexcept nogil:
    return row[place_in(row, MOST_NEIGHBOURS - 1, cell)] == cell


cdef inline void insert(uint16_t* row, int cell) noexcept nogil:
    cdef int later, place = place_in(row, MOST_NEIGHBOURS - 1, cell)
    for later in range(MOST_NEIGHBOURS - 1, place, -1):
        row[later] = row[later - 1]
    row[place] = cell


def rows_of_steps(int width, int height, even, odd, bint by_rows, bint wrap):
    cdef int steps[2][<int>MOST_NEIGHBOURS][2]
    cdef int x, y, near_x, near_y, near, kind, index, count = len(even)
    if count > MOST_NEIGHBOURS or len(odd) != count:
        raise ValueError("Each kind of cell must have as many steps, and at most sixteen.")
    for index in range(count):
        steps[0][index], steps[1][index] = even[index], odd[index]
    cdef bytes rows = filled(width * height * ROW_BYTES, 0xFF)
    cdef uint16_t* row = <uint16_t*>PyBytes_AS_STRING(rows)
    for y in range(height):
        for x in range(width):
            kind = (x + y * by_rows) % 2
            for index in range(count):
                near_x, near_y = x + steps[kind][index][0], y + steps[kind][index][1]
                if not (0 <= near_x < width and 0 <= near_y < height):
                    if not wrap:
                        continue
                    near_x, near_y = (near_x % width + width) % width, (near_y % height + height) % height
                near = near_y * width + near_x
                # On a small wrapped board, two steps may reach one cell, and a step may come back.
                if near != y * width + x and not holds(row, near):
                    insert(row, near)
            row += <int>MOST_NEIGHBOURS
    return rows


cdef str name_of(int cell, int width):
    return f"cell {cell} ({cell % width},{cell // width})"


cdef int fill_row(uint16_t* row, listed, int cell, int cells, int width) except -1:
    if type(listed) is not list and hasattr(listed, "tolist"):  # NumPy's
        listed = listed.tolist()
    if not isinstance(listed, (list, tuple)):
        fault = "must have a list of indexes"
    elif len(listed) > MOST_NEIGHBOURS:
        fault = f"has {len(listed)} neighbours, and a cell may have at most {<int>MOST_NEIGHBOURS}"
    else:
        for near in listed:
            if isinstance(near, bool) or not (isinstance(near, int) or isinstance(near, Integral)):
                fault = f"lists a {type(near).__name__}, and an index is a whole number"
            elif not 0 <= near < cells:
                shown = near if -10 ** 9 < near < 10 ** 9 else "an index"
                fault = f"lists {shown}, which is out of range: indexes run from 0 to {cells - 1}"
            elif near == cell:
                fault = "lists itself"
            elif holds(row, near):
                fault = f"lists {near} twice"
            else:
                insert(row, near)
                continue
            break
        else:
            return len(listed)
    raise InvalidRequest(f"In neighbours, {name_of(cell, width)} {fault}.")


def rows_of_lists(int width, lists):
    cdef int cell, near, longest = 0, cells = len(lists)
    cdef bytes rows = filled(cells * ROW_BYTES, 0xFF)
    cdef uint16_t* first = <uint16_t*>PyBytes_AS_STRING(rows)
    for cell in range(cells):
        longest = max(longest, fill_row(first + cell * MOST_NEIGHBOURS, lists[cell], cell, cells, width))
    for cell in range(cells):
        for near in first[cell * MOST_NEIGHBOURS:(cell + 1) * MOST_NEIGHBOURS]:
            if near != NO_CELL and not holds(first + near * MOST_NEIGHBOURS, cell):
                raise InvalidRequest(
                    f"In neighbours, {name_of(cell, width)} lists {name_of(near, width)}, which does not "
                    "list it. Neighbours must be mutual."
                )
    return rows, longest


def lists_of_rows(bytes rows not None):
    cdef const uint16_t* first = <const uint16_t*>PyBytes_AS_STRING(rows)
    cdef int cell
    return [
        [near for near in first[cell * MOST_NEIGHBOURS:(cell + 1) * MOST_NEIGHBOURS] if near != NO_CELL]
        for cell in range(len(rows) // ROW_BYTES)
    ]


cdef inline int list_kept(const Grid* grid, const uint16_t* rows, int cell, uint16_t* kept) noexcept nogil:
    """A cell's row, less the voids. Returns its length."""
    cdef int near, count = 0
    for near in rows[cell * MOST_NEIGHBOURS:(cell + 1) * MOST_NEIGHBOURS]:
        if near != NO_CELL and not (grid.voids != NULL and (grid.voids[cell] or grid.voids[near])):
            kept[count] = near
            count += 1
    return count


@cython.final
cdef class Adjacency:
    def __cinit__(self, int width, int height, bytes voids not None = b"", bytes rows=None):
        cdef int stride = width + MARGIN  # one row's right margin is the next one's left
        cdef int origin = MARGIN * stride + MARGIN
        if not (0 < width < 256 and 0 < height < 256 and len(voids) in (0, width * height)):
            raise ValueError("The voids do not fill the board.")
        self.grid = square_grid(width, height, stride, origin, origin + (height + MARGIN) * stride + SLACK)
        if voids:
            self.voids = voids
            self.grid.voids = voids
        if rows is not None:
            self.fill_tables(rows)

    cdef int fill_tables(self, bytes rows) except -1:
        cdef Grid* grid = &self.grid
        cdef const uint16_t* given = <const uint16_t*>PyBytes_AS_STRING(rows)
        cdef uint16_t kept[<int>MOST_NEIGHBOURS]
        cdef int cell, spot, slot, near, degree = 1, cells = grid.width * grid.height
        if len(rows) != cells * ROW_BYTES:
            raise ValueError("The rows do not fill the board.")
        for cell in range(cells):
            degree = max(degree, list_kept(grid, given, cell, kept))
        self.neighbours = filled(cells * degree * sizeof(uint16_t), 0xFF)
        self.steps = filled(grid.size * degree * sizeof(int), 0)
        self.reverses = filled(grid.size * degree * sizeof(Mask), 0)
        cdef uint16_t* neighbours = <uint16_t*>PyBytes_AS_STRING(self.neighbours)
        cdef int* steps = <int*>PyBytes_AS_STRING(self.steps)
        cdef Mask* reverses = <Mask*>PyBytes_AS_STRING(self.reverses)
        for cell in range(cells):
            list_kept(grid, given, cell, neighbours + cell * degree)
        for cell in range(cells):
            spot = spot_of(grid, cell % grid.width, cell // grid.width)
            for slot in range(degree):
                near = neighbours[cell * degree + slot]
                steps[spot * degree + slot] = -spot  # to spot 0, which is in the margin
                if near != NO_CELL:
                    steps[spot * degree + slot] += spot_of(grid, near % grid.width, near // grid.width)
                    reverses[spot * degree + slot] = 1 << place_in(neighbours + near * degree, degree, cell)
        grid.degree, grid.neighbours, grid.steps, grid.reverses = degree, neighbours, steps, reverses
        return 0

    def neighbours_of(self, int cell):
        cdef int found[<int>MOST_NEIGHBOURS]
        cdef const uint8_t* voids = self.grid.voids
        if not 0 <= cell < self.grid.width * self.grid.height:
            raise IndexError(cell)
        if voids != NULL and voids[cell]:
            return []
        cdef int near, count = list_neighbours(&self.grid, cell, found)
        return [near for near in found[:count] if voids == NULL or not voids[near]]

    def roomiest_cell(self):
        cdef const Grid* grid = &self.grid
        cdef bytes unseen = cells_of(grid), room = filled(len(unseen) * sizeof(int), 0)
        cdef uint8_t* marks = <uint8_t*>PyBytes_AS_STRING(unseen)
        cdef int* part = <int*>PyBytes_AS_STRING(room)
        cdef int start, size, cell, best = 0
        cdef long long merit, best_merit = -1
        for start in range(grid.width * grid.height):
            size = take_group(grid, marks, start, part)
            for cell in part[:size]:
                merit = merit_of(grid, cell, size)
                if merit > best_merit:
                    best, best_merit = cell, merit
        return best % grid.width, best // grid.width

    def part_around(self, int x, int y):
        cdef const Grid* grid = &self.grid
        cdef bytes unseen = cells_of(grid), room = filled(len(unseen) * sizeof(int), 0)
        cdef uint8_t* marks = <uint8_t*>PyBytes_AS_STRING(unseen)
        cdef int* part = <int*>PyBytes_AS_STRING(room)
        cdef bytearray within = bytearray(grid.width * grid.height)
        checked_spot(grid, x, y)
        cdef int cell, size = take_group(grid, marks, y * grid.width + x, part)
        for cell in part[:size]:
            within[cell] = 1
        return bytes(within), count_groups(grid, marks, part)


cdef bytes cells_of(const Grid* grid):
    """1 for each cell that is no void."""
    cdef bytes marks = filled(grid.width * grid.height, 1)
    cdef int cell
    for cell in range(grid.width * grid.height if grid.voids != NULL else 0):
        PyBytes_AS_STRING(marks)[cell] = not grid.voids[cell]
    return marks


cdef long long merit_of(const Grid* grid, int cell, int part_size) noexcept nogil:
    """The measures of `roomiest_cell` in order of weight, each in bits of its own."""
    cdef int found[<int>MOST_NEIGHBOURS]
    cdef int near, neighbours = 0, count = list_neighbours(grid, cell, found)
    cdef int dx = cell % grid.width - grid.width // 2, dy = cell // grid.width - grid.height // 2
    for near in found[:count]:
        neighbours += grid.voids == NULL or not grid.voids[near]
    return ((((<long long>part_size << 5) + neighbours << 16) - (dx * dx + dy * dy)) << 16) - cell
