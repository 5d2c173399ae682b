# A region is a set of undecided cells small enough to list every layout of: all that is left of the board,
# or a *sealed* component, which has one possible number of mines and touches no other undecided cell.

from libc.stdint cimport uint8_t, uint64_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Status
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.play.outlook cimport Outlook


cdef enum:
    LARGEST_REGION = 64  # a layout is one word
    LANES = 16  # rows of `shown` are padded to a multiple of this, for the vector unit
    SHOWS_MINE = 255


cdef struct Region:
    int spots[LARGEST_REGION]
    int cell_count
    int row_size
    int layout_count
    uint64_t* layouts  # bit i: cell i is a mine
    uint8_t* shown  # a row a layout: each cell's number, counting only the region's mines, or SHOWS_MINE


cdef bint is_sealed(const Outlook* outlook, const Component* component) noexcept nogil
cdef double layouts_of_sealed(const Outlook* outlook, const Component* component) noexcept nogil
# Of one sealed component, or of the whole position if it is NULL. There must be at most `room` layouts.
cdef Status list_layouts(
    Outlook* outlook, Component* sealed, int room, Arena* arena, Region* region
) noexcept nogil
