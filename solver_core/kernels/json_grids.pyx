"""The JSON of grids and cell lists, without a Python object per cell.

A grid holds few distinct values, so it is written from a palette: each value is encoded once, by the caller,
and each cell is a 16-bit index into it. The largest board has 65,025 cells, so an index always fits.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from libc.math cimport isnan
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    MAX_SIDE = 255
    LONGEST_CELL = 10  # `[254,254],`
    SHORT_ENTRY = 8

# For each value of `Layout.numbers`.
NUMBERS = b"[0,1,2,3,4,5,6,7,8,null,null,null,-1,null,9,10,11,12,13,14,15,16]"


cdef void* checked(void* block) except NULL:
    if block == NULL:
        raise MemoryError
    return block


cdef int height_of(Py_ssize_t cells, int width) except -1:
    if not (0 < width <= MAX_SIDE and 0 < cells <= width * MAX_SIDE and cells % width == 0):
        raise ValueError(f"{cells} cells do not make a board of width {width}.")
    return cells // width


cdef inline char* put_coordinate(char* out, int number, char ending) noexcept nogil:
    cdef int length = 1 + (number >= 10) + (number >= 100)
    for place in range(length - 1, -1, -1):
        out[place] = c"0" + number % 10
        number //= 10
    out[length] = ending
    return out + length + 1


def cell_list(bytes marks not None, uint8_t mark, int width):
    cdef int height = height_of(len(marks), width)
    cdef const uint8_t* cells = marks
    cdef char* text = <char*>checked(PyMem_Malloc(len(marks) * LONGEST_CELL + 2))
    cdef char* out = text + 1
    cdef int x, y
    for y in range(height):
        for x in range(width):
            if cells[y * width + x] == mark:
                out[0] = c"["
                out = put_coordinate(put_coordinate(out + 1, x, c","), y, c"]")
                out[0] = c","
                out += 1
    out -= out > text + 1  # the last comma
    text[0], out[0] = c"[", c"]"
    try:
        return text[:out + 1 - text]
    finally:
        PyMem_Free(text)


def number_grid(bytes numbers not None, int width):
    cdef int height = height_of(len(numbers), width)
    cdef const uint8_t* shown = numbers
    cdef uint16_t* indexes = <uint16_t*>checked(PyMem_Malloc(len(numbers) * sizeof(uint16_t)))
    cdef int cell
    for cell in range(width * height):
        indexes[cell] = shown[cell]
    try:
        return write_grid(indexes, width, height, NUMBERS)
    finally:
        PyMem_Free(indexes)


cdef struct Slot:
    uint64_t bits
    uint16_t index  # 0 while the slot is free: the palette's first entry is for NaN


def index_doubles(bytes packed not None):
    cdef Py_ssize_t count = len(packed) // sizeof(double), cell
    if count > MAX_SIDE * MAX_SIDE:
        raise ValueError(f"{count} cells are more than a board has.")
    cdef size_t slot, capacity = 1 << int(count + count // 2).bit_length()
    cdef bytearray indexes = bytearray(count * sizeof(uint16_t))
    cdef uint16_t* index = <uint16_t*><char*>indexes
    cdef list palette = [None]
    cdef double value
    cdef uint64_t bits
    cdef Slot* table = <Slot*>checked(PyMem_Calloc(capacity, sizeof(Slot)))
    try:
        for cell in range(count):
            memcpy(&value, <char*>packed + cell * sizeof(double), sizeof(double))
            if isnan(value):
                continue
            memcpy(&bits, &value, sizeof(double))
            slot = ((bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL) >> 40 & (capacity - 1)
            while table[slot].index and table[slot].bits != bits:
                slot = (slot + 1) & (capacity - 1)
            if not table[slot].index:
                table[slot] = Slot(bits, len(palette))
                palette.append(value)
            index[cell] = table[slot].index
    finally:
        PyMem_Free(table)
    return bytes(indexes), palette


def palette_grid(bytes indexes not None, int width, bytes palette not None):
    cdef int height = height_of(len(indexes) // sizeof(uint16_t), width)
    return write_grid(<const uint16_t*><const char*>indexes, width, height, palette)


cdef bytes write_grid(const uint16_t* indexes, int width, int height, bytes palette):
    # With a comma after the last entry too, each is copied with its own. The padding is for `put_rows`.
    cdef bytes entries = palette[1:len(palette) - 1] + b"," + bytes(SHORT_ENTRY)
    cdef const char* source = entries
    cdef Py_ssize_t place, cell, count = 0, size = 2 * height + 1
    cdef char* text = NULL
    cdef Py_ssize_t* starts = <Py_ssize_t*>checked(PyMem_Calloc(len(entries) + 1, sizeof(Py_ssize_t)))
    try:
        for place in range(len(entries)):
            if source[place] == c",":
                count += 1
                starts[count] = place + 1
        for cell in range(width * height):
            if indexes[cell] >= count:
                raise ValueError(f"The palette has no entry {indexes[cell]}.")
            size += starts[indexes[cell] + 1] - starts[indexes[cell]]
        text = <char*>checked(PyMem_Malloc(size + SHORT_ENTRY))
        put_rows(text, indexes, width, height, source, starts)
        return text[:size]
    finally:
        PyMem_Free(starts)
        PyMem_Free(text)


cdef void put_rows(
    char* out, const uint16_t* indexes, int width, int height, const char* entries, const Py_ssize_t* starts
) noexcept nogil:
    cdef Py_ssize_t start, length
    cdef int x, y
    out[0] = c"["
    for y in range(height):
        out[1] = c"["
        out += 2
        for x in range(width):
            start = starts[indexes[y * width + x]]
            length = starts[indexes[y * width + x] + 1] - start
            # A copy of fixed size is one instruction, and what it writes too far is overwritten next.
            if length <= SHORT_ENTRY:
                memcpy(out, entries + start, SHORT_ENTRY)
            else:
                memcpy(out, entries + start, length)
            out += length
        memcpy(out - 1, b"],", 2)  # over the row's last comma
    out[0] = c"]"
