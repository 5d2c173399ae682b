cimport cython

from solver_core.kernels.budget cimport OK, check
from solver_core.kernels.cells cimport MINE
from solver_core.kernels.exact.knowledge cimport close_under_single
from solver_core.kernels.grid cimport Grid, spot_of
from solver_core.kernels.rate.rounds cimport CLEARED, close_rounds, next_stall, open_rounds, start_puzzle
from solver_core.kernels.rate.tally cimport EASY, FIENDISH


cdef void lay_numbers(Rounds* rounds, const uint8_t* numbers) noexcept nogil:
    cdef const Grid* grid = &rounds.known.grid
    cdef uint8_t* row
    cdef Py_ssize_t x, y, width = grid.width
    cdef int total = 0
    for y in range(grid.height):
        row = rounds.mines + spot_of(grid, 0, y)
        for x in range(width):
            row[x] = numbers[y * width + x] == MINE
            total += row[x]
    rounds.total = total


cdef bint stall_proves_safe_cell(const Rounds* rounds) noexcept nogil:
    cdef int spot
    for spot in rounds.deduced[rounds.deduced_count - rounds.proved:rounds.deduced_count]:
        if not rounds.mines[spot]:
            return True
    return False


@cython.no_gc  # the budget must outlive the arenas that it meters
cdef class PositionRater:
    def __cinit__(self, topology, Budget budget not None):
        self.budget, self.adjacency = budget, topology.adjacency
        check(open_rounds(&self.rounds, &self.adjacency.grid, &budget.meter))

    def __dealloc__(self):
        close_rounds(&self.rounds)

    cdef Ending rate(self, const uint8_t* position, const uint8_t* numbers, int* rank) noexcept nogil:
        cdef Rounds* rounds = &self.rounds
        lay_numbers(rounds, numbers)
        cdef Ending ending = start_puzzle(rounds, position, True)
        close_under_single(&rounds.known)
        rank[0] = EASY
        while ending == OK and not rounds.known.proved_safe.count:
            ending = next_stall(rounds)
            if ending != OK or rounds.known.proved_safe.count:
                break  # The mines of the stall before were enough for one clue, so this one is not needed.
            rank[0] = max(rank[0], min(<int>rounds.kind, <int>FIENDISH))
            if rounds.kind >= CLEARED:
                rank[0] = NO_DIFFICULTY
                break
            if stall_proves_safe_cell(rounds):
                break
        return ending

    def rank(self, bytes position not None, bytes numbers not None):
        cdef const uint8_t* seen = position
        cdef const uint8_t* hidden = numbers
        cdef int rank
        cdef Ending ending
        if not len(position) == len(numbers) == self.adjacency.grid.width * self.adjacency.grid.height:
            raise ValueError("The cells do not fill the board.")
        with nogil:
            ending = self.rate(seen, hidden, &rank)
        check(ending)
        return None if rank == NO_DIFFICULTY else rank
