"""The errors that noguess raises. Each has a stable `code`, and a message that says what to change."""

from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar

LONGEST_QUOTE = 40


class NoguessError(Exception):
    """The base class of every error that noguess raises.

    `code` is a short name for the kind of error, which stays the same from release to release. The message
    says what to change.
    """

    code: ClassVar[str]


class InvalidRequest(NoguessError, ValueError):
    """An argument or an input is malformed or out of range. The message says which."""

    code = "invalid_request"


class AmbiguousSymbol(InvalidRequest):
    """A symbol in a position could mean more than one thing. Say which with `legend`."""

    code = "ambiguous_symbol"


class UnreadablePicture(InvalidRequest):
    """A picture is damaged, shows no board, or has no reading that can be trusted."""

    code = "unreadable_picture"


class OffBoard(InvalidRequest, IndexError):
    """A layout or a position was asked for a cell that it does not have."""


class ImpossibleBoard(NoguessError):
    """It is proved that no board has what was asked for. The message says what to relax."""

    code = "impossible_board"


class InconsistentPosition(NoguessError):
    """No layout of mines fits the position.

    Attributes:
        cells: Clues that cannot all be right, or None if the clues agree with each other.
        feasible_mines: If only the total is at fault, the totals that would fit, as inclusive `(low, high)`
            ranges. Otherwise it is None.
    """

    code = "inconsistent_position"

    def __init__(
        self,
        message: str,
        cells: Sequence[tuple[int, int]] | None = None,
        feasible_mines: Sequence[tuple[int, int]] | None = None,
    ) -> None:
        super().__init__(message)
        self.cells = cells
        self.feasible_mines = feasible_mines


class GameOver(NoguessError):
    """A move was made in a game that has ended."""

    code = "game_over"


class TooHard(NoguessError):
    """The answer was not found within the work or memory allowed. A larger `Budget` may find it."""

    code = "too_hard"


class Cancelled(NoguessError):
    """The call was stopped by `Budget.cancel`."""

    code = "cancelled"


def checked_choice(name: str, value: str, choices: type[StrEnum]) -> StrEnum:
    if type(value) is choices:
        return value
    try:
        return choices(value)
    except ValueError:
        raise InvalidRequest(f"{name} is {value!r}; it must be one of {', '.join(choices)}.") from None


def quoted(text: str) -> str:
    """A user's text as an error's message shows it."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")
