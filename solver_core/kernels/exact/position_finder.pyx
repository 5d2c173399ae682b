# Plays games in rounds until it reaches a position that is wanted for a data set. Its moves depend only on
# what the player sees. docs/specification.md defines the rule, which is frozen.
#
# A round opens all that `single` proves safe in the position; if that is nothing, all that is safe at all.
# The mines that the exact engine finds are forgotten afterwards. Remembered, they would let `single` prove
# cells that it cannot prove from the position alone.

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from solver_core.kernels.arena cimport allocate
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Budget, Ending, check, spend
from solver_core.kernels.cells cimport MINE, number_in
from solver_core.kernels.exact.analysis cimport Analysis
from solver_core.kernels.exact.engine cimport forget_components
from solver_core.kernels.exact.frontier cimport SAFE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport (
    Knowledge,
    close_under_single,
    decide,
    decide_neighbours,
    open_cell,
    read_position,
)
from solver_core.kernels.grid cimport cell_at, checked_spot
from solver_core.kernels.rate.position_rater cimport NO_DIFFICULTY, PositionRater
from solver_core.kernels.rate.tally cimport EASY


cdef enum Keep:  # the order of sampling.Keep
    ANY
    HARD
    SOLVABLE
    GUESS


cdef enum:
    WORK_PER_OPENED_CELL = 50
    WORK_PER_READ_CELL = 5


# Chances that are equal may differ in their last bits, and a better kernel may change those.
cdef double TIE = 1e-9


cdef class PositionFinder:
    cdef Analysis analysis
    cdef Knowledge* known
    cdef bytes unopened
    cdef bytes layout  # keeps `numbers` alive
    cdef const uint8_t* numbers
    cdef uint8_t* seen
    cdef double* probabilities
    cdef int size, mines, safe_cells, opened, min_opened
    cdef Keep keep
    cdef int difficulty  # the rank that is wanted, or NO_DIFFICULTY if any position will do
    cdef PositionRater rater  # None unless a rank is wanted
    cdef int to_pass  # positions of that kind, before the one that is wanted
    cdef bint has_counted  # since the position was last read
    cdef readonly bint found, over

    def __cinit__(self, unopened, int mines, Budget budget not None, int min_opened=1, difficulty=None):
        self.analysis = Analysis(unopened, False, budget)
        self.known = &self.analysis.known
        self.unopened = unopened.cells
        self.size = len(self.unopened)
        self.safe_cells = self.analysis.hidden - mines
        self.mines = mines
        self.min_opened = min_opened
        self.difficulty = NO_DIFFICULTY if difficulty is None else difficulty
        self.rater = None if difficulty is None else PositionRater(unopened.topology, budget)
        self.over = True
        self.seen = <uint8_t*>allocate(&self.analysis.engine.lasting, self.size)
        self.probabilities = <double*>allocate(&self.analysis.engine.lasting, self.size * sizeof(double))
        check(OUT_OF_MEMORY if self.seen == NULL or self.probabilities == NULL else OK)
        memcpy(self.seen, <const char*>self.unopened, self.size)

    cdef inline int index_of(self, int spot) noexcept nogil:
        cdef int x, y
        x, y = cell_at(&self.known.grid, spot)
        return y * self.known.grid.width + x

    cdef Ending open_round(self) noexcept nogil:
        """Opens the cells that are proved safe. A zero adds its neighbours to them."""
        cdef Knowledge* known = self.known
        cdef int done = 0, spot, index, work
        while done < known.proved_safe.count:
            spot = known.proved_safe.spots[done]
            done += 1
            index = self.index_of(spot)
            self.seen[index] = self.numbers[index]
            open_cell(known, spot, number_in(self.numbers[index]))
            if self.numbers[index] == 0:
                decide_neighbours(known, spot, known.undecided[spot], SAFE)
        known.proved_safe.count = 0
        self.opened += done
        work = WORK_PER_OPENED_CELL * done
        if self.has_counted:
            read_position(known, self.seen, False)
            self.has_counted = False
            work += WORK_PER_READ_CELL * self.size
        return spend(&self.analysis.budget.meter, work)

    cdef inline bint is_wanted(self, Keep kind, int difficulty) noexcept nogil:
        """Counts the position, which is known by now to be of this kind and difficulty."""
        self.to_pass -= kind == self.keep and difficulty == self.difficulty and self.opened >= self.min_opened
        self.found = self.to_pass < 0
        return self.found

    cdef Ending play_rounds(self) noexcept nogil:
        cdef Ending ending
        cdef int difficulty = NO_DIFFICULTY
        while True:
            ending = self.open_round()
            self.over = self.opened == self.safe_cells
            if ending != OK or self.over or self.is_wanted(ANY, NO_DIFFICULTY):
                return ending
            close_under_single(self.known)
            if self.known.proved_safe.count:
                if self.is_wanted(ANY, EASY):
                    return OK
                continue
            if self.is_wanted(HARD, NO_DIFFICULTY):
                return OK
            ending = self.analysis.weigh(self.mines, 0, self.probabilities)
            self.has_counted = True
            if ending != OK or not self.known.proved_safe.count:
                self.is_wanted(GUESS, NO_DIFFICULTY)
                return ending
            if self.is_wanted(SOLVABLE, NO_DIFFICULTY):
                return OK
            if self.difficulty != NO_DIFFICULTY:
                ending = self.rater.rate(self.seen, self.numbers, &difficulty)
                if ending != OK or self.is_wanted(self.keep, difficulty):
                    return ending

    def start(self, bytes numbers not None, int keep, int to_pass):
        if len(numbers) != self.size or numbers.count(MINE) != self.mines:
            raise ValueError("The layout is not of this size.")
        self.layout = numbers
        self.numbers = numbers
        memcpy(self.seen, <const char*>self.unopened, self.size)
        read_position(self.known, NULL, False)
        forget_components(&self.analysis.engine)  # or they would pile up, game after game
        self.keep = <Keep>keep
        self.to_pass = to_pass
        self.opened = 0
        self.has_counted = self.found = self.over = False

    def play_from(self, cell):
        cdef int x, y
        cdef Ending ending
        x, y = cell
        if self.over or self.found:
            raise ValueError("The search has ended.")
        cdef int spot = checked_spot(&self.known.grid, x, y)
        if self.known.verdicts[spot] != UNDECIDED:
            raise ValueError(f"{x},{y} is no guess.")
        if self.numbers[y * self.known.grid.width + x] == MINE:
            self.over = True
            return
        decide(self.known, spot, SAFE)
        with nogil:
            ending = self.play_rounds()
        check(ending)

    def safest_cell(self):
        cdef double least = 1
        cdef int index
        if not self.has_counted:
            raise ValueError("No guess is needed.")
        for index in range(self.size):
            if self.probabilities[index] < least:  # An opened cell has NaN.
                least = self.probabilities[index]
        for index in range(self.size):
            if self.probabilities[index] <= least + TIE:
                return index % self.known.grid.width, index // self.known.grid.width

    def position(self):
        return PyBytes_FromStringAndSize(<char*>self.seen, self.size)
