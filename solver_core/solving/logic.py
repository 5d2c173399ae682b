"""The rule sets, and a step of reasoning under one of them."""

from dataclasses import dataclass
from enum import StrEnum

from solver_core.board import Cell


class Logic(StrEnum):
    """A rule set: how much a player considers at once. Each one includes those before it.

    Compare rule sets by `rank`, because `<` compares their names.

    Attributes:
        SINGLE: The player uses one clue at a time.
        PAIR: The player uses any two clues together.
        ENUMERATION: The player uses all the clues together.
        MINE_COUNT: The player uses all the clues and the total number of mines.
    """

    SINGLE = "single"
    PAIR = "pair"
    ENUMERATION = "enumeration"
    MINE_COUNT = "mine_count"

    @property
    def rank(self) -> int:
        """The strength of the rule set, from 0 for `SINGLE` to 3 for `MINE_COUNT`."""
        return LOGIC_BY_RANK.index(self)


LOGIC_BY_RANK = tuple(Logic)


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction in an explanation. It follows from its clues and from the steps before it.

    Attributes:
        logic: The rule set that the step needs.
        pattern: The name by which players know the step, such as "1-2-1", or None if it has none.
        clues: The opened cells whose numbers the step uses.
        safe_cells: The cells that it proves safe.
        mine_cells: The cells that it proves to be mines.
        text: The reasoning in English. The wording may change between releases.
    """

    logic: Logic
    pattern: str | None
    clues: tuple[Cell, ...]
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    text: str
