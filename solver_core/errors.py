"""Every way a request can fail. `code` is stable; the message says what to change."""

from collections.abc import Sequence
from typing import ClassVar


class NoguessError(Exception):
    code: ClassVar[str]


class InvalidRequest(NoguessError, ValueError):
    code = "invalid_request"


class AmbiguousSymbol(InvalidRequest):
    code = "ambiguous_symbol"


class OffBoard(InvalidRequest, IndexError):
    """A layout or a position was asked for a cell that it does not have."""


class ImpossibleBoard(NoguessError):
    """No board has what was asked for."""

    code = "impossible_board"


class InconsistentPosition(NoguessError):
    """No layout fits: `cells` are clues that conflict, or else `feasible_mines` are the totals that fit."""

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


class TooHard(NoguessError):
    """The work or memory budget ran out. A larger one may succeed."""

    code = "too_hard"


class Cancelled(NoguessError):
    code = "cancelled"
