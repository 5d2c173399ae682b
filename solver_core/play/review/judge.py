"""The verdict on each move, and what each mistake cost.

Where no cell is safe, a guess is compared with the adviser's by the chance to win, and not by its safety.
kernels/play/comparison.pxd has the scales. A worse guess costs the share of the best score that it gives up.
A needless guess costs its risk, unless it is in a 50/50 that no later clue can settle, as that risk was due
anyway.
"""

from solver_core.board import FLAG, HIDDEN, Cell, Layout, Position
from solver_core.board.game import Action, GameMove
from solver_core.kernels.budget import Budget
from solver_core.kernels.exact.analysis import Analysis
from solver_core.kernels.play.move_scorer import MoveScorer
from solver_core.kernels.uncovering import uncover
from solver_core.play.review.better import Mistake, better_guess, instead_of_risk
from solver_core.play.review.closures import Closures
from solver_core.play.review.results import Grade, ReviewedMove
from solver_core.solving.advice import Basis, Comparison

TOLERANCE = 0.03
"""The share of the best score by which a guess may fall short and still be best, if scores are estimates."""

WORK_PER_CELL_OF_MISTAKE = 2


class Judge:
    """Grades a game's moves in order. Except to check a flag, it uses only what the player could see.

    Attributes:
        costs: For each move so far, the share of the chance to win that it gave up. Some are estimates.
    """

    def __init__(self, layout: Layout, start: Position, explain: bool, budget: Budget) -> None:
        self.costs: list[float] = []
        self._layout, self._mines, self._numbers = layout, layout.mines, layout.numbers
        self._explain, self._budget = explain, budget
        self._seen = bytearray(start.cells)
        self._started, self._adjacency = False, layout.topology.adjacency
        self._analysis = Analysis(start, False, budget)
        self._scorer = MoveScorer(self._analysis, self._mines)
        self._closures = Closures(layout, budget)

    def judge(self, move: GameMove, cells: list[Cell]) -> ReviewedMove:
        """`cells` are those that the move opens or marks."""
        self.costs.append(0.0)
        if not cells:
            return ReviewedMove(*move, Grade.WASTED)
        if move.action in (Action.FLAG, Action.UNFLAG):
            return self._judge_flag(move)
        reviewed = self._judge_click(move, cells) if self._started else ReviewedMove(*move, Grade.FIRST)
        self._started, width = True, self._layout.width
        for x, y in cells:
            opened = uncover(self._seen, self._numbers, self._adjacency, y * width + x)
            self._scorer.see(opened, self._numbers)
            self._closures.see(opened)
        return reviewed

    def _judge_flag(self, move: GameMove) -> ReviewedMove:
        index, flagged = self._layout.index(move.cell), move.action == Action.FLAG
        self._seen[index] = FLAG if flagged else HIDDEN
        return ReviewedMove(*move, Grade.FLAG if self._layout.cells[index] == flagged else Grade.WRONG_FLAG)

    def _judge_click(self, move: GameMove, cells: list[Cell]) -> ReviewedMove:
        risk = self._scorer.risk_of(cells)
        if risk == 0:
            return ReviewedMove(*move, Grade.SAFE, risk)
        if risk < 1 and not self._scorer.had_safe_cell():
            return self._judge_forced_guess(move, risk)
        unavoidable = risk < 1 and self._scorer.was_even_guess()
        self.costs[-1] = 0.0 if unavoidable else risk
        mistake = self._mistake(move, risk)
        better = instead_of_risk(mistake, self._closures, unavoidable, self._explain, self._budget)
        return ReviewedMove(*move, Grade.BLUNDER if risk == 1 else Grade.NEEDLESS_GUESS, risk, better=better)

    def _judge_forced_guess(self, move: GameMove, risk: float) -> ReviewedMove:
        comparison = Comparison(*self._scorer.compare_with_best())
        win_probability = comparison.score if comparison.basis == Basis.ENDGAME else None
        if comparison.shortfall <= (0 if comparison.is_exact else TOLERANCE):
            return ReviewedMove(*move, Grade.BEST_GUESS, risk, win_probability)
        self.costs[-1] = comparison.shortfall
        better = better_guess(self._mistake(move, risk), comparison)
        return ReviewedMove(*move, Grade.WORSE_GUESS, risk, win_probability, better)

    def _mistake(self, move: GameMove, risk: float) -> Mistake:
        self._budget.spend(WORK_PER_CELL_OF_MISTAKE * len(self._seen))
        position = Position.on(self._layout.topology, bytes(self._seen))
        return Mistake(position, move, risk, self._analysis.verdicts())
