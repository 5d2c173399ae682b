from solver_core.kernels.budget import Budget

class ClickCounter:
    """Takes `Layout.numbers`, and remembers the best play that any of its methods has found."""

    def __init__(self, numbers: bytes, width: int, budget: Budget) -> None: ...
    def zini(self, human: bool) -> int: ...
    def search(self) -> bool:
        """Looks for a better play, and returns whether it has proved that none is left. Call it last."""

    def chords(self) -> list[int]:
        """The cells that the best play chords, as places in `Layout.cells`."""
