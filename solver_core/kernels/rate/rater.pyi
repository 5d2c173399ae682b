from solver_core.board import Cell, Layout
from solver_core.kernels.budget import Budget

TOP_RATINGS: tuple[int, ...]
"""The highest rating of each difficulty, by its rank."""

class Rater:
    def __init__(self, layout: Layout, first_click: Cell, budget: Budget) -> None:
        """The click must be on a safe cell."""

    def tally(self) -> tuple[int, int, list[int]] | None:
        """The difficulty's rank, the rating and the stalls of each kind. None if a guess is needed."""

    def stop_at_lesson(self, pattern: int) -> bytes | None:
        """Each cell's `Verdict` at the first stall where the pattern is the only way on, if there is one."""

    def stalls(self) -> list[tuple[int, list[Cell]]]:
        """The kind of each stall, and the cells that it proves. It holds the GIL: this is for measuring."""
