"""What `generate` takes and what it gives."""

import secrets
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from solver_core.board import Cell, Layout, check_first_click, check_size
from solver_core.errors import ImpossibleBoard, InvalidRequest
from solver_core.logic import Logic

LATEST_VERSION = 1


class Strategy(StrEnum):
    NO_GUESS = "no_guess"
    OPENING = "opening"
    SAFE = "safe"
    RELOCATE = "relocate"
    RANDOM = "random"


class Rng(StrEnum):
    PCG = "pcg"
    MT19937 = "mt19937"
    XORSHIFT128PLUS = "xorshift128plus"
    LCG = "lcg"


class Method(StrEnum):
    AUTO = "auto"
    UNIFORM = "uniform"
    REPAIR = "repair"


RNG_INDEX = {rng: index for index, rng in enumerate(Rng)}
"""The kernels' number for each generator."""


def draw_seed() -> str:
    return secrets.token_hex(8)


def default_first_click(width: int, height: int) -> Cell:
    return width // 2, height // 2


def seed_key(seed: str) -> int:
    """The 64 bits from which all of a seed's random streams are derived."""
    return int.from_bytes(sha256(seed.encode()).digest()[:8])


@dataclass(frozen=True, slots=True)
class GenerateRequest:
    width: int
    height: int
    mines: int
    seed: str
    first_click: Cell
    strategy: Strategy = Strategy.NO_GUESS
    rng: Rng = Rng.PCG
    method: Method = Method.AUTO
    min_logic: Logic | None = None
    max_logic: Logic | None = None
    min_3bv: int | None = None
    max_3bv: int | None = None
    version: int = 1

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        check_first_click(self.width, self.height, self.first_click)
        if self.version != LATEST_VERSION:
            raise InvalidRequest(f"version is {self.version}; the only version is {LATEST_VERSION}.")
        if self.mines < 0:
            raise InvalidRequest(f"mines is {self.mines}; it cannot be negative.")
        if self.mines > (room := self.width * self.height - self.cells_kept_clear):
            raise ImpossibleBoard(f"At most {room} mines fit; ask for fewer.")

    @property
    def cells_kept_clear(self) -> int:
        if self.strategy in (Strategy.NO_GUESS, Strategy.OPENING):
            x, y = self.first_click
            return (1 + (x > 0) + (x < self.width - 1)) * (1 + (y > 0) + (y < self.height - 1))
        return 0 if self.strategy == Strategy.RANDOM else 1


@dataclass(frozen=True, slots=True)
class Stats:
    three_bv: int
    openings: int
    islands: int
    logic: Logic | None
    """The weakest rule set that clears the board; None if it needs a guess."""
    attempts: int | None
    """Fresh deals made, this one included; None for a layout that was given."""


@dataclass(frozen=True, slots=True)
class Board:
    layout: Layout
    first_click: Cell
    method: Method | None
    """The one used; None unless the strategy is `no_guess`."""
    no_guess: bool
    stats: Stats
