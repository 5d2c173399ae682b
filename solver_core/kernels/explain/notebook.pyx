cimport cython
from libc.stdint cimport int64_t, uint8_t

from solver_core.kernels.arena cimport Arena, close_arena, open_arena
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.exact.engine cimport (
    Deductions,
    close_engine,
    deduce_from_clues,
    deduce_from_total,
    list_totals,
    load_clues,
)
from solver_core.kernels.exact.frontier cimport MINE, UNDECIDED
from solver_core.kernels.explain.rules cimport (
    CONFLICT,
    NOTHING,
    Finding,
    Outcome,
    find_easiest,
    find_plain_conflict,
)
from solver_core.kernels.explain.sheet cimport (
    MARGIN,
    gather_changed_component,
    gather_nearest,
    settle,
    touches_clue,
)
from solver_core.kernels.explain.trial cimport (
    WORK_PER_LOOK,
    Trial,
    choose_clue,
    clear_trial,
    find_layout,
    open_trial,
    pack_chosen,
    pack_clues,
)
from solver_core.kernels.explain.view cimport (
    HIDDEN,
    View,
    decide_cell,
    index_of,
    lay_mines,
    open_cell,
    open_view,
)

from solver_core.kernels.explain.clue import Clue


cdef enum:
    WORK_PER_CELL = 25
    WORK_PER_DECISION = 60
    WORK_PER_OBJECT = 100


