# The difficulty of a position: that of the hardest stall on the way to its first safe cell.
#
# A stall may prove only mines, so play goes on past it, with no cell opened. The layout only makes the proofs
# quicker to find: every layout that fits the position gives the same stalls.

from libc.stdint cimport uint8_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.budget cimport Budget, Ending
from solver_core.kernels.rate.rounds cimport Rounds


cdef enum:
    NO_DIFFICULTY = -1


cdef class PositionRater:
    cdef Budget budget
    cdef Adjacency adjacency
    cdef Rounds rounds

    # `numbers` are the layout's. `rank` is NO_DIFFICULTY if no cell can be proved safe.
    cdef Ending rate(self, const uint8_t* position, const uint8_t* numbers, int* rank) noexcept nogil
