"""The rules of Minesweeper. The JavaScript client has a copy, and tests/game_vectors.json checks both."""

from enum import StrEnum
from typing import NamedTuple

from solver_core.board import CLUES, FLAG, HIDDEN, MINE, VOID, Cell, Layout, Position
from solver_core.errors import GameOver, InvalidRequest
from solver_core.kernels.unchecked import unchecked
from solver_core.kernels.uncovering import uncover

_NO_CELLS: frozenset[Cell] = frozenset()
_COVERED = bytes(VOID if value == VOID else HIDDEN for value in range(256))


class Action(StrEnum):
    """What a player does to a cell.

    Attributes:
        OPEN: Opens a hidden cell. A zero opens its neighbours in turn, except the flagged ones.
        FLAG: Puts a flag on a hidden cell.
        UNFLAG: Takes a flag away.
        CHORD: Opens the hidden neighbours of a zero, or of a number that has as many flags around it.
    """

    OPEN = "open"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"


class GameMove(NamedTuple):
    """One click in a game.

    Attributes:
        action: What the player did.
        cell: The `(x, y)` that it was done to.
        seconds: When it was done, on the game's clock, or None if that is not known.
    """

    action: Action
    cell: Cell
    seconds: float | None = None


class Game:
    """A game on a given layout, with a log of its moves.

    A move that the rules give no effect, such as opening a flagged cell, is logged and changes nothing. A
    mine that is opened ends the game: it stays hidden in `position`, and is listed in `hit_mines`.

    Args:
        layout: Where the mines are.
        position: What the player already sees, to play on from there. By default every cell is hidden.

    Raises:
        InvalidRequest: The position has another topology than the layout, or a number that does not fit it.
    """

    def __init__(self, layout: Layout, position: Position | None = None) -> None:
        self._layout = layout
        self._numbers = layout.numbers
        self._seen = bytearray(self._numbers.translate(_COVERED) if position is None else position.cells)
        if position is not None and not layout.shows(position):
            raise InvalidRequest("The position does not belong to this layout.")
        self._safe_cells_left = self._seen.count(HIDDEN) + self._seen.count(FLAG) - layout.mines
        self._hit_mines: list[Cell] = []
        self._moves: list[GameMove] = []
        self._changed: list[list[int]] = []

    @property
    def layout(self) -> Layout:
        """Where the mines are."""
        return self._layout

    @property
    def position(self) -> Position:
        """What the player sees now."""
        seen = bytes(self._seen)
        return unchecked(Position, self._layout.topology, seen, continues=(), uncertain_cells=_NO_CELLS)

    @property
    def moves(self) -> tuple[GameMove, ...]:
        """The moves made so far, in order."""
        return tuple(self._moves)

    @property
    def hit_mines(self) -> tuple[Cell, ...]:
        """The mines that the losing move opened. A chord can open several."""
        return tuple(self._hit_mines)

    @property
    def mines_left(self) -> int:
        """The game's counter, which is the number of mines less the number of flags."""
        return self._layout.mines - self._seen.count(FLAG)

    @property
    def lost(self) -> bool:
        """Whether a mine was opened."""
        return bool(self._hit_mines)

    @property
    def won(self) -> bool:
        """Whether every safe cell is open, and no mine."""
        return not self._safe_cells_left and not self._hit_mines

    @property
    def over(self) -> bool:
        """Whether the game is won or lost."""
        return not self._safe_cells_left or bool(self._hit_mines)

    def open(self, cell: Cell) -> bool:
        """Opens a cell. It returns and raises as `play` does."""
        return self.play(GameMove(Action.OPEN, cell))

    def flag(self, cell: Cell) -> bool:
        """Puts a flag on a cell. It returns and raises as `play` does."""
        return self.play(GameMove(Action.FLAG, cell))

    def unflag(self, cell: Cell) -> bool:
        """Takes a cell's flag away. It returns and raises as `play` does."""
        return self.play(GameMove(Action.UNFLAG, cell))

    def chord(self, cell: Cell) -> bool:
        """Opens the neighbours of a number that has all its flags. It returns and raises as `play` does."""
        return self.play(GameMove(Action.CHORD, cell))

    def play(self, move: GameMove) -> bool:
        """Makes a move, and returns whether it changed anything.

        Raises:
            InvalidRequest: The cell is off the board, or the action is unknown.
            GameOver: The game has already been won or lost.
        """
        if self.over:
            raise GameOver(f"The game is already {'lost' if self.lost else 'won'}.")
        if move.action in (Action.OPEN, Action.CHORD):
            changed = self._open(self.cells_clicked(move))
        elif move.action == Action.FLAG:
            changed = self._mark(move.cell, HIDDEN, FLAG)
        elif move.action == Action.UNFLAG:
            changed = self._mark(move.cell, FLAG, HIDDEN)
        else:
            raise InvalidRequest(f"action is {move.action!r}; it must be one of {', '.join(Action)}.")
        self._moves.append(move)
        self._changed.append(changed)
        return bool(changed) or self.lost

    def undo(self) -> GameMove:
        """Takes back the last move, even one that ended the game, and returns it.

        Raises:
            InvalidRequest: No move has been made.
        """
        if not self._moves:
            raise InvalidRequest("There is no move to take back.")
        move, changed = self._moves.pop(), self._changed.pop()
        for index in changed:
            self._seen[index] = FLAG if move.action == Action.UNFLAG else HIDDEN
        if move.action in (Action.OPEN, Action.CHORD):
            self._safe_cells_left += len(changed)
        self._hit_mines = []
        return move

    def cells_clicked(self, move: GameMove) -> list[Cell]:
        """Returns the hidden cells that a move would open, before any zero among them spreads.

        Raises:
            InvalidRequest: The cell is off the board.
        """
        shown = self._seen[self._layout.index(move.cell)]
        if move.action == Action.OPEN:
            return [move.cell] if shown == HIDDEN else []
        if move.action != Action.CHORD or shown not in CLUES:
            return []
        width = self._layout.width
        around = [((x, y), self._seen[y * width + x]) for x, y in self._layout.neighbours(move.cell)]
        if shown and CLUES.index(shown) != sum(value == FLAG for _, value in around):
            return []
        return [cell for cell, value in around if value == HIDDEN]

    def _open(self, cells: list[Cell]) -> list[int]:
        opened, width = [], self._layout.width
        for x, y in cells:
            if self._numbers[y * width + x] == MINE:
                self._hit_mines.append((x, y))
            else:
                opened += uncover(self._seen, self._numbers, self._layout.topology.adjacency, y * width + x)
        self._safe_cells_left -= len(opened)
        return opened

    def _mark(self, cell: Cell, before: int, after: int) -> list[int]:
        index = self._layout.index(cell)
        if self._seen[index] != before:
            return []
        self._seen[index] = after
        return [index]


def opening_position(layout: Layout, first_click: Cell | None) -> Position:
    """What a player sees after the first click. With none, or one on a mine, every cell is hidden."""
    game = Game(layout)
    if first_click is not None and not game.over:
        game.open(first_click)
    return game.position
