# A tree decomposition of one component.
#
# Clues are eliminated one at a time. A clue's bucket takes the boxes, and the tables of earlier buckets,
# in which it is the first clue to go. Its bag is every clue that those mention. Counting costs time
# exponential in the largest bag and only linear in the number of clues, so a good order matters most.

from libc.stdint cimport uint8_t, uint16_t

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.frontier cimport Box, Clue


cdef enum:
    # The clues that a state has room for: see states.h.
    NARROW_BAG = 16
    WIDEST_BAG = 48
    END = -1  # of a bucket's list


cdef struct Bucket:
    int first_box
    int first_child  # the clue of an earlier bucket, whose table comes here
    int next_child
    uint16_t* others  # the bag, less the bucket's own clue
    uint8_t other_count
    uint8_t slot  # the clue's bits in a state: no two clues of a bag share one


cdef struct Decomposition:
    int* order
    Bucket* buckets  # one a clue, then one for whatever mentions no clue
    int* next_box
    int widest  # the number of slots in use
    double cost  # an estimate, to choose between orders


# TOO_LARGE if it finds no order whose bags have at most `most_slots` clues.
cdef Ending decompose(
    Arena* scratch, const Clue* clues, int clue_count, const Box* boxes, int box_count, int most_slots,
    Decomposition* best,
) noexcept nogil
