"""Questions about how hard a given layout is."""

cimport cython
from libc.stdint cimport uint8_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.budget cimport OK, Budget, Ending, check
from solver_core.kernels.exact.knowledge cimport verdict_bytes
from solver_core.kernels.grid cimport cell_at
from solver_core.kernels.rate.lessons cimport NO_PATTERN, Pattern, is_only_way
from solver_core.kernels.rate.rounds cimport (
    CLEARED, Rounds, close_rounds, next_stall, open_rounds, start_rounds,
)
from solver_core.kernels.rate.tally cimport FIENDISH, Tally, take_tally, top_of

TOP_RATINGS = tuple([top_of(difficulty) for difficulty in range(FIENDISH + 1)])


@cython.final
@cython.no_gc  # the budget must outlive the arenas that it meters
cdef class Rater:
    cdef Budget budget
    cdef Adjacency adjacency
    cdef Rounds rounds
    cdef bytes cells
    cdef int x, y

    def __cinit__(self, layout, first_click, Budget budget not None):
        self.budget, self.cells, self.adjacency = budget, layout.cells, layout.topology.adjacency
        self.x, self.y = first_click
        if layout[first_click] or (layout.voids and layout.voids[layout.index(first_click)]):
            raise ValueError("the click is not on a safe cell")
        check(open_rounds(&self.rounds, &self.adjacency.grid, &budget.meter))

    def __dealloc__(self):
        close_rounds(&self.rounds)

    def tally(self):
        cdef const uint8_t* cells = self.cells
        cdef Tally tally
        cdef Ending ending
        with nogil:
            ending = take_tally(&self.rounds, cells, self.x, self.y, NO_PATTERN, &tally)
        check(ending)
        return (tally.difficulty, tally.rating, tally.stalls) if tally.cleared else None

    def stop_at_lesson(self, Pattern pattern):
        cdef const uint8_t* cells = self.cells
        cdef bint found = False
        cdef Ending ending
        with nogil:
            ending = start_rounds(&self.rounds, cells, self.x, self.y) or next_stall(&self.rounds)
            while ending == OK and self.rounds.kind < CLEARED:
                ending = is_only_way(&self.rounds, pattern, &found)
                if ending != OK or found:
                    break
                ending = next_stall(&self.rounds)
        check(ending)
        return verdict_bytes(&self.rounds.known) if found else None

    def stalls(self):
        cdef Rounds* rounds = &self.rounds
        cdef int index
        check(start_rounds(rounds, self.cells, self.x, self.y) or next_stall(rounds))
        found = []
        while rounds.kind < CLEARED:
            deduced = range(rounds.deduced_count - rounds.proved, rounds.deduced_count)
            cells = [cell_at(&rounds.known.grid, rounds.deduced[index]) for index in deduced]
            found.append((rounds.kind, cells))
            check(next_stall(rounds))
        return found
