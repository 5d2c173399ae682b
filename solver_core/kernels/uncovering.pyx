"""What a layout's cells show, and how far a click spreads. Grids are a byte a cell, in reading order."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.cells cimport FLAG, HIDDEN, MINE, VOID


cdef inline int block_around(int x, int y, int width, int height, int* block) noexcept nogil:
    """Lists the cell and those that touch it, and returns how many they are."""
    cdef int count = 0, row, column
    for row in range(max(y - 1, 0), min(y + 2, height)):
        for column in range(max(x - 1, 0), min(x + 2, width)):
            block[count] = row * width + column
            count += 1
    return count


def numbers_of(bytes mines not None, bytes voids not None, int width):
    cdef int size = len(mines), height, x, y, cell, near
    cdef int block[9]
    if width < 1 or size % width or len(voids) not in (0, size):
        raise ValueError("The cells do not fill the board.")
    cdef bytes numbers = PyBytes_FromStringAndSize(NULL, size)
    cdef uint8_t* out = <uint8_t*>PyBytes_AS_STRING(numbers)
    cdef const uint8_t* is_mine = mines
    cdef const uint8_t* is_void = voids
    memset(out, 0, size)
    height = size // width
    for y in range(height):
        for x in range(width):
            if is_mine[y * width + x]:
                for near in range(block_around(x, y, width, height, block)):
                    out[block[near]] += 1
    for cell in range(size):
        if is_mine[cell]:
            out[cell] = MINE
    for cell in range(len(voids)):
        if is_void[cell]:
            out[cell] = VOID
    return numbers


def uncover(bytearray position not None, bytes numbers not None, int width, int start):
    cdef int size = len(position), done = 0, cell, near
    cdef int block[9]
    if width < 1 or size % width or len(numbers) != size or not 0 <= start < size:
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
            for near in range(block_around(cell % width, cell // width, width, size // width, block)):
                if seen[block[near]] == HIDDEN:
                    seen[block[near]] = shown[block[near]]
                    opened.append(block[near])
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
