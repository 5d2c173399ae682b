"""Hints: the easiest way on from a position, of which the player is told as little as they ask for."""

from dataclasses import dataclass, replace
from enum import StrEnum

from solver_core.board import FLAG, HIDDEN, Cell, InputWarning, Position, cells_marked
from solver_core.kernels.budget import Budget
from solver_core.parameters import Converted, parameter, request_class
from solver_core.solving.conflicts import conflict_names, minimal_conflict
from solver_core.solving.explanation.wording import mine_count
from solver_core.solving.logic import Logic, Step
from solver_core.solving.proofs import easiest_proof, verdicts_of
from solver_core.solving.solution import Move, PositionAndMines, SolveRequest, Verdict
from solver_core.solving.solver import fits, solve

Area = tuple[int, int, int, int]
"""Cells: left, top, right and bottom, all inclusive."""

AREA_BLOCK = 3
"""An area is made of the whole blocks of a fixed grid, so that its middle says nothing."""
FEWEST_CHOICES = 4
"""An area grows until the player has this many cells to choose among, if the board has them."""


class HintLevel(StrEnum):
    """How much a hint gives away. Each level includes those before it.

    Attributes:
        EXISTS: Whether there is a safe cell, and whether a flag is wrong.
        AREA: Where to look.
        CLUES: Which numbers to look at.
        STEP: The reasoning and the safe cell, or else the best guess.
    """

    EXISTS = "exists"
    AREA = "area"
    CLUES = "clues"
    STEP = "step"


@request_class
class HintRequest(PositionAndMines):
    """A position for `hint`, and how much to give away.

    With no total and no density, there is no `best_move`. If the position `continues`, a total is set aside.

    Raises:
        InvalidRequest: More than one of `mines`, `mines_left` and `density` is given, or a value is out of
            range.
    """

    level: Converted[HintLevel, str] = parameter(
        "How much to give away. Each level includes those before it.", default=HintLevel.STEP
    )
    near: Cell | None = parameter("Of equally easy safe cells, take the one nearest to this.", default=None)

    def __post_init__(self) -> None:
        PositionAndMines.__post_init__(self)
        if self.near is not None:
            self.position.index(self.near)


@dataclass(frozen=True, slots=True)
class Hint:
    """What `hint` gives away. Whatever the level does not allow is None.

    Attributes:
        safe_move: Whether some hidden or flagged cell is proved safe.
        wrong_flag: Whether the flags cannot all be right. If so, the rest of the hint leads to a wrong one.
        area: A box that holds the clues and the safe cell, as the `(left, top, right, bottom)` of its cells,
            inclusive. It is also None if there is no safe cell and no wrong flag.
        clues: The numbers that the steps use, in the order of their use.
        steps: The reasoning, which ends in a safe cell; it is empty if there is none. If flags conflict but
            no one of them is proved wrong, it is one step that says so and decides no cell.
        best_move: The guess to make, if no cell is safe. It needs a total or a density.
        warnings: What was dropped, assumed or doubted, if the position was read from a text or a picture.
    """

    safe_move: bool
    wrong_flag: bool
    area: Area | None = None
    clues: tuple[Cell, ...] | None = None
    steps: tuple[Step, ...] | None = None
    best_move: Move | None = None
    warnings: tuple[InputWarning, ...] = ()


