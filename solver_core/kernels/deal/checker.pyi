from solver_core.kernels.adjacency import Adjacency
from solver_core.kernels.budget import Budget

class Checker:
    """Holds one layout at a time, and answers questions about it. Use one of its two subclasses."""

    def __init__(self, adjacency: Adjacency, budget: Budget) -> None: ...
    def load(self, cells: bytes) -> None: ...
    def cells(self) -> bytes:
        """The layout held: 1 for a mine."""

    def stats(self) -> tuple[int, int, int]:
        """3BV, openings and islands."""

    def is_sealed_from(self, x: int, y: int) -> bool:
        """Whether the shortcut that spares the solving finds that this first click needs a guess."""

    def play(self, x: int, y: int, max_logic: int) -> int:
        """From a safe cell: the rank of the weakest rule set that clears the board, or -1."""

    def position(self) -> bytes:
        """The cells of the position that the last `play` reached."""

    def starts(self) -> bytes:
        """1 for each cell from which the board needs no guess."""
