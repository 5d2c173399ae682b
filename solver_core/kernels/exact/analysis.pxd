# One position, from Python: its closures, its probabilities, and its circuits for exact counts.

from solver_core.kernels.budget cimport Budget, Status
from solver_core.kernels.exact.engine cimport Engine
from solver_core.kernels.exact.knowledge cimport Knowledge


cdef class Analysis:
    cdef Budget budget
    cdef Engine engine
    cdef Knowledge known
    cdef int interior_cells

    cdef Status load_reduced_clues(self) noexcept nogil
    cdef Status deduce(self, int rank, int mines) noexcept nogil
    cdef Status weigh(self, int mines, double density, double* probabilities) noexcept nogil


# A probability a cell, in reading order, from the engine's latest weighing; NaN on opened cells.
cdef void write_probabilities(const Knowledge* known, const Engine* engine, double* probabilities) noexcept nogil
