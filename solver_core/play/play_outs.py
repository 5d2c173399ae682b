"""Games played on from one position, to compare first moves on the same layouts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from math import sqrt

from solver_core.board import Cell, InputWarning, Position
from solver_core.errors import InvalidRequest
from solver_core.kernels.budget import Budget
from solver_core.kernels.play.games import Autoplayer
from solver_core.parameters import check_parameters, parameter, request_class
from solver_core.play.simulation import Z_95, Policy, SimulationResult, Tally, summarise, wilson_interval
from solver_core.solving.candidates import listed_candidates
from solver_core.solving.draws import FittingLayouts, seeded_below
from solver_core.solving.effort import Effort
from solver_core.solving.parts import whole_of
from solver_core.solving.solution import SolveRequest, checked_candidates
from solver_core.solving.solver import solve

MOST_FIRST_MOVES = 500


@request_class
class PlayOutRequest:
    """Game `n` of each candidate is played on the layout that the seed `f"{seed}/{n}"` draws."""

    position: Position
    mines: int
    candidates: tuple[Cell, ...] = parameter(
        "As `first_moves` gives them.", convert=lambda cells: tuple(map(tuple, cells))
    )
    seed: str
    games: int
    policy: Policy = Policy.BEST
    effort: Effort = Effort.NORMAL

    def __post_init__(self) -> None:
        check_parameters(self)


@dataclass(frozen=True, slots=True)
class FirstMove:
    """How the games went that began with one candidate.

    Attributes:
        cell: The `(x, y)` that was opened first.
        wins: The number of games won.
        win_rate: The share of the games that were won, from 0 to 1.
        interval: The low and high ends of the 95% Wilson confidence interval for the win rate.
        lead: Its win rate less that of the first candidate.
        lead_interval: The 95% confidence interval of `lead`. Both were played on the same layouts, so this
            is the one to judge by: if it holds 0, the games have not told the two apart.
    """

    cell: Cell
    wins: int
    win_rate: float
    interval: tuple[float, float]
    lead: float
    lead_interval: tuple[float, float]


@dataclass(frozen=True, slots=True)
class PlayOutResult(SimulationResult):
    """The result of a simulation from a position. What it inherits is about the first candidate's games.

    Attributes:
        candidates: The result of each first move, in the order in which they were given.
        warnings: What was dropped, assumed or doubted, if the position was read from a text or a picture.
    """

    candidates: tuple[FirstMove, ...]
    warnings: tuple[InputWarning, ...] = ()


def first_moves(
    position: Position, mines: int, candidates: Sequence[Cell] | str | None, budget: Budget
) -> tuple[Cell, ...]:
    """Checks the position, and spells the candidates out: by default, the best move and its rivals."""
    checked = None if candidates is None else checked_candidates(candidates, position)
    solution = solve(SolveRequest(position, mines, advice=checked is None), budget)
    if move := solution.best_move:
        cells = (move.cell, *(other.cell for other in move.alternatives))
    else:
        cells = listed_candidates(checked or (), solution.verdicts, position.width)
    if not cells:
        raise InvalidRequest("There is nothing to play: every cell is open, or is a mine.")
    if len(cells) > MOST_FIRST_MOVES:
        raise InvalidRequest(f"That makes {len(cells):,} candidates; play out at most {MOST_FIRST_MOVES}.")
    return cells


def play_out(request: PlayOutRequest, games: range, budget: Budget | None = None) -> Counter[str]:
    """Gives counts that add up, however the games are split: the `Tally` of the first candidate, and for each
    candidate the games that it `gained` or `lost` where the first did the opposite. With no budget, each
    layout may use a default one."""
    budget = budget or Budget(min(Budget().work * len(games), 2**62))
    position, policy = whole_of(request.position), list(Policy).index(request.policy)
    layouts = FittingLayouts(position, request.mines, budget)
    game = Autoplayer(position.topology, budget, request.effort.rank)
    counts: Counter[str] = Counter()
    for number in games:
        layout, first_won = layouts.draw(seeded_below(f"{request.seed}/{number}")), False
        for index, cell in enumerate(request.candidates):
            game.start(layout, cell, position.cells)
            game.finish(policy)
            if index == 0:
                first_won = game.won
                counts.update(asdict(Tally(*Tally.counts_of(game))))
            elif game.won != first_won:
                counts[f"{'gained' if game.won else 'lost'}_{index}"] += 1
    return counts


def summarise_play_outs(request: PlayOutRequest, counts: Mapping[str, int]) -> PlayOutResult:
    """The counts must have at least one game."""
    first = summarise(Tally(*(counts.get(field.name, 0) for field in fields(Tally))))

    def result_of(index: int, cell: Cell) -> FirstMove:
        games, gained, lost = first.games, counts.get(f"gained_{index}", 0), counts.get(f"lost_{index}", 0)
        wins, lead_interval = first.wins + gained - lost, paired_interval(gained, lost, games)
        interval, lead = wilson_interval(wins, games), (gained - lost) / games
        return FirstMove(cell, wins, wins / games, interval, lead, lead_interval if index else (0.0, 0.0))

    candidates = tuple(result_of(*each) for each in enumerate(request.candidates))
    return PlayOutResult(**asdict(first), candidates=candidates)


def paired_interval(gained: int, lost: int, games: int) -> tuple[float, float]:
    """Wald's, with half a game added to each of the four outcomes, so that few differences prove nothing."""
    games += 2
    centre = (gained - lost) / games
    reach = Z_95 * sqrt(((gained + lost + 1) / games - centre**2) / games)
    return max(centre - reach, -1.0), min(centre + reach, 1.0)
