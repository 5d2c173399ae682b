# What each cell of a layout shows: the values of `Layout.numbers`.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.cells cimport MINE, VOID, clue_of
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, list_neighbours


cdef inline void write_numbers(const Grid* grid, const uint8_t* mines, uint8_t* numbers) noexcept nogil:
    cdef int found[<int>MOST_NEIGHBOURS]
    cdef int cell, near, cells = grid.width * grid.height
    memset(numbers, 0, cells)
    for cell in range(cells):
        if mines[cell]:
            for near in found[:list_neighbours(grid, cell, found)]:
                numbers[near] += 1
    for cell in range(cells):
        numbers[cell] = MINE if mines[cell] else clue_of(numbers[cell])
    for cell in range(cells if grid.voids != NULL else 0):
        if grid.voids[cell]:
            numbers[cell] = VOID
