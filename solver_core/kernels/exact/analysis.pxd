# One position, from Python: its closures, its probabilities, and its circuits for exact counts.

from solver_core.kernels.budget cimport Budget, Status
from solver_core.kernels.exact.engine cimport Engine
from solver_core.kernels.exact.knowledge cimport Knowledge


cdef class Analysis:
    cdef Budget budget
    cdef Engine engine
    cdef Knowledge known
    cdef int interior_cells

    cdef Status deduce(self, int rank, int mines) noexcept nogil
    cdef Status weigh(self, int mines, double density, double* probabilities) noexcept nogil


# The steps of an analysis, for other kernels too. The first closes under `pair` and loads what is left.
cdef Status load_knowledge(Engine* engine, Knowledge* known) noexcept nogil
cdef Status count_layouts(Engine* engine, Knowledge* known, int mines) noexcept nogil
cdef Status weigh_knowledge(Engine* engine, Knowledge* known, int mines) noexcept nogil
