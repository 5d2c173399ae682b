cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize

from solver_core.kernels.budget cimport TOO_LARGE, check, spend
from solver_core.kernels.cells cimport HIDDEN, MINE, VOID
from solver_core.kernels.grid cimport Grid, checked_spot
from solver_core.kernels.numbers cimport write_numbers

cdef enum:
    CELL_WORK = 20  # to read a cell in, and write it out in a position


@cython.no_gc  # the budget must outlive the arena that it meters
cdef class Checker:
    def __cinit__(self, Adjacency adjacency not None, Budget budget not None):
        self.adjacency, self.budget = adjacency, budget

    cdef bytes blank_cells(self):
        return PyBytes_FromStringAndSize(NULL, self.adjacency.grid.width * self.adjacency.grid.height)

    cdef int take(self, bytes cells) except -1:
        if len(cells) != self.adjacency.grid.width * self.adjacency.grid.height:
            raise ValueError("the layout has another size")
        self.read(cells)
        return 0

    def load(self, bytes cells not None):
        check(spend(&self.budget.meter, self.counting_work + CELL_WORK * len(cells)))
        self.take(cells)

    cpdef bytes cells(self):
        cdef bytes cells = self.blank_cells()
        self.write(<uint8_t*>PyBytes_AS_STRING(cells))
        return cells

    cpdef tuple stats(self):
        cdef int openings, three_bv = self.count_3bv(&openings)
        return three_bv, openings, self.count_islands()

    def is_sealed_from(self, int x, int y):
        checked_spot(&self.adjacency.grid, x, y)
        return self.has_sealed_guess(y * self.stride + x)

    def play(self, int x, int y, int max_logic):
        cdef const Grid* grid = &self.adjacency.grid
        cdef Ending ending
        cdef int logic
        checked_spot(grid, x, y)
        if self.is_mine(y * self.stride + x) or (grid.voids != NULL and grid.voids[y * grid.width + x]):
            raise ValueError("the click is on a mine or a void")
        with nogil:
            ending = self.play_from(y * self.stride + x, max_logic, &logic)
        check(ending)
        return logic

    def position(self):
        cdef const Grid* grid = &self.adjacency.grid
        cdef bytes mines = self.cells(), position = self.blank_cells()
        cdef uint8_t* seen = <uint8_t*>PyBytes_AS_STRING(position)
        cdef int x, y
        write_numbers(grid, mines, seen)
        for y in range(grid.height):
            for x in range(grid.width):
                if seen[0] == MINE or (seen[0] != VOID and self.is_undecided(y * self.stride + x)):
                    seen[0] = HIDDEN
                seen += 1
        return position

    def starts(self):
        cdef bytes fair = self.blank_cells()
        cdef uint8_t* marks = <uint8_t*>PyBytes_AS_STRING(fair)
        cdef Ending ending
        with nogil:
            ending = self.find_starts(marks)
        check(ending)
        return fair

    # Cython has no abstract methods. Each subclass overrides all of these.

    cdef void lay(self, const uint16_t* places, int count) noexcept nogil:
        pass

    cdef void read(self, const uint8_t* cells) noexcept nogil:
        pass

    cdef void write(self, uint8_t* cells) noexcept nogil:
        pass

    cdef bint is_mine(self, int place) noexcept nogil:
        return False

    cdef void flip(self, int place) noexcept nogil:
        pass

    cdef bint has_sealed_guess(self, int click) noexcept nogil:
        return False

    cdef Ending play_from(self, int click, int most, int* logic) noexcept nogil:
        return TOO_LARGE

    cdef bint is_undecided(self, int place) noexcept nogil:
        return False

    cdef bint has_found_every_mine(self) noexcept nogil:
        return False

    cdef Ending find_starts(self, uint8_t* fair) noexcept nogil:
        return TOO_LARGE

    cdef int count_3bv(self, int* openings) noexcept nogil:
        return 0

    cdef int count_islands(self) noexcept nogil:
        return 0
