from collections.abc import Sequence

from solver_core.board import Cell
from solver_core.kernels.exact.analysis import Analysis

class PositionAdviser:
    """Advice on one position. The analysis must have found all that is certain, under the same total."""

    def __init__(self, analysis: Analysis, mines: int | None, effort: int = 0) -> None:
        """`effort` is the rank of an `Effort`."""

    def forced_guesses_and_dead_cells(self) -> tuple[tuple[tuple[Cell, ...], ...], tuple[Cell, ...], bool]:
        """Both in reading order, and whether the dead cells are all of them."""

    def best_guess(self) -> tuple[int, list[tuple[Cell, float]], float | None]:
        """The basis, the scored options and the chance to win. Needs a total, and no safe cell."""

    def compare_with_best(self, cells: Sequence[Cell]) -> list[tuple[int, float, Cell, float, float] | None]:
        """The fields of a `Comparison` for each cell, which must be undecided or safe. Needs a total.

        While a cell is safe, only a search of the whole game will do, and without one they are None.
        """

    def progress(self, cells: Sequence[Cell]) -> list[float]:
        """For each of such cells, the chance that it is safe and that its number proves a further cell
        safe, or leaves nothing in doubt. Needs a total."""
