"""What `solve` takes and what it gives."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from fractions import Fraction
from math import isnan
from typing import TypeVar

from solver_core.board import FLAG, Cell, Position, cells_marked
from solver_core.errors import InvalidRequest
from solver_core.logic import Step
from solver_core.risk import Risk, risk_of

SOLVER_VERSION = 1
"""Raise it when advice or the wording of steps changes: cached answers are keyed by it."""

DEFAULT_EXACT_DIGITS = 5_000_000

T = TypeVar("T")


class Flags(StrEnum):
    CHECK = "check"
    TRUST = "trust"


class Verdict(IntEnum):
    UNDECIDED = 0
    SAFE = 1
    MINE = 2
    OPENED = 3


class Reason(StrEnum):
    SAFE = "safe"
    ENDGAME = "endgame"
    SEALED_REGION = "sealed_region"
    FORCED_GUESS = "forced_guess"
    LOOKAHEAD = "lookahead"
    SAFEST = "safest"


@dataclass(frozen=True, slots=True)
class SolveRequest:
    """Give at most one of `mines` (the total), `mines_left` (the total less flags) and `density`."""

    position: Position
    mines: int | None = None
    mines_left: int | None = None
    density: float | None = None
    flags: Flags = Flags.CHECK
    explain: bool = False
    exact: bool = False
    advice: bool = True

    def __post_init__(self) -> None:
        given = [value for value in (self.mines, self.mines_left, self.density) if value is not None]
        if len(given) > 1:
            raise InvalidRequest("Give only one of mines, mines_left and density.")
        if self.density is not None and not 0 < self.density < 1:
            raise InvalidRequest(f"density is {self.density}; it must be above 0 and below 1.")
        if self.flags not in (Flags.CHECK, Flags.TRUST):
            raise InvalidRequest(f"flags is {self.flags!r}; it must be check or trust.")
        total = self.total
        if total is not None and total < 0:
            raise InvalidRequest(f"That makes {total} mines in all; the total cannot be negative.")

    @property
    def total(self) -> int | None:
        return self.mines if self.mines_left is None else self.mines_left + self.position.flags


@dataclass(frozen=True, slots=True)
class Alternative:
    cell: Cell
    mine_probability: float
    score: float


@dataclass(frozen=True, slots=True)
class Move:
    cell: Cell
    mine_probability: float
    reason: Reason
    text: str
    win_probability: float | None
    alternatives: tuple[Alternative, ...]


@dataclass(frozen=True, slots=True)
class Solution:
    """Grids are kept flat, in reading order, and unpacked only by the property that is asked for."""

    position: Position
    mines: int | None
    verdicts: bytes
    """A `Verdict` a cell."""
    packed_probabilities: bytes | None
    """A native double a cell; NaN where it is opened."""
    interior_probability: float | None = None
    prior: float | None = None
    forced_guesses: tuple[tuple[Cell, ...], ...] = ()
    dead_cells: tuple[Cell, ...] = ()
    best_move: Move | None = None
    steps: tuple[Step, ...] | None = None
    layouts: int | None = None
    fractions: list[list[Fraction | None]] | None = None

    @property
    def safe_cells(self) -> list[Cell]:
        return cells_marked(self.verdicts, Verdict.SAFE, self.position.width)

    @property
    def mine_cells(self) -> list[Cell]:
        return cells_marked(self.verdicts, Verdict.MINE, self.position.width)

    @property
    def wrong_flags(self) -> list[Cell]:
        if FLAG not in self.position.cells:
            return []
        return [cell for cell in self.safe_cells if self.position[cell] == FLAG]

    @property
    def probabilities(self) -> list[list[float | None]] | None:
        if self.packed_probabilities is None:
            return None
        chances = memoryview(self.packed_probabilities).cast("d").tolist()
        return in_rows([None if isnan(chance) else chance for chance in chances], self.position.width)

    @property
    def risk(self) -> list[list[Risk | None]] | None:
        rows = self.probabilities
        if rows is None:
            return None
        return [[None if chance is None else risk_of(chance) for chance in row] for row in rows]


def in_rows(cells: list[T], width: int) -> list[list[T]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
