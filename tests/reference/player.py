"""A player who sees only the numbers of the cells that it has opened, and never guesses."""

from typing import NamedTuple

from tests.reference.closures import LOGICS, deduce
from tests.reference.grid import SQUARE, Clue, all_cells, draw, flood, neighbours, number, subtract


class Game:
    """Keeps the layout from the player."""

    def __init__(self, width, height, layout, voids=frozenset(), tiling=SQUARE):
        self._board = width, height, frozenset(layout)
        self.voids, self.tiling = frozenset(voids), tiling
        self.opened = set()

    def open(self, cells):
        """The numbers that appear, by cell. Opening a mine fails the test."""
        found = flood(*self._board, cells, self.opened, self.voids, self.tiling)
        self.opened |= found
        return {cell: number(*self._board, cell, self.tiling) for cell in found}

    def clues(self, numbers):
        """What those numbers say of all the cells around them, by cell."""
        width, height, _ = self._board
        return {
            cell: Clue(neighbours(width, height, cell, self.tiling) - self.voids, n)
            for cell, n in numbers.items()
        }

    def cleared(self):
        width, height, layout = self._board
        return len(self.opened) + len(layout) + len(self.voids) == width * height

    def rows(self):
        return draw(*self._board, self.opened, voids=self.voids, tiling=self.tiling)


class Outcome(NamedTuple):
    cleared: bool
    logic: str | None
    """The weakest rule set that clears the board, or None."""
    rows: list
    """The position at the end, without flags."""
    known_mines: set


def play(width, height, layout, first_click, max_logic="mine_count", voids=frozenset(), tiling=SQUARE):
    """Plays as far as `max_logic` goes, using a stronger rule set only when the weaker ones are stuck."""
    game, total = Game(width, height, layout, voids, tiling), len(layout)
    if first_click in layout:
        return Outcome(False, None, game.rows(), set())
    undecided, verdicts, clues, hardest = set(all_cells(width, height, voids)), {}, [], 0
    found = {first_click: False}
    while found:
        numbers = game.open(cell for cell, mine in found.items() if not mine)
        verdicts |= found | dict.fromkeys(numbers, False)
        undecided.difference_update(found, numbers)
        known_mines = {cell for cell, mine in verdicts.items() if mine}
        if game.cleared():
            return Outcome(True, LOGICS[hardest], game.rows(), known_mines)
        clues += game.clues(numbers).values()
        clues = [left for clue in clues if (left := subtract(clue, verdicts)).cells]
        for rank, logic in enumerate(LOGICS[: LOGICS.index(max_logic) + 1]):
            if found := deduce(logic, clues, undecided, total - len(known_mines)):
                hardest = max(hardest, rank)
                break
    return Outcome(False, None, game.rows(), known_mines)
