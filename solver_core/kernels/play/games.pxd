# Plays whole games. The layout is read only to answer a click: every move is chosen from what is known.

from libc.stdint cimport uint8_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.budget cimport Budget, Ending
from solver_core.kernels.exact.engine cimport Engine
from solver_core.kernels.exact.knowledge cimport Knowledge
from solver_core.kernels.play.adviser cimport Adviser


cdef enum Way:  # how a cell came to be opened: by each rule set in order of rank, or by a guess
    SINGLE
    PAIR
    ENUMERATION
    MINE_COUNT
    GUESS


cdef enum Policy:  # the order of simulation.Policy
    LOGIC
    SAFEST
    BEST


cdef class Autoplayer:
    cdef Budget budget
    cdef Adjacency adjacency
    cdef Engine engine
    cdef Knowledge known
    cdef Adviser adviser
    cdef uint8_t* mines  # by spot
    cdef int unopened  # safe cells
    cdef readonly bint lost
    cdef readonly int guesses
    cdef int opened_by[5]

    cdef int lay(self, bytes layout, bytes position) except -1
    cdef void open_safe_cell(self, int spot) noexcept nogil
    cdef int open_safe_cells(self) noexcept nogil
    cdef Ending deduce(self, Way* way) noexcept nogil
    cdef Ending open_all_that_follows(self) noexcept nogil
    cdef Ending click(self, int spot) noexcept nogil
    cdef Ending play_out(self, Policy policy) noexcept nogil
    cdef int undecided_spot(self, cell) except -1
