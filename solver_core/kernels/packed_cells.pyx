"""A layout's cells, eight to a byte: in reading order, high bit first, padded with zeros.

It is a kernel because packing through a Python integer would add a tenth to the cost of an expert board.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t


def pack_cells(bytes cells not None):
    cdef Py_ssize_t count = len(cells), byte, cell
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, (count + 7) // 8)
    cdef const uint8_t* mines = cells
    cdef uint8_t* out = <uint8_t*>PyBytes_AS_STRING(packed)
    cdef uint8_t bits
    for byte in range(len(packed)):
        bits = 0
        for cell in range(8 * byte, 8 * byte + 8):
            bits = bits << 1 | (cell < count and mines[cell] != 0)
        out[byte] = bits
    return packed


def unpack_cells(bytes packed not None, Py_ssize_t count):
    if not 0 <= count <= 8 * len(packed):
        raise ValueError(f"{len(packed)} bytes do not hold {count} cells")
    cdef bytes cells = PyBytes_FromStringAndSize(NULL, count)
    cdef const uint8_t* bits = packed
    cdef uint8_t* out = <uint8_t*>PyBytes_AS_STRING(cells)
    cdef Py_ssize_t cell
    for cell in range(count):
        out[cell] = bits[cell >> 3] >> (7 - (cell & 7)) & 1
    return cells
