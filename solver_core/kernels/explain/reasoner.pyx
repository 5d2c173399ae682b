# The state of one explanation, with the searches that Python builds its steps from. See reasoner.pyi.

cimport cython
from libc.stdint cimport int64_t, uint8_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.arena cimport Arena, allocate, close_arena, open_arena
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.cells cimport number_in
from solver_core.kernels.clues cimport CONFLICT, NOTHING, Outcome
from solver_core.kernels.exact.engine cimport (
    Deductions,
    close_engine,
    deduce_from_clues,
    deduce_from_total,
    list_totals,
    load_clues,
)
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED, Verdict
from solver_core.kernels.exact.knowledge cimport (
    Knowledge,
    count_neighbours,
    decide,
    list_some_clues,
    open_cell,
    pop,
    read_position,
    touches_clue,
)
from solver_core.kernels.explain.searches cimport Finding, find_easiest, find_plain_conflict
from solver_core.kernels.explain.tracker cimport (
    EVERY_SEARCH,
    ON_ANY_GRID,
    Tracker,
    enlist_changed,
    gather_changed_component,
    gather_nearest,
    open_tracker,
)
from solver_core.kernels.explain.trial cimport (
    WORK_PER_LOOK,
    Trial,
    choose_clue,
    clear_trial,
    find_layout,
    list_chosen,
    open_trial,
    suppose,
)
from solver_core.kernels.grid cimport Grid, cell_at, checked_spot, is_square, steps_from

from solver_core.kernels.explain.clue import Clue


cdef enum:
    WORK_PER_CELL = 25
    WORK_PER_DECISION = 60
    WORK_PER_OBJECT = 100


