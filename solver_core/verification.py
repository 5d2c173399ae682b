"""Is a given layout fair, how hard is it, and where does logic run out?"""

from dataclasses import dataclass

from solver_core.board import HIDDEN, Cell, Layout, Position, cells_marked, check_first_click
from solver_core.errors import InvalidRequest
from solver_core.explanation import explain_layout
from solver_core.generation import Stats
from solver_core.kernels.budget import Budget
from solver_core.kernels.deal.checker import Checker
from solver_core.logic import LOGIC_BY_RANK, Logic, Step

WORK_PER_START = 500


@dataclass(frozen=True, slots=True)
class VerifyRequest:
    layout: Layout
    first_click: Cell | None
    explain: bool = False

    def __post_init__(self) -> None:
        if self.first_click is not None:
            check_first_click(self.layout.width, self.layout.height, self.first_click)
            object.__setattr__(self, "first_click", tuple(self.first_click))
        elif self.explain:
            raise InvalidRequest("explain needs a first_click. Without either, starts lists the fair ones.")


@dataclass(frozen=True, slots=True)
class Verification:
    no_guess: bool | None
    """None without a first click."""
    stats: Stats
    position: Position | None = None
    """Where logic ran out, if it did."""
    steps: tuple[Step, ...] | None = None
    starts: list[Cell] | None = None
    """Without a first click: the cells from which the board needs no guess."""


def verify(request: VerifyRequest, budget: Budget | None = None) -> Verification:
    budget = budget or Budget()
    layout, click = request.layout, request.first_click
    checker = Checker(layout.width, layout.height, layout.cells, budget)
    if click is None:
        fair = checker.starts()
        budget.spend(WORK_PER_START * fair.count(1))
        return Verification(None, _stats(checker, None), starts=cells_marked(fair, 1, layout.width))
    if layout[click]:
        unopened = Position(layout.width, layout.height, bytes([HIDDEN]) * len(layout.cells))
        return Verification(False, _stats(checker, None), unopened, () if request.explain else None)
    rank = checker.play(*click, Logic.MINE_COUNT.rank)
    steps = explain_layout(layout, click, budget) if request.explain else None
    if rank < 0:
        stuck = Position(layout.width, layout.height, checker.position())
        return Verification(False, _stats(checker, None), stuck, steps)
    return Verification(True, _stats(checker, LOGIC_BY_RANK[rank]), steps=steps)


def _stats(checker: Checker, logic: Logic | None) -> Stats:
    return Stats(*checker.stats(), logic, attempts=None)
