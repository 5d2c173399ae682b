# The values of cells.py, as constants for the compiler. A test holds the two alike.


from libc.stdint cimport uint8_t

cdef enum:
    HIDDEN = 9
    FLAG = 10
    VOID = 11
    MINE = 12
    CLUE_9 = 14


cdef inline bint is_clue(uint8_t value) noexcept nogil:
    """One comparison of bytes, so that the compiler can do sixteen at a time."""
    return <uint8_t>(value - HIDDEN) >= CLUE_9 - HIDDEN


cdef inline uint8_t number_in(uint8_t clue) noexcept nogil:
    return clue if clue < HIDDEN else clue - CLUE_9 + 9


cdef inline uint8_t clue_of(uint8_t number) noexcept nogil:
    return number if number < 9 else number - 9 + CLUE_9
