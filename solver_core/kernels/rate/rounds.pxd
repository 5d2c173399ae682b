# Plays a known layout in rounds, as docs/specification.md defines them.
#
#     open_rounds, then for each layout: start_rounds, and next_stall until `kind` is CLEARED or GUESS.
#     Last, close_rounds.
#
# A stall lists all that its kind proves before any of it is applied, so nothing here depends on the order in
# which clues are looked at.

from libc.stdint cimport uint8_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending, Meter
from solver_core.kernels.exact.engine cimport Deductions, Engine
from solver_core.kernels.exact.knowledge cimport Knowledge
from solver_core.kernels.grid cimport Grid
from solver_core.kernels.rate.proofs cimport Prover


cdef enum Kind:  # the first five are in the order of `rating.Stalls`
    SIMPLE_COUNT = 0
    PAIR = 1
    SHORT_CHAIN = 2
    LONG_CHAIN = 3
    COUNT = 4
    CLEARED = 5
    GUESS = 6


cdef struct Rounds:
    Arena arena
    Knowledge known
    Engine engine
    Prover prover
    Knowledge unopened  # before the first click
    uint8_t* mines  # by spot
    uint8_t* listed  # by spot; all zero between calls
    int total
    bint is_puzzle  # then no cell is opened, and all must be decided
    bint has_total  # whether the player is told it
    int waves  # so far
    int* deduced  # the spots that all stalls so far have proved
    int deduced_count
    # Of the latest stall. `known.clues` lists its clues.
    Kind kind
    int proved  # its cells are the last so many of `deduced`
    int frontier  # the number of undecided cells that touch a clue


# Call close_rounds whatever this returns. The struct must not move.
cdef Ending open_rounds(Rounds* rounds, const Grid* grid, Meter* meter) noexcept nogil
cdef void close_rounds(Rounds* rounds) noexcept nogil

# `cells` is a byte a cell, 1 for a mine. The first click must be on a safe cell.
cdef Ending start_rounds(Rounds* rounds, const uint8_t* cells, int x, int y) noexcept nogil
# Its two steps. In place of the first, a caller may set `mines` and `total`.
cdef void lay_cells(Rounds* rounds, const uint8_t* cells) noexcept nogil
cdef void start_at(Rounds* rounds, int spot) noexcept nogil
cdef void write_cells(const Rounds* rounds, uint8_t* cells) noexcept nogil  # the reverse of `lay_cells`
# Starts from the cells of a puzzle's position. `mines` and `total` must be set.
cdef Ending start_puzzle(Rounds* rounds, const uint8_t* position, bint has_total) noexcept nogil
# Opens every cell that is proved safe. A zero opens its neighbours within the same wave.
cdef void open_wave(Rounds* rounds) noexcept nogil
# Applies the latest stall, and plays on under `single` to the next.
cdef Ending next_stall(Rounds* rounds) noexcept nogil
# What `known.clues` and the total prove.
cdef Ending deduce_with_total(Rounds* rounds, Deductions* found) noexcept nogil


cdef inline bint is_cleared(const Rounds* rounds) noexcept nogil:
    return rounds.known.undecided_cells + rounds.known.known_mines == rounds.total
