# Splits clues into components, and a component's cells into boxes.
#
# A *component* is a set of clues that are linked by shared cells. The *frontier* is the undecided cells that
# touch a clue, and the *interior* is the others.
# The engine names a cell by its spot less the grid's origin, which fits 16 bits.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, Mask


cdef enum Verdict:  # the same values as solution.Verdict
    UNDECIDED = 0
    SAFE = 1
    MINE = 2
    OPENED = 3


cdef struct Clue:
    uint8_t x
    uint8_t y
    Mask undecided
    uint16_t need  # the mines among those


# The cells that touch the same clues. They are interchangeable, so only their number of mines matters.
cdef struct Box:
    uint16_t cells[<int>MOST_NEIGHBOURS]
    uint16_t clues[<int>MOST_NEIGHBOURS]  # only those that `fewest` and `most` do not already satisfy
    uint8_t size
    uint8_t clue_count
    uint8_t fewest
    uint8_t most
    uint32_t first_state  # the circuit's leaf for `fewest` mines; the others follow
    Verdict verdict  # from the clues alone
    double mine_probability  # from the latest weighing


cdef struct Frontier:
    const Grid* grid
    int32_t* notes  # one a cell, all zero between calls


# Component i has the clues from starts[i] up to starts[i + 1], in the order that they were given.
cdef struct Split:
    Clue* clues
    int* starts
    int count


cdef Ending open_frontier(Frontier* frontier, Arena* arena, const Grid* grid) noexcept nogil
cdef Ending split_components(
    Frontier* frontier, Arena* scratch, const Clue* clues, int count, Split* split
) noexcept nogil
cdef Ending group_boxes(
    Frontier* frontier, Arena* scratch, Arena* kept, const Clue* clues, int count, Box** boxes, int* box_count
) noexcept nogil
