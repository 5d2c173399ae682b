DEFAULT_WORK: int
DEFAULT_MEMORY: int

class Budget:
    """Limits for one call: `work` in units of about a nanosecond, and `memory` in bytes."""

    def __init__(self, work: int = ..., memory: int = ...) -> None: ...
    @property
    def work(self) -> int: ...
    @property
    def memory(self) -> int: ...
    @property
    def spent(self) -> int: ...
    @property
    def cancelled(self) -> bool: ...
    def cancel(self) -> None:
        """Makes the call that holds this budget raise `Cancelled`. Safe from any thread."""

    def spend(self, work: int) -> None:
        """Charges work done in Python; raises `TooHard` or `Cancelled`."""
