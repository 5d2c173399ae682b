from solver_core.kernels.budget import Budget

class Checker:
    def __init__(self, width: int, height: int, cells: bytes, budget: Budget, voids: bytes = b"") -> None: ...
    def stats(self) -> tuple[int, int, int]:
        """3BV, openings and islands."""

    def has_sealed_guess(self) -> bool: ...
    def play(self, x: int, y: int, max_logic: int) -> int:
        """From a safe cell: the rank of the weakest rule set that clears the board, or -1."""

    def position(self) -> bytes:
        """The cells of the position that the last `play` reached."""

    def starts(self) -> bytes:
        """1 for each cell from which the board needs no guess."""
