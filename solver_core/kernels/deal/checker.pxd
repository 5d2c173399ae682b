# Holds one layout, and plays it by logic alone. It reaches what a player who cannot see the mines would.
#
# A subclass keeps the layout in a form of its own, and names a cell by its *place*: y * stride + x.

from libc.stdint cimport uint8_t, uint16_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Budget, Ending

cdef enum:  # `Logic.rank`
    NO_LOGIC = -1
    SINGLE = 0
    PAIR = 1
    ENUMERATION = 2
    MINE_COUNT = 3


cdef class Checker:
    cdef Budget budget
    cdef Adjacency adjacency
    # A subclass sets these four as it opens.
    cdef Arena* arena
    cdef int stride
    cdef int layout_work  # for laying a layout, and `has_sealed_guess`
    cdef int counting_work  # for `count_3bv`

    cdef void lay(self, const uint16_t* places, int count) noexcept nogil
    # Cells are a byte each, in reading order, with 1 for a mine.
    cdef void read(self, const uint8_t* cells) noexcept nogil
    cdef void write(self, uint8_t* cells) noexcept nogil
    cdef bint is_mine(self, int place) noexcept nogil
    cdef void flip(self, int place) noexcept nogil

    # Whether a 50/50 that no number can settle shows without any solving. It is never wrongly true.
    cdef bint has_sealed_guess(self, int click) noexcept nogil
    # From a safe cell. `logic` gets the weakest rule set, up to `most`, that clears the board, or NO_LOGIC.
    cdef Ending play_from(self, int click, int most, int* logic) noexcept nogil
    # These two are about the latest play.
    cdef bint is_undecided(self, int place) noexcept nogil
    cdef bint has_found_every_mine(self) noexcept nogil
    # Writes 1 for each cell from which the board needs no guess, and 0 for the others.
    cdef Ending find_starts(self, uint8_t* fair) noexcept nogil

    cdef int count_3bv(self, int* openings) noexcept nogil
    # It must follow `count_3bv`.
    cdef int count_islands(self) noexcept nogil

    cdef bytes blank_cells(self)
    cdef int take(self, bytes cells) except -1
    cpdef bytes cells(self)
    cpdef tuple stats(self)