def hint(request: HintRequest, budget: Budget | None = None) -> Hint:
    """Finds the shortest way to a safe cell, or to a wrong flag, and tells as much of it as the level allows.

    The way takes as given the flags that are proved right, and no others. It has the fewest steps of one or
    two clues each. Ties go to the easier rule, then to the cell nearest to `near`, then to reading order.
    Only if such steps reach no safe cell is it one step by a stronger rule. A way of three steps or more may,
    rarely, not be the shortest.

    Args:
        request: The position, what is known about its mines, and how much to give away.
        budget: Limits on work and memory, and a way to cancel. The default is `Budget()`.

    Returns:
        The `Hint`, which is the same under every budget that is large enough.

    Raises:
        InconsistentPosition: No layout fits the clues and the total.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """
    budget = budget or Budget()
    position, total, width = request.position, request.total, request.position.width
    verdicts = verdicts_of(position, total, budget)
    flags = cells_marked(position.cells, FLAG, width)
    doubted = [(x, y) for x, y in flags if verdicts[y * width + x] != Verdict.MINE]
    proved_wrong = [(x, y) for x, y in doubted if verdicts[y * width + x] == Verdict.SAFE]
    safe_move = Verdict.SAFE in verdicts
    wrong_flag = bool(proved_wrong or (doubted and not fits(position, True, budget, total)))
    found = Hint(safe_move, wrong_flag, warnings=request.warnings)
    if request.level == HintLevel.EXISTS:
        return found

    steps: tuple[Step, ...] = ()
    shown: list[Cell] = []
    if wrong_flag and not proved_wrong:
        steps, shown = _conflict_of_flags(position, total, doubted, budget)
    elif safe_move:
        goals = proved_wrong or cells_marked(verdicts, Verdict.SAFE, width)
        cell, steps = easiest_proof(position, total, verdicts, goals, request.near, budget)
        shown = [cell]
    clues = tuple(dict.fromkeys(clue for step in steps for clue in step.clues))
    area = _area_around([*clues, *shown], position, FLAG if wrong_flag else HIDDEN) if steps else None
    if request.level != HintLevel.STEP:
        return replace(found, area=area, clues=clues if request.level == HintLevel.CLUES else None)
    best_move = None
    if not safe_move:
        solve_request = SolveRequest(position, request.mines, request.mines_left, request.density)
        best_move = solve(solve_request, budget).best_move
    return replace(found, area=area, clues=clues, steps=steps, best_move=best_move)


def _conflict_of_flags(
    position: Position, total: int | None, doubted: list[Cell], budget: Budget
) -> tuple[tuple[Step], list[Cell]]:
    """A step that decides nothing, and the flags of which at least one is wrong."""
    cells = minimal_conflict(position, True, budget)
    if not cells:
        assert total is not None
        text = f"No layout of {mine_count(total)} has one under every flag, so at least one flag is wrong."
        return (Step(Logic.MINE_COUNT, None, (), (), (), text),), doubted
    names = conflict_names(position, cells)
    around = {near for cell in cells for near in position.neighbours(cell) if position[near] == FLAG}
    if len(cells) == 1:
        text = f"There are {len(around)} flags around {names}, so at least one of them is wrong."
    else:
        text = f"The flags around {names} leave no way to meet those clues, so at least one flag is wrong."
    logic = {1: Logic.SINGLE, 2: Logic.PAIR}.get(len(cells), Logic.ENUMERATION)
    return (Step(logic, None, tuple(cells), (), (), text),), [flag for flag in doubted if flag in around]


def _area_around(cells: list[Cell], position: Position, choice: int) -> Area:
    """`choice` is the value of the cells among which the player must find the one that is meant."""
    columns, rows = zip(*cells, strict=True)
    left, top = (min(places) // AREA_BLOCK * AREA_BLOCK for places in (columns, rows))
    right, bottom = ((max(places) // AREA_BLOCK + 1) * AREA_BLOCK - 1 for places in (columns, rows))
    width, wanted = position.width, min(FEWEST_CHOICES, position.cells.count(choice))
    while True:
        left, top = max(left, 0), max(top, 0)
        right, bottom = min(right, width - 1), min(bottom, position.height - 1)
        starts = range(top * width, (bottom + 1) * width, width)
        if sum(position.cells.count(choice, start + left, start + right + 1) for start in starts) >= wanted:
            return left, top, right, bottom
        left, top, right, bottom = left - 1, top - 1, right + 1, bottom + 1
