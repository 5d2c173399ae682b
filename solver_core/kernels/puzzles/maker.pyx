"""Deals a layout, mends it until all its clues decide it, and then hides every clue that can go.

Every number here, but the measures of work, is part of version 1.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.arena cimport allocate
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.cells cimport HIDDEN, VOID, clue_of
from solver_core.kernels.exact.frontier cimport UNDECIDED
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, spot_of, steps_from, sum_around
from solver_core.kernels.puzzles.removal cimport is_solvable_without
from solver_core.kernels.puzzles.sheet cimport (
    Sheet, is_cell, is_isolated, may_show, open_sheet, show_every_clue, toggle_clue, total_decides_isolated,
    twin_of,
)
from solver_core.kernels.puzzles.windows cimport (
    EASIER, Window, clear_solver, empty_window, load, open_window, take_whole_sheet,
)
from solver_core.kernels.rate.lessons cimport NO_PATTERN
from solver_core.kernels.rate.rounds cimport COUNT, LONG_CHAIN, Kind, close_rounds, start_puzzle, write_cells
from solver_core.kernels.rate.tally cimport Tally, add_up
from solver_core.kernels.streams cimport PCG, Stream, below, open_stream

cdef enum:
    MENDING_ROUNDS = 200
    STUCK_CELLS_PER_MEND = 16
    TARGET_DRAWS = 32
    CELL_WORK = 100


@cython.final
@cython.no_gc  # the budget must outlive the arena that it meters
cdef class PuzzleMaker:
    cdef Budget budget
    cdef Adjacency adjacency
    cdef Sheet sheet
    cdef Window window
    cdef Stream stream
    cdef int* spots  # room for a list of cells

    def __cinit__(
        self, Adjacency adjacency not None, int mines, bint has_total, bint is_symmetric,
        Budget budget not None,
    ):
        cdef Sheet* sheet = &self.sheet
        self.budget, self.adjacency = budget, adjacency
        check(open_sheet(sheet, &adjacency.grid, &budget.meter))
        self.spots = <int*>allocate(&sheet.rounds.arena, (sheet.cell_count + 1) * sizeof(int))
        check(OK if self.spots != NULL and open_window(&self.window, sheet) else OUT_OF_MEMORY)
        if not 0 <= mines <= sheet.cell_count:
            raise ValueError(f"{mines} mines do not fit")
        sheet.rounds.total, sheet.has_total, sheet.is_symmetric = mines, has_total, is_symmetric

    def __dealloc__(self):
        close_rounds(&self.sheet.rounds)

    def make(self, uint64_t key, uint64_t candidate, int difficulty):
        cdef Kind hardest = <Kind>difficulty  # the first four kinds are those of the four difficulties
        cdef bint mended = False
        cdef Ending ending
        with nogil:
            open_stream(&self.stream, PCG, key, candidate)
            clear_solver(&self.window)
            self.deal()
            ending = self.mend(hardest, &mended)
            if ending == OK and mended:
                ending = self.hide_clues(hardest)
        check(ending)
        return mended

    def cells(self):
        cdef const Grid* grid = self.sheet.grid
        cdef bytes cells = PyBytes_FromStringAndSize(NULL, grid.width * grid.height)
        write_cells(&self.sheet.rounds, <uint8_t*>PyBytes_AS_STRING(cells))
        return cells

    cpdef bytes position(self):
        cdef const Grid* grid = self.sheet.grid
        cdef bytes position = PyBytes_FromStringAndSize(NULL, grid.width * grid.height)
        cdef uint8_t* seen = <uint8_t*>PyBytes_AS_STRING(position)
        cdef int cell, spot
        for cell in range(len(position)):
            spot = spot_of(grid, cell % grid.width, cell // grid.width)
            if self.sheet.is_clue[spot]:
                seen[cell] = clue_of(sum_around(grid, self.sheet.rounds.mines, spot))
            else:
                seen[cell] = HIDDEN if is_cell(&self.sheet, spot) else VOID
        return position

    def tally(self):
        cdef bytes position = self.position()
        cdef const uint8_t* seen = position
        cdef Tally tally
        cdef Ending ending
        with nogil:
            ending = start_puzzle(&self.sheet.rounds, seen, self.sheet.has_total)
            ending = ending or add_up(&self.sheet.rounds, NO_PATTERN, &tally)
        check(ending)
        return (tally.difficulty, tally.rating, tally.stalls) if tally.cleared else None

    cdef void shuffle(self, int count, int drawn) noexcept nogil:
        """Draws the first `drawn` of the `count` cells in `spots`."""
        cdef int place, other
        for place in range(drawn):
            other = place + below(&self.stream, count - place)
            self.spots[place], self.spots[other] = self.spots[other], self.spots[place]

    cdef void deal(self) noexcept nogil:
        cdef Sheet* sheet = &self.sheet
        cdef int spot
        memcpy(self.spots, sheet.cells, sheet.cell_count * sizeof(int))
        memset(sheet.rounds.mines, 0, sheet.grid.size)
        self.shuffle(sheet.cell_count, sheet.rounds.total)
        for spot in self.spots[:sheet.rounds.total]:
            sheet.rounds.mines[spot] = 1

    cdef Ending mend(self, Kind hardest, bint* mended) noexcept nogil:
        cdef int spot, mends, stuck = 0
        cdef Ending ending
        for _ in range(<int>MENDING_ROUNDS):
            show_every_clue(&self.sheet)
            ending = spend(&self.budget.meter, CELL_WORK * self.sheet.cell_count)
            ending = ending or self.list_stuck(hardest, &stuck)
            mended[0] = ending == OK and not stuck
            if ending != OK or mended[0]:
                return ending
            mends = 1 + stuck // STUCK_CELLS_PER_MEND
            self.shuffle(stuck, mends)
            for spot in self.spots[:mends]:
                self.make_a_clue_near(spot)
        return OK

    cdef Ending list_stuck(self, Kind hardest, int* count) noexcept nogil:
        """The cells that one clue at a time, or any two, and the simple count leave undecided."""
        cdef Sheet* sheet = &self.sheet
        cdef bint isolated_are_stuck = not total_decides_isolated(sheet)
        cdef int spot
        take_whole_sheet(&self.window)
        cdef Ending ending = load(&self.window, EASIER, hardest)
        count[0] = 0
        for spot in sheet.cells[:sheet.cell_count]:
            self.spots[count[0]] = spot
            count[0] += sheet.rounds.known.verdicts[spot] == UNDECIDED
            count[0] += isolated_are_stuck and is_isolated(sheet, spot)
        empty_window(&self.window)
        return ending

    cdef void make_a_clue_near(self, int stuck) noexcept nogil:
        cdef const Sheet* sheet = &self.sheet
        cdef int choices[<int>MOST_NEIGHBOURS + 1]
        cdef int step, count = not may_show(sheet, stuck)
        choices[0] = stuck
        for step in steps_from(sheet.grid, stuck)[:sheet.grid.degree]:
            if is_cell(sheet, stuck + step) and not may_show(sheet, stuck + step):
                choices[count] = stuck + step
                count += 1
        if count:
            stuck = choices[below(&self.stream, count)]
            self.move_mine_from(stuck)
            self.move_mine_from(twin_of(sheet, stuck))

    cdef void move_mine_from(self, int spot) noexcept nogil:
        """With symmetry, it first looks for a safe cell that can be no clue anyway."""
        cdef Sheet* sheet = &self.sheet
        cdef uint8_t* mines = sheet.rounds.mines
        cdef int draw, target
        for draw in range(TARGET_DRAWS if mines[spot] else 0):
            target = sheet.cells[below(&self.stream, sheet.cell_count)]
            if mines[target] or target == twin_of(sheet, spot):
                continue
            if not (sheet.is_symmetric and 2 * draw < TARGET_DRAWS and may_show(sheet, target)):
                mines[spot], mines[target] = 0, 1
                return

    cdef Ending hide_clues(self, Kind hardest) noexcept nogil:
        """A clue that must stay, stays needed as others go. So one pass leaves none to spare."""
        cdef Sheet* sheet = &self.sheet
        cdef int spot, count = 0
        for spot in sheet.cells[:sheet.cell_count]:
            self.spots[count] = spot
            count += sheet.is_clue[spot] != 0 and spot <= twin_of(sheet, spot)
        self.shuffle(count, count)
        cdef Ending ending = self.hide_each(count, hardest)
        if ending == OK and hardest == LONG_CHAIN and sheet.has_total:
            ending = self.hide_each(count, COUNT)
        return ending

    cdef Ending hide_each(self, int count, Kind hardest) noexcept nogil:
        cdef Sheet* sheet = &self.sheet
        cdef bint solvable
        cdef Ending ending = OK
        cdef int clue
        for clue in self.spots[:count]:
            if sheet.is_clue[clue] and ending == OK:
                self.toggle_with_twin(clue)
                solvable = total_decides_isolated(sheet)
                if solvable:
                    ending = is_solvable_without(&self.window, clue, twin_of(sheet, clue), hardest, &solvable)
                if not solvable:
                    self.toggle_with_twin(clue)
        return ending

    cdef void toggle_with_twin(self, int clue) noexcept nogil:
        toggle_clue(&self.sheet, clue)
        if twin_of(&self.sheet, clue) != clue:
            toggle_clue(&self.sheet, twin_of(&self.sheet, clue))
