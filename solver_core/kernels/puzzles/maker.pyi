from solver_core.kernels.adjacency import Adjacency
from solver_core.kernels.budget import Budget

class PuzzleMaker:
    """Holds one puzzle at a time. With `is_symmetric`, a half turn must map the board onto itself."""

    def __init__(
        self, adjacency: Adjacency, mines: int, has_total: bool, is_symmetric: bool, budget: Budget
    ) -> None: ...
    def make(self, key: int, candidate: int, difficulty: int) -> bool:
        """Makes a puzzle that is no harder than the difficulty of that rank. False if it came to nothing."""

    def cells(self) -> bytes:
        """The layout: 1 for a mine."""

    def position(self) -> bytes: ...
    def tally(self) -> tuple[int, int, list[int]] | None:
        """Solves it afresh: the difficulty's rank, the rating and the stalls; or None if it is ambiguous."""