@cython.final
@cython.no_gc_clear  # closing the arenas credits the budget, so it must outlive them
cdef class Reasoner:
    cdef readonly Budget budget
    cdef Adjacency adjacency
    cdef Arena arena
    cdef Tracker tracker
    cdef Knowledge* known  # the tracker's
    cdef Trial trial
    cdef int* spare  # room for every spot
    cdef bytes numbers  # the layout's, or None for a position
    cdef int layout_mines

    def __cinit__(self, position, bint trust_flags, Budget budget not None, layout=None):
        cdef bytes cells = position.cells
        cdef const uint8_t* first_cell = cells
        self.adjacency = position.topology.adjacency
        cdef const Grid* grid = &self.adjacency.grid
        self.budget, self.known = budget, &self.tracker.known
        open_arena(&self.arena, &budget.meter)
        self.charge(WORK_PER_CELL * len(cells))
        cdef int searches = EVERY_SEARCH if is_square(grid) else ON_ANY_GRID
        check(open_tracker(&self.tracker, &self.arena, grid, searches))
        check(open_trial(&self.trial, &self.arena, grid))
        self.spare = <int*>allocate(&self.arena, self.known.grid.size * sizeof(int))
        check(OUT_OF_MEMORY if self.spare == NULL else OK)
        with nogil:
            read_position(self.known, first_cell, trust_flags)
            enlist_changed(&self.tracker)
        if layout is not None:
            if layout.topology != position.topology:
                raise ValueError("The layout and the position differ in topology.")
            self.numbers, self.layout_mines = layout.numbers, layout.mines

    def __dealloc__(self):
        close_engine(&self.trial.engine)
        close_arena(&self.arena)

    @property
    def is_square(self):
        return is_square(&self.known.grid)

    @property
    def undecided_cells(self):
        return self.known.undecided_cells

    @property
    def known_mines(self):
        return self.known.known_mines

    @property
    def cleared(self):
        cdef int unopened = self.known.undecided_cells + self.known.known_mines
        return self.numbers is not None and unopened == self.layout_mines

    def is_undecided(self, cell):
        return self.known.verdicts[self.spot(cell)] == UNDECIDED

    def read(self, clue):
        return self.clue_at(self.spot(clue))

    def decide(self, safe_cells, mine_cells):
        cdef int before = self.known.undecided_cells
        for cell in safe_cells:
            self.settle(self.spot(cell), SAFE)
            if self.numbers is not None:
                self.open_safe_cells()
        for cell in mine_cells:
            self.settle(self.spot(cell), MINE)
        self.charge(WORK_PER_DECISION * (before - self.known.undecided_cells))

    def find_easiest(self):
        cdef Finding finding
        finding.looks = 0
        cdef Outcome outcome = find_easiest(&self.tracker, &finding)
        self.charge(WORK_PER_LOOK * finding.looks)
        check(INCONSISTENT if outcome == CONFLICT else OK)
        return [self.clue_at(finding.clues[i]) for i in range(0 if outcome == NOTHING else finding.count)]

    def live_clues(self):
        cdef int spot, count = 0
        for spot in range(self.known.grid.size):
            self.spare[count] = spot
            count += self.known.undecided[spot] != 0
        self.charge(self.known.grid.size)
        return self.cells_at(self.spare, count)

    def nearest(self, cell, int limit):
        cdef int count = gather_nearest(&self.tracker, self.spot(cell), limit, self.spare)
        return self.cells_at(self.spare, count)

    def fits(self, clues, cell=None, bint is_mine=False):
        self.choose(clues, cell, is_mine)
        return self.find_suspect_among_chosen() is None

    def totals(self, clues, cell, bint is_mine):
        cdef Ending ending
        cdef Knowledge* chosen = &self.trial.tracker.known
        cdef uint8_t* possible = <uint8_t*>self.spare
        self.choose(clues, cell, is_mine)
        check(list_chosen(&self.trial))
        with nogil:
            ending = load_clues(&self.trial.engine, chosen.clues, chosen.clue_count)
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
                count = gather_changed_component(&self.tracker, self.spare)
                if count > 2:
                    list_some_clues(self.known, self.spare, count)
                    ending = deduce_from_clues(&self.trial.engine, self.known.clues, count, &found)
        check(ending)
        return self.verdicts_of(&found)

    def deduce_from_total(self, clues, int mines_left):
        cdef Deductions found
        cdef Ending ending
        cdef Knowledge* chosen = &self.trial.tracker.known
        cdef int spot, cells = self.known.undecided_cells
        self.choose(clues, None, False)
        check(list_chosen(&self.trial))
        with nogil:
            ending = deduce_from_total(
                &self.trial.engine, chosen.clues, chosen.clue_count, cells, mines_left, &found
            )
        check(ending)
        interior = {}
        if found.interior != UNDECIDED:
            self.charge(self.known.grid.size + WORK_PER_OBJECT * cells)
            for spot in range(self.known.grid.size):
                if self.known.verdicts[spot] == UNDECIDED and not touches_clue(chosen, spot):
                    interior[cell_at(&self.known.grid, spot)] = found.interior == MINE
        return interior | self.verdicts_of(&found)

    def find_plain_conflict(self):
        cdef Finding finding
        cdef bint found
        finding.looks = 0
        with nogil:
            found = find_plain_conflict(self.known, &finding)
        self.charge(self.known.grid.size + WORK_PER_LOOK * finding.looks)
        return self.cells_at(finding.clues, finding.count if found else 0)

    def find_suspect(self):
        cdef int spot
        clear_trial(&self.trial)
        for spot in range(self.known.grid.size):
            choose_clue(&self.trial, self.known, spot)
        return self.find_suspect_among_chosen()

    cdef inline void settle(self, int spot, Verdict verdict) noexcept:
        if self.known.verdicts[spot] == UNDECIDED:
            decide(self.known, spot, verdict)
            enlist_changed(&self.tracker)

    cdef void open_safe_cells(self) noexcept:
        """Shows their numbers. A zero decides its neighbours, so that they are opened in turn."""
        cdef const uint8_t* numbers = self.numbers
        cdef int spot, x, y, number, step
        while self.known.proved_safe.count:
            spot = pop(&self.known.proved_safe)
            x, y = cell_at(&self.known.grid, spot)
            number = number_in(numbers[y * self.known.grid.width + x])
            if number == 0:
                for step in steps_from(&self.known.grid, spot)[:self.known.grid.degree]:
                    self.settle(spot + step, SAFE)
            open_cell(self.known, spot, number)
            enlist_changed(&self.tracker)

    cdef find_suspect_among_chosen(self):
        cdef Ending ending
        cdef int suspect = 0
        with nogil:
            ending = find_layout(&self.trial, self.spare, &suspect)
        if ending == INCONSISTENT:
            return cell_at(&self.known.grid, suspect)
        check(ending)

    cdef int choose(self, clues, cell, bint is_mine) except -1:
        clear_trial(&self.trial)
        for clue in clues:
            choose_clue(&self.trial, self.known, self.spot(clue))
        if cell is not None:
            suppose(&self.trial, self.spot(cell), is_mine)
        return 0

    cdef int charge(self, int64_t work) except -1:
        return check(spend(&self.budget.meter, work))

    cdef int spot(self, cell) except -1:
        x, y = cell
        return checked_spot(&self.known.grid, x, y)

    cdef list cells_at(self, const int* spots, int count):
        self.charge(WORK_PER_OBJECT * count)
        return [cell_at(&self.known.grid, spots[i]) for i in range(count)]

    cdef clue_at(self, int spot):
        cdef int i, undecided = self.known.undecided[spot], need = self.known.needs[spot]
        cdef int number = need + count_neighbours(self.known, spot, MINE)
        cdef const Grid* grid = &self.known.grid
        cdef const int* steps = steps_from(grid, spot)
        cells = [cell_at(grid, spot + steps[i]) for i in range(grid.degree) if undecided >> i & 1]
        return Clue(cell_at(grid, spot), number, need, tuple(cells))

    cdef dict verdicts_of(self, const Deductions* found):
        """In reading order, so that no step depends on the order in which the engine works."""
        cdef int i, cell
        self.charge(3 * WORK_PER_OBJECT * (found.safe_count + found.mine_count))
        verdicts = [(found.safe_cells[i], False) for i in range(found.safe_count)]
        verdicts += [(found.mine_cells[i], True) for i in range(found.mine_count)]
        cdef const Grid* grid = &self.known.grid
        return {cell_at(grid, grid.origin + cell): is_mine for cell, is_mine in sorted(verdicts)}
