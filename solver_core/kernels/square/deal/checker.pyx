"""Questions about a layout that is given."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t

from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.cells cimport HIDDEN, VOID
from solver_core.kernels.square.deal.bitboard cimport (
    Shape, Word, block_at, count_cells, count_in_block, has_bit, marks_of, new_bitboard, set_bit, shape_of,
    write_bytes,
)
from solver_core.kernels.square.deal.closure cimport (
    MINE_COUNT, NO_LOGIC, Closure, close_closure, close_under, is_cleared, load_layout, open_closure,
    start_from,
)
from solver_core.kernels.square.deal.sealed cimport has_sealed_guess
from solver_core.kernels.square.deal.stats cimport (
    STATS_WORD_WORK, LayoutCounts, count_3bv, count_islands, open_counts,
)

cdef enum:
    CELL_WORK = 20  # to read a cell in, and write it out in a position


@cython.final
@cython.no_gc  # the budget must outlive the arena that it meters
cdef class Checker:
    cdef Budget budget
    cdef Closure closure
    cdef LayoutCounts counts
    cdef Shape shape

    def __cinit__(
        self, int width, int height, bytes cells not None, Budget budget not None, bytes voids not None = b""
    ):
        self.budget = budget
        if len(cells) != width * height:
            raise ValueError("the layout has another size")
        self.shape = shape_of(width, height)
        check(open_closure(&self.closure, self.shape, marks_of(&self.shape, voids), &budget.meter))
        if not open_counts(&self.counts, &self.closure.arena, &self.shape):
            check(OUT_OF_MEMORY)
        check(spend(&budget.meter, STATS_WORD_WORK * self.shape.words + CELL_WORK * width * height))
        load_layout(&self.closure, cells)
        count_3bv(&self.counts, &self.shape, self.closure.mines, self.closure.safe)

    def __dealloc__(self):
        close_closure(&self.closure)

    def stats(self):
        return self.counts.three_bv, self.counts.openings, count_islands(&self.counts, &self.shape)

    def has_sealed_guess(self):
        return has_sealed_guess(&self.shape, self.closure.mines, self.closure.safe)

    def play(self, int x, int y, int max_logic):
        cdef Ending ending
        if not (0 <= x < self.shape.width and 0 <= y < self.shape.height):
            raise ValueError("the click is off the board")
        if not has_bit(self.closure.safe, y * self.shape.stride + x):
            raise ValueError("the click is on a mine or a void")
        with nogil:
            start_from(&self.closure, x, y)
            ending = close_under(&self.closure, max_logic)
        check(ending)
        return self.closure.logic if is_cleared(&self.closure) else NO_LOGIC

    def position(self):
        cdef bytes position = self.blank_grid()
        cdef uint8_t* cells = <uint8_t*>PyBytes_AS_STRING(position)
        cdef int x, y, bit
        for y in range(self.shape.height):
            for x in range(self.shape.width):
                bit = y * self.shape.stride + x
                if has_bit(self.closure.undecided, bit) or has_bit(self.closure.mines, bit):
                    cells[bit - y] = HIDDEN
                elif has_bit(self.closure.safe, bit):
                    cells[bit - y] = count_in_block(self.closure.mines, bit, self.shape.stride)
                else:
                    cells[bit - y] = VOID
        return position

    def starts(self):
        cdef bytes marks = self.blank_grid()
        cdef Word* fair = new_bitboard(&self.closure.arena, &self.shape)
        cdef Word* unfair = new_bitboard(&self.closure.arena, &self.shape)
        cdef Ending ending = OUT_OF_MEMORY
        if fair and unfair:
            with nogil:
                self.closure.goal = fair
                ending = self.find_starts(fair, unfair)
                self.closure.goal = NULL
        check(ending)
        write_bytes(&self.shape, fair, <uint8_t*>PyBytes_AS_STRING(marks))
        return marks

    cdef bytes blank_grid(self):
        return PyBytes_FromStringAndSize(NULL, self.shape.width * self.shape.height)

    cdef Ending find_starts(self, Word* fair, Word* unfair) noexcept nogil:
        """A start opens all that the cells which it opens would. So it is fair as soon as it opens a fair
        one, and if it is not, neither is any cell that it opens."""
        cdef Closure* closure = &self.closure
        cdef int bit, word, stride = self.shape.stride, mines = count_cells(&self.shape, closure.mines)
        cdef bint one_is_safe = count_cells(&self.shape, closure.safe) == 1
        cdef bint sealed = has_sealed_guess(&self.shape, closure.mines, closure.safe)
        cdef Ending ending
        for bit in range(stride * self.shape.height):
            if not has_bit(closure.safe, bit) or has_bit(unfair, bit):
                continue
            if not has_bit(self.counts.zeros, bit):
                if not (one_is_safe or self.touches_every_mine(bit, mines)):
                    continue
            elif sealed:
                continue
            elif block_at(fair, bit, stride) & 1:  # a zero opens its neighbours
                set_bit(fair, bit)
                continue
            start_from(closure, bit % stride, bit // stride)
            ending = close_under(closure, MINE_COUNT) or spend(&self.budget.meter, 2 * self.shape.words)
            if ending != OK:
                return ending
            if is_cleared(closure):
                set_bit(fair, bit)
            else:
                for word in range(self.shape.words):
                    unfair[word] |= ~closure.undecided[word]
        return OK

    cdef bint touches_every_mine(self, int bit, int mines) noexcept nogil:
        """Only then does one number prove another cell safe."""
        return mines <= 8 and mines == count_in_block(self.closure.mines, bit, self.shape.stride)
