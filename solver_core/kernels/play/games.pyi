from solver_core.board import Cell
from solver_core.kernels.budget import Budget

class Game:
    """A table for games of one size, one after another."""

    def __init__(self, width: int, height: int, budget: Budget) -> None: ...
    def start(self, layout: bytes, first_click: Cell) -> None:
        """Clicks, and plays on for as long as no guess is needed."""

    def finish(self, policy: int) -> None: ...
    @property
    def won(self) -> bool: ...
    @property
    def lost(self) -> bool: ...
    @property
    def guesses(self) -> int: ...
    @property
    def cells_opened(self) -> tuple[int, ...]:
        """By each rule set in order of rank, then by guessing."""
