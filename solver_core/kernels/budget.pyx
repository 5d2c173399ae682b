from solver_core.errors import Cancelled, InconsistentPosition, TooHard

DEFAULT_WORK = 30_000_000_000
DEFAULT_MEMORY = 400 * 1024 * 1024


cdef class Budget:
    """Limits on the work and memory that a call may use, and a way to cancel it.

    `Budget(work, memory)` takes either limit or both. A call that runs out raises `TooHard`; a budget never
    changes an answer in any other way. Work is counted rather than timed, so a call succeeds or fails alike
    on every machine. Spent work is not given back, so make a new budget for each call unless the calls should
    share one limit. Calls that run at the same time must not share one.

    Attributes:
        work: The work allowed, in units of about a nanosecond. The default is 30,000,000,000.
        memory: The bytes that the solver's tables may take at one time. The default is 400 MiB.
    """

    def __cinit__(self, int64_t work=DEFAULT_WORK, int64_t memory=DEFAULT_MEMORY):
        self.work = work
        self.memory = memory
        self.meter = Meter(work, memory, &self.flag)

    @property
    def spent(self):
        """The work that has been used so far. It may pass `work` in the step that runs out."""
        return self.work - self.meter.work_left

    @property
    def cancelled(self):
        """Whether `cancel` has been called."""
        return self.flag != 0

    def cancel(self):
        """Makes the call that uses this budget, and any later one, raise `Cancelled`. It is thread-safe."""
        self.flag = 1

    def spend(self, int64_t work):
        """Charges `work` units to the budget, for work that is done outside the solver.

        Raises:
            TooHard: More work has now been spent than the budget allows.
            Cancelled: The budget was cancelled.
        """
        check(spend(&self.meter, work))


cdef int check(Ending ending) except -1:
    if ending == OK:
        return 0
    if ending == CANCELLED:
        raise Cancelled("The work was cancelled.")
    if ending == INCONSISTENT:
        raise InconsistentPosition("No layout fits this position.")
    if ending == OUT_OF_MEMORY or ending == TOO_LARGE:
        raise TooHard("The answer needs more memory than the budget allows.")
    raise TooHard("The answer needs more work than the budget allows.")
