# The exact engine's interface to Python, for one position: its closures, its probabilities, and its circuits
# for exact counts.

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.budget cimport Budget, Ending
from solver_core.kernels.exact.engine cimport Deductions, Engine
from solver_core.kernels.exact.knowledge cimport Knowledge


cdef class Analysis:
    cdef Budget budget
    cdef Adjacency adjacency
    cdef Engine engine
    cdef Knowledge known
    cdef int interior_cells
    cdef bint is_weighed  # whether the engine's weighing is of what is known now
    cdef readonly int hidden
    cdef readonly int flags

    cdef void accept(self, const Deductions* found) noexcept nogil
    cdef Ending deduce(self, int rank, int mines) noexcept nogil
    cdef Ending weigh(self, int mines, double density, double* probabilities) noexcept nogil


# The steps of an analysis, for other kernels too. The first closes under `pair` and loads what is left.
cdef Ending load_knowledge(Engine* engine, Knowledge* known) noexcept nogil
cdef Ending count_layouts(Engine* engine, Knowledge* known, int mines) noexcept nogil
cdef Ending weigh_knowledge(Engine* engine, Knowledge* known, int mines) noexcept nogil
