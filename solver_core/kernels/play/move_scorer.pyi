from solver_core.board import Cell
from solver_core.kernels.exact.analysis import Analysis

class MoveScorer:
    """Scores a game's clicks in order. It changes the analysis, which must be of the starting position."""

    def __init__(self, analysis: Analysis, mines: int) -> None: ...
    def see(self, opened: list[int], numbers: bytes) -> None:
        """Learns the numbers of the cells at these indices, and of no others."""

    def risk_of(self, cells: list[Cell]) -> float:
        """The chance of a mine in any of these unopened cells: 0 or 1 only where that is proved.

        If it is neither, the click is a guess, and the three methods below are about it.
        """

    def had_safe_cell(self) -> bool: ...
    def was_even_guess(self) -> bool:
        """Whether it is a plain 50/50 that no later clue can settle."""

    def compare_with_best(self) -> tuple[int, float, Cell, float, float]:
        """With no safe cell: the basis and its score, then the best guess with its risk and its score."""
