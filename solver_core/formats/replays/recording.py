"""What every format of recorded game is read into: a layout, and what the mouse did."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from solver_core.board import Layout
from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context

USUAL_CELL_SIZE = 16

_GUESSES_LOSE = 6
_MINES_MOVE = range(7, 11)


class EventKind(IntEnum):
    MOVE = auto()
    """Any number of movements, at the latest of their times."""
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    SHIFT_LEFT_DOWN = auto()
    SWITCH_QUESTION_MARKS = auto()
    WON = auto()
    """The file says that the game was won, so its clicks must clear the board."""


MOVEMENT = 1
"""The code of a movement in AVF, EVF and RMV."""

NUMBERED = {
    2: EventKind.LEFT_DOWN,
    3: EventKind.LEFT_UP,
    4: EventKind.RIGHT_DOWN,
    5: EventKind.RIGHT_UP,
    6: EventKind.MIDDLE_DOWN,
    7: EventKind.MIDDLE_UP,
}
"""The other codes that EVF and RMV share."""


class Event(NamedTuple):
    """`x` and `y` are pixels from the board's top left corner, and may lie off the board."""

    kind: EventKind
    milliseconds: int = 0
    x: int = 0
    y: int = 0


class Recording(NamedTuple):
    layout: Layout
    events: Iterable[Event | int]
    """They are read lazily, so damage shows only as they are played.

    Nearly all are movements, of which only the time matters, so a movement is a bare number of milliseconds.
    """
    question_marks: bool = False
    cell_size: int = USUAL_CELL_SIZE
    left_click_chords: bool = False
    always_ends: bool = False
    """For a format in which only a game that stops too soon shows that the file was cut."""


def early_flag(x: int, y: int) -> tuple[Event, Event]:
    """A flag that was placed before the recording began, as the right click that it took."""
    return Event(EventKind.RIGHT_DOWN, 0, x, y), Event(EventKind.RIGHT_UP, 0, x, y)


def check_mode(mode: int, context: Context) -> None:
    """Takes the number of a mode, as EVF and RMV write it."""
    if mode >= _MINES_MOVE.stop:
        raise other_rules(f"in mode {mode}")
    if mode in _MINES_MOVE:
        context.warn(
            "moving_mines",
            f"The game was played in mode {mode}, which moves mines during play. The layout is the last "
            "one, and the ordinary odds of a guess did not apply.",
        )
    elif mode == _GUESSES_LOSE:
        context.warn(
            "guesses_lose",
            f"The game was played in mode {mode}, in which every guess loses, whatever its ordinary odds.",
        )


def other_rules(how: str) -> InvalidRequest:
    return InvalidRequest(
        f"The game was played {how}, which has other rules for clicks. Only the standard rules are followed."
    )
