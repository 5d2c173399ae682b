"""The parts of a shaped board: its groups of touching cells, which `count_groups` joins up run by run."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena, allocate_zeroed, close_arena, open_arena
from solver_core.kernels.bits cimport count_bits
from solver_core.kernels.budget cimport OUT_OF_MEMORY, Budget, check
from solver_core.kernels.square.deal.bitboard cimport (
    Shape, Word, bits_at, count_in_block, marks_of, new_bitboard, read_board, set_bit, shape_of, write_bytes
)
from solver_core.kernels.square.deal.stats cimport LayoutCounts, count_groups, find_runs, open_counts
from solver_core.kernels.union_find cimport find_root


@cython.final
@cython.no_gc  # the budget must outlive the arena that it meters
cdef class ShapeParts:
    cdef Budget budget
    cdef Arena arena
    cdef Shape shape
    cdef LayoutCounts counts
    cdef Word* board
    cdef int runs
    cdef readonly int parts

    def __cinit__(self, int width, int height, bytes voids not None):
        self.budget = Budget()
        open_arena(&self.arena, &self.budget.meter)
        self.shape = shape_of(width, height)
        self.board = self.new_set()
        if not open_counts(&self.counts, &self.arena, &self.shape):
            check(OUT_OF_MEMORY)
        read_board(&self.shape, marks_of(&self.shape, voids), self.board)
        self.runs = find_runs(&self.shape, self.board, self.counts.edges)
        self.parts = count_groups(&self.counts, &self.shape, self.board)

    def __dealloc__(self):
        close_arena(&self.arena)

    def roomiest_cell(self):
        cdef int* sizes = <int*>allocate_zeroed(&self.arena, self.runs * sizeof(int))
        cdef int run, bit, dx, dy, best = 0, stride = self.shape.stride
        cdef long long merit, best_merit = -1
        if sizes == NULL:
            check(OUT_OF_MEMORY)
        for run in range(self.runs):
            sizes[self.part_of(run)] += self.counts.edges[2 * run + 1] - self.counts.edges[2 * run]
        for run in range(self.runs):
            for bit in range(self.counts.edges[2 * run], self.counts.edges[2 * run + 1]):
                dx, dy = bit % stride - self.shape.width // 2, bit // stride - self.shape.height // 2
                # The three measures in order of weight. A block has under 16 cells, and a distance 16 bits.
                merit = 16 * sizes[self.part_of(run)] + count_in_block(self.board, bit, stride)
                merit = (merit << 16) - (dx * dx + dy * dy)
                if merit > best_merit:
                    best, best_merit = bit, merit
        return best % stride, best // stride

    def part_around(self, int x, int y):
        cdef bytes marks = PyBytes_FromStringAndSize(NULL, self.shape.width * self.shape.height)
        cdef Word* cells = self.new_set()
        cdef int run, bit, part = -1
        for run in range(self.runs):
            if self.counts.edges[2 * run] <= y * self.shape.stride + x < self.counts.edges[2 * run + 1]:
                part = self.part_of(run)
        for run in range(self.runs):
            if self.part_of(run) == part:
                for bit in range(self.counts.edges[2 * run], self.counts.edges[2 * run + 1]):
                    set_bit(cells, bit)
        write_bytes(&self.shape, cells, <uint8_t*>PyBytes_AS_STRING(marks))
        return marks, outline_of(&self.shape, cells)

    cdef int part_of(self, int run) noexcept:
        return find_root(self.counts.parents, run)

    cdef Word* new_set(self) except NULL:
        cdef Word* cells = new_bitboard(&self.arena, &self.shape)
        if cells == NULL:
            check(OUT_OF_MEMORY)
        return cells


cdef int outline_of(const Shape* shape, const Word* cells) noexcept nogil:
    """Each row or column that enters the set also leaves it, so the right and lower sides are half."""
    cdef int word, sides = 0
    for word in range(shape.words):
        sides += count_bits(cells[word] & ~bits_at(cells, 64 * word + 1))
        sides += count_bits(cells[word] & ~bits_at(cells, 64 * word + shape.stride))
    return 2 * sides
