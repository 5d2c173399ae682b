"""What a layout's cells show, and how far a click spreads. Grids are a byte a cell, in reading order."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t

from solver_core.kernels.adjacency cimport Adjacency
from solver_core.kernels.cells cimport FLAG, HIDDEN, MINE, VOID
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, Grid, list_neighbours
from solver_core.kernels.numbers cimport write_numbers


def numbers_of(bytes mines not None, Adjacency adjacency not None):
    if len(mines) != adjacency.grid.width * adjacency.grid.height:
        raise ValueError("The cells do not fill the board.")
    cdef bytes numbers = PyBytes_FromStringAndSize(NULL, len(mines))
    write_numbers(&adjacency.grid, mines, <uint8_t*>PyBytes_AS_STRING(numbers))
    return numbers


def uncover(bytearray position not None, bytes numbers not None, Adjacency adjacency not None, int start):
    cdef const Grid* grid = &adjacency.grid
    cdef int size = grid.width * grid.height, done = 0, cell, near
    cdef int found[<int>MOST_NEIGHBOURS]
    if len(position) != size or len(numbers) != size or not 0 <= start < size:
        raise ValueError("The cells do not fill the board.")
    cdef uint8_t* seen = position
    cdef const uint8_t* shown = numbers
    cdef list opened = []
    if seen[start] == HIDDEN and shown[start] != MINE:
        seen[start] = shown[start]
        opened.append(start)
    while done < len(opened):
        cell = opened[done]
        done += 1
        if shown[cell] == 0:
            for near in found[:list_neighbours(grid, cell, found)]:
                if seen[near] == HIDDEN:
                    seen[near] = shown[near]
                    opened.append(near)
    return opened


def agrees(bytes position not None, bytes numbers not None):
    cdef const uint8_t* seen = position
    cdef const uint8_t* shown = numbers
    cdef Py_ssize_t cell
    if len(position) != len(numbers):
        return False
    for cell in range(len(position)):
        if seen[cell] != shown[cell] and (seen[cell] not in (HIDDEN, FLAG) or shown[cell] == VOID):
            return False
    return True
