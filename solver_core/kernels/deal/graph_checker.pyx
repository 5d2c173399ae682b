"""The `Checker` of any grid. It plays on the state of rate/rounds.pxd, but takes any step that it finds, as
only the end matters. A place is a spot less the origin."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Ending, check, spend
from solver_core.kernels.cells cimport is_clue
from solver_core.kernels.deal.checker cimport ENUMERATION, MINE_COUNT, NO_LOGIC, PAIR, SINGLE, Checker
from solver_core.kernels.exact.engine cimport Deductions, deduce_from_clues
from solver_core.kernels.exact.frontier cimport OPENED, UNDECIDED
from solver_core.kernels.exact.knowledge cimport (
    Knowledge, apply_a_pair, apply_deductions, close_under_single, list_clues,
)
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, list_neighbours, spot_of, steps_from, sum_around
from solver_core.kernels.groups cimport count_groups
from solver_core.kernels.numbers cimport write_numbers
from solver_core.kernels.rate.rounds cimport (
    Rounds, close_rounds, deduce_with_total, is_cleared, lay_cells, open_rounds, open_wave, start_at,
    write_cells,
)

cdef enum:
    # For each neighbour of a cell.
    DECIDING_WORK = 10
    COUNTING_WORK = 3
    PAIR_WORK = 60


@cython.final
@cython.no_gc
cdef class GraphChecker(Checker):
    cdef Rounds rounds
    cdef const Grid* grid
    cdef uint8_t* mines  # by place
    cdef const uint8_t* goal  # by spot. If not NULL, to prove one of these cells counts as clearing the board
    # By cell in reading order, for counting.
    cdef uint8_t* numbers
    cdef uint8_t* marks

    def __cinit__(self):
        self.grid = &self.adjacency.grid
        cdef int cells = self.grid.width * self.grid.height
        self.arena, self.stride = &self.rounds.arena, self.grid.stride
        self.layout_work = cells * self.grid.degree
        self.counting_work = COUNTING_WORK * cells * self.grid.degree
        check(open_rounds(&self.rounds, self.grid, &self.budget.meter))
        self.mines = self.rounds.mines + self.grid.origin
        self.numbers = <uint8_t*>allocate(self.arena, 2 * cells)
        check(OUT_OF_MEMORY if self.numbers == NULL else OK)
        self.marks = self.numbers + cells

    def __dealloc__(self):
        close_rounds(&self.rounds)

    cdef void lay(self, const uint16_t* places, int count) noexcept nogil:
        cdef int place
        memset(self.rounds.mines, 0, self.grid.size)
        for place in places[:count]:
            self.mines[place] = 1
        self.rounds.total = count

    cdef void read(self, const uint8_t* cells) noexcept nogil:
        lay_cells(&self.rounds, cells)

    cdef void write(self, uint8_t* cells) noexcept nogil:
        write_cells(&self.rounds, cells)

    cdef bint is_mine(self, int place) noexcept nogil:
        return self.mines[place]

    cdef void flip(self, int place) noexcept nogil:
        self.rounds.total += -1 if self.mines[place] else 1
        self.mines[place] ^= 1

    cdef bint has_sealed_guess(self, int click) noexcept nogil:
        cdef int spot
        for spot in range(self.grid.size):
            if self.rounds.mines[spot] and has_safe_twin(&self.rounds, spot, self.grid.origin + click):
                return True
        return False

    cdef Ending play_from(self, int click, int most, int* logic) noexcept nogil:
        cdef Knowledge* known = &self.rounds.known
        cdef Ending ending = spend(self.arena.meter, self.grid.size // 4)
        cdef int undecided, needed = SINGLE
        cdef bint goes_on = True
        start_at(&self.rounds, self.grid.origin + click)
        logic[0] = NO_LOGIC
        while ending == OK and goes_on:
            undecided = known.undecided_cells
            if self.play_singles() or is_cleared(&self.rounds):
                logic[0], goes_on = needed, False
            elif most >= PAIR and apply_a_pair(known):
                needed = max(needed, <int>PAIR)
            elif most >= ENUMERATION:
                needed = max(needed, <int>ENUMERATION)
                ending = self.ask_engine(False)
                if ending == OK and not known.proved_safe.count and most == MINE_COUNT:
                    needed = MINE_COUNT
                    ending = self.ask_engine(True)
                goes_on = known.proved_safe.count
            else:
                goes_on = False
            ending = ending or spend(
                self.arena.meter,
                self.grid.degree * (PAIR_WORK + DECIDING_WORK * (undecided - known.undecided_cells)),
            )
        return ending

    cdef bint play_singles(self) noexcept nogil:
        """Returns whether it reached the goal."""
        cdef Knowledge* known = &self.rounds.known
        cdef int spot
        close_under_single(known)
        while known.proved_safe.count:
            for spot in known.proved_safe.spots[:known.proved_safe.count if self.goal != NULL else 0]:
                if self.goal[spot]:
                    return True
            open_wave(&self.rounds)
            close_under_single(known)
        return False

    cdef Ending ask_engine(self, bint with_total) noexcept nogil:
        cdef Knowledge* known = &self.rounds.known
        cdef Deductions found
        cdef Ending ending
        list_clues(known)
        if with_total:
            ending = deduce_with_total(&self.rounds, &found)
        else:
            ending = deduce_from_clues(&self.rounds.engine, known.clues, known.clue_count, &found)
        if ending == OK:
            apply_deductions(known, &found)
        return ending or spend(self.arena.meter, self.grid.size // 2)

    cdef bint is_undecided(self, int place) noexcept nogil:
        return self.rounds.known.verdicts[self.grid.origin + place] == UNDECIDED

    cdef bint has_found_every_mine(self) noexcept nogil:
        return self.rounds.known.known_mines == self.rounds.total

    cdef Ending find_starts(self, uint8_t* marks) noexcept nogil:
        """A start opens all that the cells which it opens would. So it is fair as soon as it opens a fair
        one, and if it is not, neither is any cell that it opens."""
        cdef const Grid* grid = self.grid
        cdef uint8_t* fair = <uint8_t*>allocate_zeroed(self.arena, 2 * grid.size)
        cdef uint8_t* unfair = fair + grid.size
        cdef int cell, spot, logic
        cdef Ending ending = OUT_OF_MEMORY if fair == NULL else OK
        self.goal = fair
        for cell in range(grid.width * grid.height):
            spot = spot_of(grid, cell % grid.width, cell // grid.width)
            marks[cell] = 0
            if ending != OK or unfair[spot] or not self.may_start(spot):
                continue
            logic = SINGLE
            if sum_around(grid, self.rounds.mines, spot) or not sum_around(grid, fair, spot):
                ending = self.play_from(spot - grid.origin, MINE_COUNT, &logic)
            marks[cell] = fair[spot] = logic != NO_LOGIC
            if not fair[spot]:
                mark_opened(self.rounds.known.verdicts, unfair, grid.size)
        self.goal = NULL
        return ending

    cdef bint may_start(self, int spot) noexcept nogil:
        """One number proves another cell safe only if it is 0 or counts every mine."""
        cdef const Rounds* rounds = &self.rounds
        if not is_safe(rounds, spot):
            return False
        cdef int number = sum_around(self.grid, rounds.mines, spot)
        return number == 0 or number == rounds.total or rounds.unopened.undecided_cells == rounds.total + 1

    cdef int count_3bv(self, int* openings) noexcept nogil:
        """Leaves `marks` on the safe cells that are in no opening."""
        cdef int found[<int>MOST_NEIGHBOURS]
        cdef int cell, near, lone = 0, cells = self.grid.width * self.grid.height
        cdef uint8_t* numbers = self.numbers
        cdef uint8_t* marks = self.marks
        self.write(marks)
        write_numbers(self.grid, marks, numbers)
        for cell in range(cells):
            marks[cell] = numbers[cell] == 0
        openings[0] = count_groups(self.grid, marks, self.rounds.deduced)
        for cell in range(cells):
            marks[cell] = is_clue(numbers[cell]) & (numbers[cell] != 0)
        for cell in range(cells):
            for near in found[:0 if numbers[cell] else list_neighbours(self.grid, cell, found)]:
                marks[near] = 0
        for cell in range(cells):
            lone += marks[cell]
        return openings[0] + lone

    cdef int count_islands(self) noexcept nogil:
        return count_groups(self.grid, self.marks, self.rounds.deduced)


cdef void mark_opened(const uint8_t* verdicts, uint8_t* marks, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t spot
    for spot in range(size):
        marks[spot] |= verdicts[spot] == <uint8_t>OPENED


cdef inline bint is_safe(const Rounds* rounds, int spot) noexcept nogil:
    return (rounds.unopened.verdicts[spot] == UNDECIDED) & (not rounds.mines[spot])


cdef bint has_safe_twin(Rounds* rounds, int mine, int click) noexcept nogil:
    """Whether a safe cell has the same safe neighbours as the mine. If the two changed places, no other
    number would change, so only a first click can open that cell."""
    cdef const Grid* grid = &rounds.known.grid
    cdef int step, witness = 0, count = 0
    cdef bint found = False
    for step in steps_from(grid, mine)[:grid.degree]:
        rounds.listed[mine + step] = is_safe(rounds, mine + step)
        count += rounds.listed[mine + step]
        witness = mine + step if rounds.listed[mine + step] else witness
    if count:
        # The twin is this safe neighbour of the mine, or else must touch it too.
        found = witness != click and has_listed_neighbours(rounds, witness, count)
        for step in steps_from(grid, witness)[:grid.degree]:
            if not found and witness + step != click and is_safe(rounds, witness + step):
                found = has_listed_neighbours(rounds, witness + step, count)
    for step in steps_from(grid, mine)[:grid.degree]:
        rounds.listed[mine + step] = False
    return found


cdef inline bint has_listed_neighbours(const Rounds* rounds, int spot, int listed) noexcept nogil:
    """Whether its safe neighbours are just the `listed` cells, less itself."""
    cdef int step, unlisted = 0
    for step in steps_from(&rounds.known.grid, spot)[:rounds.known.grid.degree]:
        listed -= rounds.listed[spot + step]
        unlisted |= is_safe(rounds, spot + step) & (not rounds.listed[spot + step])
    return listed == rounds.listed[spot] and not unlisted
