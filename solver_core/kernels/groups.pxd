# Groups of marked cells that are linked as neighbours. Marks are a byte a cell, in reading order, and a list
# of cells must have room for the whole board.

from libc.stdint cimport uint8_t

from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, list_neighbours


cdef inline int take_group(const Grid* grid, uint8_t* marks, int start, int* cells) noexcept nogil:
    """Lists the group of `start` and clears its marks. Returns its size, which is 0 if that has no mark."""
    cdef int found[<int>MOST_NEIGHBOURS]
    cdef int near, done = 0, size = marks[start] != 0
    cells[0] = start
    marks[start] = 0
    while done < size:
        for near in found[:list_neighbours(grid, cells[done], found)]:
            if marks[near]:
                marks[near] = 0
                cells[size] = near
                size += 1
        done += 1
    return size


cdef inline int count_groups(const Grid* grid, uint8_t* marks, int* cells) noexcept nogil:
    """Clears every mark."""
    cdef int start, groups = 0
    for start in range(grid.width * grid.height):
        if marks[start]:
            take_group(grid, marks, start, cells)
            groups += 1
    return groups
