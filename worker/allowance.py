"""What a worker may spend on one lease."""

import time

from noguess.settings import Settings
from solver_core.errors import Cancelled
from solver_core.kernels.budget import Budget

_OVERRUN = 2
"""A chunk that has taken this many times its aim hands the rest of its items back."""


class Allowance:
    """Each item gets a whole budget of its own, so that no result depends on how items were chunked."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._deadline = time.monotonic() + _OVERRUN * settings.chunk_seconds
        self._budget = Budget()
        self._cancelled = False

    def next_budget(self) -> Budget:
        # Published before the check, so that a cancel at any moment reaches one or the other.
        self._budget = Budget(self.settings.job_work, self.settings.job_memory)
        if self._cancelled:
            raise Cancelled("The work was cancelled.")
        return self._budget

    def cancel(self) -> None:
        """Safe from any thread."""
        self._cancelled = True
        self._budget.cancel()

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self._deadline
