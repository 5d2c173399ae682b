"""Whole games, played by a policy on the boards of a range of seeds."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from math import sqrt
from operator import add

from solver_core.board import Cell
from solver_core.errors import InvalidRequest, checked_choice
from solver_core.generation import GenerateRequest, Strategy, deal_layout
from solver_core.kernels.budget import Budget
from solver_core.kernels.play.games import Autoplayer
from solver_core.solving.effort import Effort

Z_95 = 1.959963984540054


class Policy(StrEnum):
    """What a simulated player does when no cell can be proved safe.

    Attributes:
        LOGIC: The player gives up.
        SAFEST: The player opens the safest cell, and of equals the first in reading order.
        BEST: The player opens the cell that the solver advises.
    """

    LOGIC = "logic"
    SAFEST = "safest"
    BEST = "best"


@dataclass(frozen=True, slots=True)
class SimulationRequest:
    """A number of games to play, and how to deal and play them.

    Attributes:
        width: The number of columns, from 1 to 255.
        height: The number of rows, from 1 to 255.
        mines: The number of mines.
        seed: Any text. Game `n`, counting from 0, is played on the board of the seed `f"{seed}/{n}"`.
        first_click: The `(x, y)` that is opened first in every game.
        strategy: What each board promises about that click.
        policy: What the player does when no cell can be proved safe.
        games: The number of games, which is at least 1.
        effort: How hard the policy `best` thinks about each guess.

    Raises:
        InvalidRequest: A value is out of range.
        ImpossibleBoard: The mines do not fit on the board.
    """

    width: int
    height: int
    mines: int
    seed: str
    first_click: Cell
    strategy: Strategy = Strategy.SAFE
    policy: Policy = Policy.BEST
    games: int = 1000
    effort: Effort = Effort.NORMAL

    def __post_init__(self) -> None:
        self.board(0)
        checked_choice("policy", self.policy, Policy)
        checked_choice("effort", self.effort, Effort)
        if self.games < 1:
            raise InvalidRequest(f"games is {self.games}; it must be at least 1.")

    def board(self, game: int) -> GenerateRequest:
        """Returns the request that deals the board of game number `game`, counting from 0."""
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
    """How a policy did over the games of a simulation.

    Attributes:
        games: The number of games played.
        wins: The number of games won.
        win_rate: The share of the games that were won, from 0 to 1.
        interval: The low and high ends of the 95% Wilson confidence interval for the win rate.
        guesses_per_game: The mean number of guesses. The first click does not count as one.
        no_guess_rate: The share of the games that were won without a guess.
        cells_by_logic: Of the cells opened after the first click, the share that each rule set proved, under
            its name, and the share that was guessed, under "guess".
    """

    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    guesses_per_game: float
    no_guess_rate: float
    cells_by_logic: dict[str, float]


def play_games(request: SimulationRequest, start: int, stop: int, budget: Budget | None = None) -> Tally:
    """Plays games `start` up to `stop`. With no budget, each of them may use a default one."""
    budget = budget or Budget(min(Budget().work * max(stop - start, 1), 2**62))
    game = Autoplayer(request.width, request.height, budget, Effort(request.effort).rank)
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
