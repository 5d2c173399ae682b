"""Deals a request's candidates, as docs/specification.md defines them, until one qualifies."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.rate.lessons cimport Pattern
from solver_core.kernels.square.deal.bitboard cimport (
    Shape, Word, clear_bit, clear_bitboard, count_cells, has_bit, marks_of, new_bitboard,
    read_bytes, set_bit, shape_of, write_bytes,
)
from solver_core.kernels.square.deal.climbing cimport Climb, climb
from solver_core.kernels.square.deal.closure cimport MINE_COUNT, Closure, load_layout, open_closure, use_mines
from solver_core.kernels.square.deal.judging cimport (
    Judge, Limits, close_judge, grade, meets_limits, start_rating,
)
from solver_core.kernels.square.deal.stats cimport LayoutCounts, count_3bv, count_islands, open_counts
from solver_core.kernels.streams cimport MT19937, Generator, Stream, below, open_stream


cdef enum Strategy:  # in the order of `generation.Strategy`
    NO_GUESS = 0
    OPENING
    SAFE
    RELOCATE
    RANDOM


cdef enum:
    SET_UP_CELL_WORK = 8  # with writing out the board and its stats
    CANDIDATE_WORK = 80
    TWISTER_WORK = 1500
    MINE_WORK = 5
    WORD_WORK = 25


@cython.final
@cython.no_gc  # the budget must outlive the arena that it meters
cdef class Dealer:
    cdef Budget budget
    cdef Judge judge
    cdef Closure* closure  # the judge's, which holds the layout
    cdef Strategy strategy
    cdef Generator generator
    cdef uint64_t key
    cdef int mines, click
    cdef uint16_t* allowed  # the bits of the cells that may be dealt a mine, in reading order
    cdef uint16_t* order
    cdef int room
    cdef Word* cut_off  # NULL unless the deal keeps to the main part
    cdef int totals[2]  # of the mines dealt among the allowed cells; they take turns
    cdef int turn
    cdef readonly int64_t attempts

    def __cinit__(
        self, int width, int height, int mines, tuple first_click, Strategy strategy, Generator generator,
        uint64_t key, Budget budget not None, bytes voids not None = b"",
    ):
        cdef Shape shape = shape_of(width, height)
        cdef Judge* judge = &self.judge
        cdef Arena* arena = &judge.closure.arena
        self.budget, self.closure = budget, &judge.closure
        self.mines, self.strategy, self.generator, self.key = mines, strategy, generator, key
        judge.click_x, judge.click_y = first_click
        self.click = judge.click_y * shape.stride + judge.click_x
        judge.limits.on_logic, judge.limits.max_logic = strategy == NO_GUESS, MINE_COUNT
        judge.layout_work = CANDIDATE_WORK + MINE_WORK * mines + WORD_WORK * shape.words
        judge.layout_work += TWISTER_WORK * (generator == MT19937)
        self.totals = [mines, mines]
        check(open_closure(self.closure, shape, marks_of(&shape, voids), &budget.meter))
        self.allowed = <uint16_t*>allocate(arena, width * height * sizeof(uint16_t))
        self.order = <uint16_t*>allocate(arena, width * height * sizeof(uint16_t))
        if not (self.allowed and self.order and open_counts(&judge.counts, arena, &shape)):
            check(OUT_OF_MEMORY)
        check(spend(&budget.meter, SET_UP_CELL_WORK * width * height))
        self.list_allowed_cells()
        if voids:
            self.allow_only(self.closure.board, True)
        if not 0 <= mines <= self.room - (strategy == RELOCATE):
            raise ValueError(f"{mines} mines do not fit")

    def __dealloc__(self):
        close_judge(&self.judge)

    def limit_logic(self, int low, int high):
        cdef Limits* limits = &self.judge.limits
        limits.on_logic, limits.min_logic, limits.max_logic = True, low, high

    def limit_3bv(self, int low, int high):
        cdef Limits* limits = &self.judge.limits
        limits.on_3bv, limits.min_3bv, limits.max_3bv = True, low, high

    def limit_rating(self, int low, int high, Pattern pattern, bytes voids not None):
        cdef Limits* limits = &self.judge.limits
        limits.min_rating, limits.max_rating, limits.pattern = low, high, pattern
        if not limits.on_rating:
            check(start_rating(&self.judge, marks_of(&self.closure.shape, voids)))

    def keep_to_main_part(self, bytes cut_off not None, list totals not None, int turn):
        cdef const Shape* shape = &self.closure.shape
        cdef const uint8_t* marks = marks_of(shape, cut_off)
        self.cut_off = new_bitboard(&self.closure.arena, shape)
        if self.cut_off == NULL:
            check(OUT_OF_MEMORY)
        if marks != NULL:
            read_bytes(shape, marks, self.cut_off)
        self.allow_only(self.cut_off, False)
        for total in totals:
            if not 0 <= total <= self.room - (self.strategy == RELOCATE):
                raise ValueError(f"{total} mines do not fit")
            if self.mines - total not in (0, count_cells(shape, self.cut_off)):
                raise ValueError(f"{total} mines do not make up the board's total")
        self.totals, self.turn = [totals[0], totals[len(totals) - 1]], turn

    def search(self, int64_t work, int64_t most_attempts=INT64_MAX):
        cdef int64_t stop_at = self.budget.meter.work_left - work
        cdef bint found = False
        cdef Ending ending = OK
        with nogil:
            while ending == OK and not found and self.budget.meter.work_left > stop_at:
                if self.attempts >= most_attempts:
                    break
                self.deal(self.attempts)
                self.attempts += 1
                ending = meets_limits(&self.judge, &found)
        check(ending)
        return found

    def accepts(self, bytes cells not None):
        cdef bint found
        cdef Ending ending
        self.load(cells)
        with nogil:
            ending = meets_limits(&self.judge, &found)
        check(ending)
        return found

    def climb(self, bytes cells not None, uint64_t candidate, bint from_any_difficulty, int64_t allowance):
        cdef Stream stream
        cdef Climb result
        cdef Ending ending
        if not self.judge.limits.on_rating:
            raise ValueError("there is no rating to climb to")
        self.load(cells)
        with nogil:
            open_stream(&stream, self.generator, self.key, candidate)
            ending = climb(&self.judge, &stream, from_any_difficulty, allowance, &result)
        check(ending)
        return result

    def any_layout_qualifies(self):
        if self.any_layout_of(self.totals[0]):
            return True
        return self.totals[1] != self.totals[0] and self.any_layout_of(self.totals[1])

    cdef bint any_layout_of(self, int total) except -1:
        cdef int index
        cdef bint found = False, more = True
        cdef int* places = <int*>allocate(&self.closure.arena, total * sizeof(int))
        cdef Ending ending = OK
        if places == NULL:
            check(OUT_OF_MEMORY)
        with nogil:
            for index in range(total):
                places[index] = index
            while ending == OK and more and not found:
                for index in range(total):
                    self.order[index] = self.allowed[places[index]]
                self.lay_mines(total)
                ending = meets_limits(&self.judge, &found)
                more = next_combination(places, total, self.room)
        check(ending)
        return found

    def cells(self):
        cdef const Shape* shape = &self.closure.shape
        cdef bytes cells = PyBytes_FromStringAndSize(NULL, shape.width * shape.height)
        write_bytes(shape, self.closure.mines, <uint8_t*>PyBytes_AS_STRING(cells))
        return cells

    def describe(self):
        cdef LayoutCounts* counts = &self.judge.counts
        cdef int islands, logic = self.closure.logic
        cdef Ending ending = OK
        with nogil:
            if not self.judge.limits.on_logic:
                ending = grade(&self.judge, &logic)
            count_3bv(counts, &self.closure.shape, self.closure.mines, self.closure.safe)
            islands = count_islands(counts, &self.closure.shape)
        check(ending)
        return counts.three_bv, counts.openings, islands, logic

    cdef int load(self, bytes cells) except -1:
        if len(cells) != self.closure.shape.width * self.closure.shape.height:
            raise ValueError("the layout has another size")
        load_layout(self.closure, cells)
        return 0

    cdef void list_allowed_cells(self) noexcept nogil:
        cdef int x, y, room = 0, click_x = self.judge.click_x, click_y = self.judge.click_y
        cdef int reach = 1 if self.strategy <= OPENING else 0 if self.strategy == SAFE else -1
        for y in range(self.closure.shape.height):
            for x in range(self.closure.shape.width):
                self.allowed[room] = y * self.closure.shape.stride + x
                room += abs(y - click_y) > reach or abs(x - click_x) > reach
        self.room = room

    cdef void allow_only(self, const Word* cells, bint within) noexcept nogil:
        """Keeps the allowed cells that are within the set, or else those that are outside it."""
        cdef int index, room = 0
        for index in range(self.room):
            self.allowed[room] = self.allowed[index]
            room += has_bit(cells, self.allowed[index]) == within
        self.room = room

    cdef void deal(self, uint64_t candidate) noexcept nogil:
        cdef Stream stream
        cdef int index, chosen
        cdef int total = self.totals[candidate // self.turn % 2] if self.cut_off else self.mines
        open_stream(&stream, self.generator, self.key, candidate)
        memcpy(self.order, self.allowed, self.room * sizeof(uint16_t))
        for index in range(total):
            chosen = index + below(&stream, self.room - index)
            self.order[index], self.order[chosen] = self.order[chosen], self.order[index]
        self.lay_mines(total)

    cdef void lay_mines(self, int total) noexcept nogil:
        """On that many of the first cells of `order`. Any more fill the cut-off cells."""
        cdef int index
        if total == self.mines:
            clear_bitboard(&self.closure.shape, self.closure.mines)
        else:
            memcpy(self.closure.mines, self.cut_off, self.closure.shape.words * sizeof(Word))
        for index in range(total):
            set_bit(self.closure.mines, self.order[index])
        if self.strategy == RELOCATE and has_bit(self.closure.mines, self.click):
            index = 0
            while has_bit(self.closure.mines, self.allowed[index]):
                index += 1
            set_bit(self.closure.mines, self.allowed[index])
            clear_bit(self.closure.mines, self.click)
        use_mines(self.closure)


cdef bint next_combination(int* chosen, int count, int among) noexcept nogil:
    """Steps `count` ascending numbers below `among` to the next such list. False after the last."""
    cdef int index = count - 1
    while index >= 0 and chosen[index] == among - count + index:
        index -= 1
    if index < 0:
        return False
    chosen[index] += 1
    for index in range(index + 1, count):
        chosen[index] = chosen[index - 1] + 1
    return True
