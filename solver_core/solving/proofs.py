"""The short reasoning for one cell, with none of the steps that the rest of the position would take.

"Fewest" counts steps of one clue or of two, and a 1-2-1 is two of those. `enumeration` could prove almost
any cell in a single step that nobody can follow, so it is used only where those rules cannot reach the goal,
and `mine_count` only where it cannot either. Among equally short ways, the one with the fewest steps of two
clues wins. The search is exact, but may give up on a way of three steps or more, and then takes one that
may be longer.
"""

from typing import NamedTuple

from solver_core.board import FLAG, HIDDEN, Cell, Position, cells_marked
from solver_core.errors import InconsistentPosition, InvalidRequest
from solver_core.kernels.budget import Budget
from solver_core.kernels.explain.reasoner import Reasoner
from solver_core.solving.explanation.counting import COMPARED_CLUES, COMPARED_TARGETS, counted_step
from solver_core.solving.explanation.in_parts import steps_in
from solver_core.solving.explanation.shortest import RuleIndex, shortest_way, steps_of
from solver_core.solving.explanation.suppositions import enumeration_steps
from solver_core.solving.explanation.wording import cell_name
from solver_core.solving.logic import Logic, Step
from solver_core.solving.parts import Part
from solver_core.solving.solution import SolveRequest, Verdict
from solver_core.solving.solver import closure, solve, strongest_logic

SORTED_CELL_WORK = 800


class Proof(NamedTuple):
    """A cell, and the reasoning that decides it.

    Attributes:
        cell: The `(x, y)` that the last step decides.
        steps: Each follows from its clues, the steps before it, and the flags that are proved right.
    """

    cell: Cell
    steps: tuple[Step, ...]


def steps_to(
    position: Position, mines: int | None, cell: Cell, budget: Budget | None = None
) -> tuple[Step, ...]:
    """Gives the fewest steps that prove one cell safe, or a mine.

    Args:
        position: What the player sees. Flags on other cells are relied on if they are proved right.
        mines: The total number of mines, flagged ones included, or None if it is not known. It is set
            aside if the position `continues`.
        cell: The `(x, y)` of a hidden or flagged cell.
        budget: Limits on work and memory, and a way to cancel. The default is `Budget()`.

    Raises:
        InvalidRequest: The cell is off the board, is open, or cannot be decided.
        InconsistentPosition: No layout fits the clues and the total.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """
    budget, index = budget or Budget(), position.index(cell)
    mines = None if position.continues else mines
    verdicts = verdicts_of(position, mines, budget)
    if verdicts[index] not in (Verdict.SAFE, Verdict.MINE):
        raise InvalidRequest(f"{cell_name(cell)} is not a hidden cell that the position decides.")
    return easiest_proof(position, mines, verdicts, [(cell[0], cell[1])], None, budget).steps


def verdicts_of(position: Position, mines: int | None, budget: Budget) -> bytes:
    """All that the clues and the total prove. It relies on no flag."""
    try:
        return closure(position, strongest_logic(mines), mines, False, budget)
    except InconsistentPosition:
        # `solve` is slower, as it counts the layouts too, but its error says what is wrong.
        return solve(SolveRequest(position, mines, advice=False), budget).verdicts


def easiest_proof(
    position: Position,
    mines: int | None,
    verdicts: bytes,
    cells: list[Cell],
    near: Cell | None,
    budget: Budget,
) -> Proof:
    """A proof of any one of `cells`, which are in reading order, and all of which `verdicts` decides."""
    if not position.is_fully_seen:
        part = Part(position)
        verdicts, cells = part.padded(verdicts, Verdict.UNDECIDED), list(map(part.in_whole, cells))
        proof = easiest_proof(part.whole, mines, verdicts, cells, near and part.in_whole(near), budget)
        return Proof(part.in_sight([proof.cell])[0], steps_in(part, proof.steps))
    budget.spend(SORTED_CELL_WORK * (len(cells) + position.flags))
    if near is not None:
        cells = sorted(cells, key=lambda cell: (cell[0] - near[0]) ** 2 + (cell[1] - near[1]) ** 2)
    width, given = position.width, _with_right_flags(position, verdicts, set(cells))

    def proved_by(logic: Logic) -> tuple[bytes, dict[Cell, bool]]:
        found = verdicts if logic == Logic.MINE_COUNT else closure(given, logic, None, True, budget)
        marks = ((cell, found[cell[1] * width + cell[0]]) for cell in cells)
        return found, {cell: mark == Verdict.MINE for cell, mark in marks if mark != Verdict.UNDECIDED}

    easy, targets = proved_by(Logic.PAIR)
    if targets:
        return proof_by_pairs(given, easy, list(targets), budget)
    reasoner = Reasoner(given, True, budget)
    if targets := proved_by(Logic.ENUMERATION)[1]:
        step = next(enumeration_steps(reasoner, targets))
    else:
        assert mines is not None
        compared = COMPARED_TARGETS if len(reasoner.live_clues()) <= COMPARED_CLUES else 1
        tried = list(proved_by(Logic.MINE_COUNT)[1].items())[:compared]
        step = counted_step(reasoner, mines - reasoner.known_mines, tried)
    decided = {*step.safe_cells, *step.mine_cells}
    return Proof(next(cell for cell in cells if cell in decided), (step,))


def proof_by_pairs(position: Position, verdicts: bytes, cells: list[Cell], budget: Budget) -> Proof:
    """A proof of any one of `cells`, all of which `pair` proves. It looks only at the clues near them."""
    rule_index = RuleIndex(position, verdicts, budget)
    cell, way = shortest_way(rule_index, cells)
    return Proof(cell, tuple(steps_of(rule_index, way)))


def _with_right_flags(position: Position, verdicts: bytes, to_prove: set[Cell]) -> Position:
    width = position.width
    flags = cells_marked(position.cells, FLAG, width)
    unproved = [(x, y) for x, y in flags if verdicts[y * width + x] != Verdict.MINE or (x, y) in to_prove]
    return position.with_cells(unproved, HIDDEN)
