cdef extern from *:
    """
    #define WIDE_STATES
    #pragma GCC diagnostic ignored "-Wpsabi"  /* no state is passed to another module */
    """

include "joins.pxi"
