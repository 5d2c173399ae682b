# Orders in which to eliminate a component's clues. Two clues are linked when they share a box, and
# eliminating one links all of its neighbours. Any order gives the same counts; a good one keeps links few.

from solver_core.kernels.arena cimport Arena
from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.frontier cimport Box, Clue


cdef enum:
    FEW_CLUES = 64  # as many as min-degree takes: a clue's links are one word


cdef void order_by_min_degree(int clue_count, const Box* boxes, int box_count, int* order) noexcept nogil
cdef Ending order_by_min_fill(
    Arena* scratch, int clue_count, const Box* boxes, int box_count, int* order
) noexcept nogil
cdef void order_by_sweep(const Clue* clues, int clue_count, bint by_columns, int* order) noexcept nogil
