from solver_core.errors import Cancelled, InconsistentPosition, TooHard

DEFAULT_WORK = 30_000_000_000
DEFAULT_MEMORY = 400 * 1024 * 1024


cdef class Budget:
    def __cinit__(self, int64_t work=DEFAULT_WORK, int64_t memory=DEFAULT_MEMORY):
        self.work = work
        self.memory = memory
        self.meter = Meter(work, memory, &self.flag)

    @property
    def spent(self):
        return self.work - self.meter.work_left

    @property
    def cancelled(self):
        return self.flag != 0

    def cancel(self):
        self.flag = 1

    def spend(self, int64_t work):
        check(spend(&self.meter, work))


cdef int check(Status status) except -1:
    if status == OK:
        return 0
    if status == CANCELLED:
        raise Cancelled("The work was cancelled.")
    if status == INCONSISTENT:
        raise InconsistentPosition("No layout fits this position.")
    if status == OUT_OF_MEMORY or status == TOO_LARGE:
        raise TooHard("The answer needs more memory than the budget allows.")
    raise TooHard("The answer needs more work than the budget allows.")
