from solver_core.board import Cell, Position
from solver_core.kernels.budget import Budget

class PositionFinder:
    """Plays games on one board in rounds, one game after another, until a position is found."""

    def __init__(
        self,
        unopened: Position,
        mines: int,
        budget: Budget,
        min_opened: int = 1,
        difficulty: int | None = None,
    ) -> None:
        """A position with fewer than `min_opened` opened cells is played through, and not counted.

        So is one whose difficulty has another rank than `difficulty`, which does not go with `guess`.
        """

    def start(self, numbers: bytes, keep: int, to_pass: int) -> None:
        """Begins a game on a layout, given as its `Layout.numbers`.

        Of its positions of the kind whose rank is `keep`, the one after the first `to_pass` is wanted.
        """

    def play_from(self, cell: Cell) -> None:
        """Opens the cell, and plays until the game is `over`, the position `found` or a guess needed."""

    @property
    def found(self) -> bool: ...
    @property
    def over(self) -> bool: ...
    def safest_cell(self) -> Cell:
        """When a guess is needed: the least likely mine, and of equals the first in reading order."""

    def position(self) -> bytes: ...
