"""Whole games, played by a policy on the boards of a range of seeds."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from math import sqrt
from operator import add

from solver_core.board import Topology, topology_of
from solver_core.generation import GenerateRequest, Strategy, deal_layout
from solver_core.generation.request import STRATEGIES, DealRequest
from solver_core.kernels.budget import Budget
from solver_core.kernels.play.games import Autoplayer
from solver_core.parameters import check_parameters, parameter, request_class
from solver_core.solving.effort import Effort

DEFAULT_GAMES = 1000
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


POLICIES = (
    "Where logic runs out: `logic` stops, `safest` opens the safest cell, and `best` plays `best_move`."
)


@request_class
class GamesRequest(DealRequest):
    """How to deal and play a series of games."""

    strategy: Strategy = parameter(STRATEGIES, default=Strategy.SAFE)
    policy: Policy = parameter(POLICIES, default=Policy.BEST)

    def __post_init__(self) -> None:
        check_parameters(self)
        object.__setattr__(self, "topology", self.board(0).topology)

    @property
    def board_topology(self) -> Topology:
        """The size, `topology` and `wrap` in one."""
        return topology_of(self.width, self.height, self.topology, self.wrap)

    def board(self, game: int) -> GenerateRequest:
        """Returns the request that deals the board of game number `game`, counting from 0."""
        seed = f"{self.seed}/{game}"
        return GenerateRequest(
            self.width,
            self.height,
            self.mines,
            seed,
            self.first_click,
            self.strategy,
            topology=self.topology,
            wrap=self.wrap,
        )


@request_class
class SimulationRequest(GamesRequest):
    """A number of games to play. Game `n`, from 0, is played on the board of the seed `f"{seed}/{n}"`.

    Raises:
        InvalidRequest: A value is out of range.
        ImpossibleBoard: The mines do not fit on the board.
    """

    games: int = parameter(
        "How many to play; from a position, of each candidate.", default=DEFAULT_GAMES, least=1
    )
    effort: Effort = parameter("How hard the policy `best` thinks about each guess.", default=Effort.NORMAL)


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

    @staticmethod
    def counts_of(game: Autoplayer) -> tuple[int, ...]:
        """What a finished game adds to each field."""
        return 1, int(game.won), int(game.won and not game.guesses), game.guesses, *game.cells_opened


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
    game = Autoplayer(request.board_topology, budget, request.effort.rank)
    policy = list(Policy).index(request.policy)
    sums = [0] * len(astuple(Tally()))
    for number in range(start, stop):
        game.start(deal_layout(request.board(number), budget).cells, request.first_click)
        game.finish(policy)
        sums = list(map(add, sums, Tally.counts_of(game)))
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
