"""Whole games, played by a policy on the boards of a range of seeds."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from math import sqrt
from operator import add

from solver_core.board import Cell
from solver_core.errors import InvalidRequest
from solver_core.generation import GenerateRequest, Strategy, deal_layout
from solver_core.kernels.budget import Budget
from solver_core.kernels.play.games import Game

Z_95 = 1.959963984540054


class Policy(StrEnum):
    """What to do when logic runs out."""

    LOGIC = "logic"
    """Give up."""
    SAFEST = "safest"
    """Open the first of the safest cells."""
    BEST = "best"
    """Take the adviser's guess."""


@dataclass(frozen=True, slots=True)
class SimulationRequest:
    width: int
    height: int
    mines: int
    seed: str
    first_click: Cell
    strategy: Strategy = Strategy.SAFE
    policy: Policy = Policy.BEST
    games: int = 1000

    def __post_init__(self) -> None:
        self.board(0)
        if self.policy not in tuple(Policy):
            raise InvalidRequest(f"policy is {self.policy!r}; it must be one of {', '.join(Policy)}.")
        if self.games < 1:
            raise InvalidRequest(f"games is {self.games}; it must be at least 1.")

    def board(self, game: int) -> GenerateRequest:
        seed = f"{self.seed}/{game}"
        return GenerateRequest(self.width, self.height, self.mines, seed, self.first_click, self.strategy)


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums over games, so that any split of a simulation adds up to the same."""

    games: int = 0
    wins: int = 0
    wins_without_guess: int = 0
    guesses: int = 0
    """The first click is not one."""
    cells_by_single: int = 0
    cells_by_pair: int = 0
    cells_by_enumeration: int = 0
    cells_by_mine_count: int = 0
    cells_by_guess: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))


@dataclass(frozen=True, slots=True)
class SimulationResult:
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    """Wilson's, at 95%."""
    guesses_per_game: float
    no_guess_rate: float
    cells_by_logic: dict[str, float]
    """Of the cells opened after the first click, the shares that each rule set proved or a guess hit."""


def play_games(request: SimulationRequest, start: int, stop: int, budget: Budget | None = None) -> Tally:
    """Plays games `start` up to `stop`. With no budget, each of them may use a default one."""
    budget = budget or Budget(min(Budget().work * max(stop - start, 1), 2**62))
    game = Game(request.width, request.height, budget)
    policy = list(Policy).index(request.policy)
    sums = [0] * len(astuple(Tally()))
    for number in range(start, stop):
        game.start(deal_layout(request.board(number), budget).cells, request.first_click)
        game.finish(policy)
        outcome = (1, game.won, game.won and not game.guesses, game.guesses, *game.cells_opened)
        sums = list(map(add, sums, outcome))
    return Tally(*sums)


def summarise(tally: Tally) -> SimulationResult:
    """The tally must have at least one game."""
    cells = {
        "single": tally.cells_by_single,
        "pair": tally.cells_by_pair,
        "enumeration": tally.cells_by_enumeration,
        "mine_count": tally.cells_by_mine_count,
        "guess": tally.cells_by_guess,
    }
    opened = max(sum(cells.values()), 1)
    return SimulationResult(
        games=tally.games,
        wins=tally.wins,
        win_rate=tally.wins / tally.games,
        interval=wilson_interval(tally.wins, tally.games),
        guesses_per_game=tally.guesses / tally.games,
        no_guess_rate=tally.wins_without_guess / tally.games,
        cells_by_logic={way: count / opened for way, count in cells.items()},
    )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    scale = games + Z_95**2
    centre = (wins + Z_95**2 / 2) / scale
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / scale
    return (centre - reach if wins else 0.0, centre + reach if wins < games else 1.0)
