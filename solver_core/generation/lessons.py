"""Finds the moment in a game at which a pattern is the only way on. docs/specification.md defines it."""

from dataclasses import dataclass
from enum import StrEnum

from solver_core.board import FLAG, HIDDEN, Cell, Layout, Position
from solver_core.kernels.budget import Budget
from solver_core.kernels.rate.rater import Rater
from solver_core.solving.explanation import explain_position
from solver_core.solving.logic import Step
from solver_core.solving.solution import Verdict

CELL_WORK = 60


class Pattern(StrEnum):
    """A piece of reasoning that a board can teach.

    Attributes:
        ONE_ONE: Two 1s side by side.
        ONE_TWO: A 1 beside a 2.
        ONE_TWO_ONE: A 1, a 2 and a 1 along a wall of hidden cells.
        ONE_TWO_TWO_ONE: A 1, two 2s and a 1 along such a wall.
        CHAIN: Three or more clues together.
        COUNT: The clues together with the number of mines left.
    """

    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CHAIN = "chain"
    COUNT = "count"


PATTERN_INDEX = {pattern: index for index, pattern in enumerate(Pattern)}
"""The kernels' number for each pattern."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """The first moment in a game at which a pattern is the only way on.

    Attributes:
        position: What the player sees then, with a flag on every mine that is known by then.
        step: The deduction that goes on from there. Its wording may change between releases, and so may the
            choice of step for `chain` and `count`.
    """

    position: Position
    step: Step


def find_lesson(layout: Layout, first_click: Cell, pattern: Pattern, budget: Budget) -> Lesson | None:
    """None if the pattern is never the only way on. The first click must be on a safe cell."""
    verdicts = Rater(layout, first_click, budget).stop_at_lesson(PATTERN_INDEX[pattern])
    if verdicts is None:
        return None
    budget.spend(CELL_WORK * len(verdicts))
    covers: dict[int, int] = {Verdict.UNDECIDED: HIDDEN, Verdict.MINE: FLAG}
    position = Position.on(layout.topology, bytes(map(covers.get, verdicts, layout.numbers)))
    return Lesson(position, explain_position(position, layout.mines, True, budget)[0])
