# The values of cells.py, as constants for the compiler. A test holds the two alike.


cdef enum:
    HIDDEN = 9
    FLAG = 10
    VOID = 11
    MINE = 12
    CLUE_9 = 14


cdef inline bint is_clue(int value) noexcept nogil:
    return value < HIDDEN or value >= CLUE_9


cdef inline int number_in(int clue) noexcept nogil:
    return clue if clue < HIDDEN else clue - CLUE_9 + 9


cdef inline int clue_of(int number) noexcept nogil:
    return number if number < 9 else number - 9 + CLUE_9
