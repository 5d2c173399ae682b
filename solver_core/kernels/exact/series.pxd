# Counting on a circuit. Each state has a series: the layouts that reach it, by their number of mines.
# A join adds the product of two states' series to a third. One pass up counts the layouts, and one
# pass down (reverse-mode differentiation) says how much of the final weight goes through each term.
#
# Up to PLAIN_CELLS undecided cells, every count fits a double as it is. Beyond, series are *scaled*:
# each has an exponent of its own, and no term that some layout reaches may fall below FLOOR times the
# largest. Terms are never negative, so in both forms a term is zero exactly when no layout reaches it.
# That, and no tolerance, is what proves a cell safe.

from libc.stdint cimport int32_t, uint32_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending, Meter

cdef extern from *:
    const double FLOOR "0x1p-300"  # a product of three such terms is still a normal double


cdef enum:
    PLAIN_CELLS = 900


cdef struct Series:
    double* inside  # the weight of the layouts below the state
    double* outside  # the weight of the ways to complete one of them
    int32_t fewest  # the mines of the first term
    int32_t length
    int32_t exponent
    bint settled  # scaled and floored, in the current pass


cdef struct Join:
    uint32_t left
    uint32_t right
    uint32_t result


# Leaves come first and the root last. Joins are in order: a state is complete before it is used.
cdef struct Circuit:
    Series* states
    Join* joins
    int leaf_count
    int state_count
    int join_count
    double* outside  # every state's terms, in one block
    size_t term_count


cdef void measure_series(Circuit* circuit) noexcept nogil
cdef Ending allocate_series(Circuit* circuit, Arena* arena, int first_state) noexcept nogil
cdef Ending count_upward(Circuit* circuit, bint scaled, Meter* meter) noexcept nogil
cdef Ending spread_downward(Circuit* circuit, bint scaled, Meter* meter) noexcept nogil
