# What stops a kernel: a count of work, a bound on memory and a cancel flag.
#
# Work is counted, never timed, so a request fails or succeeds alike on every machine. A unit is meant
# to cost about a nanosecond. Kernels run without the GIL, so they return an Ending instead of raising.

from libc.stdint cimport int64_t

cdef extern from *:
    ctypedef int CancelFlag "volatile int"


cdef enum Ending:
    OK = 0
    INCONSISTENT  # no layout fits
    OUT_OF_WORK
    OUT_OF_MEMORY
    CANCELLED
    TOO_LARGE  # for a kernel's own tables, whatever the budget


cdef struct Meter:
    int64_t work_left
    int64_t memory_left
    CancelFlag* cancelled


cdef class Budget:
    cdef Meter meter
    cdef CancelFlag flag
    cdef readonly int64_t work
    cdef readonly int64_t memory


cdef inline Ending spend(Meter* meter, int64_t work) noexcept nogil:
    meter.work_left -= work
    if meter.cancelled[0]:
        return CANCELLED
    return OK if meter.work_left >= 0 else OUT_OF_WORK


cdef inline int64_t hold_back(Meter* meter, int64_t allowance) noexcept nogil:
    """Leaves the meter at most `allowance`, and returns the rest, for `give_back`."""
    cdef int64_t reserve = max(meter.work_left - allowance, 0)
    meter.work_left -= reserve
    return reserve


cdef inline Ending give_back(Meter* meter, int64_t reserve, Ending ending, bint* finished) noexcept nogil:
    """A search that outgrows its allowance or a kernel's tables stops at the same point under every budget,
    so that is no error. Running out of the caller's work or memory is one, or advice would depend on it."""
    meter.work_left += reserve
    finished[0] = ending == OK
    return OK if ending == TOO_LARGE or (ending == OUT_OF_WORK and reserve > 0) else ending


# Raises the error that goes with an ending other than OK.
cdef int check(Ending ending) except -1
