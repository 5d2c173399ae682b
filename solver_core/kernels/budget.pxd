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


# Raises the error that goes with an ending other than OK.
cdef int check(Ending ending) except -1
