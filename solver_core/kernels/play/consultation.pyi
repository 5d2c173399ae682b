from solver_core.board import Cell
from solver_core.kernels.exact.analysis import Analysis

class Consultation:
    """The analysis must have found all that is certain, under the same total."""

    def __init__(self, analysis: Analysis, mines: int | None) -> None: ...
    def forced_guesses_and_dead_cells(self) -> tuple[list[list[Cell]], list[Cell]]: ...
    def best_guess(self) -> tuple[int, list[tuple[Cell, float]], float | None]:
        """The ground, the scored options and the chance to win. Needs a total, and no safe cell."""
