"""A recorded game, in the one form that every replay format is read into."""

from dataclasses import dataclass

from solver_core.board import Cell, Layout
from solver_core.board.game import GameMove


@dataclass(frozen=True, slots=True)
class Replay:
    """A recorded game.

    Attributes:
        layout: Where the mines are.
        moves: One move for each click on the board, up to the win or the loss. A left click is an `open`, a
            right click a `flag` or an `unflag`, and a double click a `chord`. A wasted click is a move that
            changes nothing. Their `seconds` count from the first click that opened a cell, are 0 before it,
            and never go back.
        format: The name of the file's format: "avf", "evf", "mvf", "rawvf" or "rmv".
        first_click: The `(x, y)` of the first cell that was opened.
        seconds: How long the game took. If it was neither won nor lost, how long the recording ran.
        left: The number of left clicks. Like the next two, it includes those that ended off the board, which
            players' programs count although they are no moves.
        right: The number of right clicks.
        double: The number of double clicks, whether with both buttons, with the middle one or with Shift.
    """

    layout: Layout
    moves: tuple[GameMove, ...]
    format: str
    first_click: Cell
    seconds: float
    left: int
    right: int
    double: int
