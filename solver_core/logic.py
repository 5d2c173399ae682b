"""The rule sets, and a step of reasoning under one of them."""

from dataclasses import dataclass
from enum import StrEnum

from solver_core.board import Cell


class Logic(StrEnum):
    """Four nested rule sets, weakest first. Compare them by `rank`, which the kernels use too."""

    SINGLE = "single"
    PAIR = "pair"
    ENUMERATION = "enumeration"
    MINE_COUNT = "mine_count"

    @property
    def rank(self) -> int:
        return LOGIC_BY_RANK.index(self)


LOGIC_BY_RANK = tuple(Logic)


@dataclass(frozen=True, slots=True)
class Step:
    """From `clues` and the steps before it, `safe_cells` are safe and `mine_cells` are mines."""

    logic: Logic
    pattern: str | None
    clues: tuple[Cell, ...]
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    text: str