@cython.no_gc_clear  # closing the arenas credits the budget, so it must outlive them
cdef class Notebook:
    cdef readonly Budget budget
    cdef Arena arena
    cdef View view
    cdef Trial trial
    cdef int width, height, layout_mines

    def __cinit__(self, position, bint trust_flags, Budget budget not None, layout=None):
        cdef bytes cells = position.cells, mines
        cdef const uint8_t* first_cell = cells
        cdef Ending ending = OUT_OF_MEMORY
        self.budget, self.width, self.height = budget, position.width, position.height
        open_arena(&self.arena, &budget.meter)
        self.charge(WORK_PER_CELL * len(cells))
        with nogil:
            if open_view(&self.view, &self.arena, self.width, self.height, first_cell, trust_flags):
                ending = open_trial(&self.trial, &self.arena, self.width, self.height, self.view.size)
        check(ending)
        if layout is not None:
            if (layout.width, layout.height) != (self.width, self.height):
                raise ValueError("The layout and the position differ in size.")
            mines, self.layout_mines = layout.cells, layout.mines
            check(OK if lay_mines(&self.view, &self.arena, self.width, self.height, mines) else OUT_OF_MEMORY)

    def __dealloc__(self):
        close_engine(&self.trial.engine)
        close_arena(&self.arena)

    @property
    def undecided_cells(self):
        return self.view.undecided_cells

    @property
    def known_mines(self):
        return self.view.known_mines

    @property
    def cleared(self):
        cdef int unopened = self.view.undecided_cells + self.view.known_mines
        return self.view.layout != NULL and unopened == self.layout_mines

    def is_undecided(self, cell):
        return self.view.cells[self.index(cell)] == HIDDEN

    def read(self, clue):
        return self.clue_at(self.index(clue))

    def decide(self, safe_cells, mine_cells):
        cdef int index, before = self.view.undecided_cells
        cdef bint is_mine
        for is_mine, cells in enumerate((safe_cells, mine_cells)):
            for cell in cells:
                index = self.index(cell)
                if self.view.cells[index] == HIDDEN:
                    decide_cell(&self.view, index, is_mine)
                    if self.view.layout != NULL and not is_mine:
                        open_cell(&self.view, index)
        self.charge(WORK_PER_DECISION * (before - self.view.undecided_cells))

    def find_easiest(self):
        cdef Finding finding
        finding.looks = 0
        cdef Outcome outcome = find_easiest(&self.view.sheet, &finding)
        self.charge(WORK_PER_LOOK * finding.looks)
        check(INCONSISTENT if outcome == CONFLICT else OK)
        return [self.clue_at(finding.clues[i]) for i in range(0 if outcome == NOTHING else finding.count)]

    def live_clues(self):
        cdef int index, count = 0
        for index in range(self.view.size):
            self.view.spare[count] = index
            count += self.view.sheet.undecided[index] != 0
        self.charge(self.view.size)
        return self.cells_at(self.view.spare, count)

    def nearest(self, cell, int limit):
        cdef int count = gather_nearest(&self.view.sheet, self.index(cell), limit, self.view.spare)
        return self.cells_at(self.view.spare, count)

    def fits(self, clues, cell=None, bint is_mine=False):
        self.choose(clues, cell, is_mine)
        return self.find_suspect_among_chosen() is None

    def totals(self, clues, cell, bint is_mine):
        cdef Ending ending
        cdef uint8_t* possible = <uint8_t*>self.view.spare
        self.choose(clues, cell, is_mine)
        check(pack_chosen(&self.trial))
        with nogil:
            ending = load_clues(&self.trial.engine, self.trial.packed, self.trial.packed_count)
            if ending == OK:
                ending = list_totals(&self.trial.engine, possible)
        check(ending)
        cdef int mines, cells = self.trial.engine.weighing.frontier_cells
        return [mines for mines in range(cells + 1) if possible[mines]], cells

    def deduce_in_changed_component(self):
        cdef Deductions found
        cdef Ending ending = OK
        cdef int count = 1
        found.safe_count = found.mine_count = 0
        with nogil:
            while ending == OK and count and not found.safe_count + found.mine_count:
                count = gather_changed_component(&self.view.sheet, self.view.size, self.view.spare)
                if count > 2:
                    pack_clues(&self.trial, &self.view.sheet, self.view.spare, count)
                    ending = deduce_from_clues(&self.trial.engine, self.trial.packed, count, &found)
        check(ending)
        return self.verdicts_of(&found)

    def deduce_from_total(self, clues, int mines_left):
        cdef Deductions found
        cdef Ending ending
        cdef int index, cells = self.view.undecided_cells
        self.choose(clues, None, False)
        check(pack_chosen(&self.trial))
        with nogil:
            ending = deduce_from_total(
                &self.trial.engine, self.trial.packed, self.trial.packed_count, cells, mines_left, &found
            )
        check(ending)
        interior = {}
        if found.interior != UNDECIDED:
            self.charge(self.view.size + WORK_PER_OBJECT * cells)
            for index in range(self.view.size):
                if self.view.cells[index] == HIDDEN and not touches_clue(&self.trial.sheet, index):
                    interior[self.cell_at(index)] = found.interior == MINE
        return interior | self.verdicts_of(&found)

    def find_plain_conflict(self):
        cdef Finding finding
        cdef bint found
        finding.looks = 0
        with nogil:
            found = find_plain_conflict(&self.view.sheet, self.view.size, &finding)
        self.charge(self.view.size + WORK_PER_LOOK * finding.looks)
        return self.cells_at(finding.clues, finding.count if found else 0)

    def find_suspect(self):
        cdef int index
        clear_trial(&self.trial)
        for index in range(self.view.size):
            choose_clue(&self.trial, &self.view.sheet, index)
        return self.find_suspect_among_chosen()

    cdef find_suspect_among_chosen(self):
        cdef Ending ending
        cdef int suspect = 0
        with nogil:
            ending = find_layout(&self.trial, self.view.size, self.view.spare, &suspect)
        if ending == INCONSISTENT:
            return self.cell_at(suspect)
        check(ending)

    cdef int choose(self, clues, cell, bint is_mine) except -1:
        clear_trial(&self.trial)
        for clue in clues:
            choose_clue(&self.trial, &self.view.sheet, self.index(clue))
        if cell is not None:
            settle(&self.trial.sheet, self.index(cell), is_mine)
        return 0

    cdef int charge(self, int64_t work) except -1:
        return check(spend(&self.budget.meter, work))

    cdef int index(self, cell) except -1:
        cdef int x, y
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"{cell} is off the board.")
        return index_of(&self.view, x, y)

    cdef tuple cell_at(self, int index):
        return index % self.view.sheet.stride - MARGIN, index // self.view.sheet.stride - MARGIN

    cdef list cells_at(self, const int* indices, int count):
        self.charge(WORK_PER_OBJECT * count)
        return [self.cell_at(indices[i]) for i in range(count)]

    cdef clue_at(self, int index):
        cdef int i, undecided = self.view.sheet.undecided[index]
        cells = [self.cell_at(index + self.view.sheet.around[i]) for i in range(8) if undecided >> i & 1]
        return Clue(self.cell_at(index), self.view.cells[index], self.view.sheet.need[index], tuple(cells))

    cdef dict verdicts_of(self, const Deductions* found):
        """In reading order, so that no step depends on the order in which the engine works."""
        cdef int i, cell
        self.charge(3 * WORK_PER_OBJECT * (found.safe_count + found.mine_count))
        verdicts = [(found.safe_cells[i], False) for i in range(found.safe_count)]
        verdicts += [(found.mine_cells[i], True) for i in range(found.mine_count)]
        return {(cell % self.width, cell // self.width): is_mine for cell, is_mine in sorted(verdicts)}
