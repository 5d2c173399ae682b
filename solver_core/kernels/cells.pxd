# The values of cells.py, as constants for the compiler. A test holds the two alike.


cdef enum:
    HIDDEN = 9
    FLAG = 10
    VOID = 11
    MINE = 12
