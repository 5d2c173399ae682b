# What the adviser has to say about one analysed position.

from libc.stdint cimport int64_t, uint8_t

from solver_core.kernels.arena cimport allocate_zeroed
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Meter, Ending, check
from solver_core.kernels.exact.analysis cimport Analysis
from solver_core.kernels.exact.knowledge cimport Knowledge, cell_at
from solver_core.kernels.play.adviser cimport Advice, Adviser, choose_guess, open_adviser
from solver_core.kernels.play.dead_cells cimport mark_dead_cells
from solver_core.kernels.play.forced_guesses cimport ForcedGuesses, find_forced_guesses
from solver_core.kernels.play.outlook cimport NO_TOTAL, give_back, hold_back, survey


cdef enum:
    DEAD_CELL_WORK = 5_000_000
    DEAD_CELL_WORK_PER_CELL = 2000


cdef class Consultation:
    cdef Analysis analysis
    cdef Knowledge* known
    cdef Adviser adviser

    def __cinit__(self, Analysis analysis not None, mines):
        cdef int total = NO_TOTAL if mines is None else mines
        self.analysis = analysis
        self.known = &analysis.known
        check(open_adviser(&self.adviser, &analysis.engine, self.known, total, True))

    def forced_guesses_and_dead_cells(self):
        cdef Meter* meter = &self.analysis.budget.meter
        cdef uint8_t* dead = <uint8_t*>allocate_zeroed(&self.analysis.engine.lasting, self.known.size)
        cdef ForcedGuesses forced
        cdef Ending ending = OUT_OF_MEMORY if dead == NULL else OK
        cdef int64_t reserve
        cdef bint finished
        cdef int group, index
        with nogil:
            if ending == OK:
                ending = survey(&self.adviser.real)
            if ending == OK:
                ending = find_forced_guesses(&self.adviser.real, &forced)
        check(ending)
        cells = [cell_at(self.known, forced.spots[index]) for index in range(forced.starts[forced.count])]
        groups = [cells[forced.starts[group]:forced.starts[group + 1]] for group in range(forced.count)]
        with nogil:
            reserve = hold_back(meter, DEAD_CELL_WORK + DEAD_CELL_WORK_PER_CELL * self.known.size)
            ending = mark_dead_cells(&self.adviser.real, &self.adviser.supposed, dead)
            ending = give_back(meter, reserve, ending, &finished)
        check(ending)
        return groups, [cell_at(self.known, index) for index in range(self.known.size) if dead[index]]

    def best_guess(self):
        cdef Advice advice
        cdef Ending ending
        cdef int index
        with nogil:
            ending = survey(&self.adviser.real)
            if ending == OK:
                ending = choose_guess(&self.adviser, &advice)
        check(ending)
        options = [
            (cell_at(self.known, advice.options[index].spot), advice.options[index].score)
            for index in range(advice.option_count)
        ]
        return <int>advice.ground, options, advice.win_probability if advice.win_probability >= 0 else None
