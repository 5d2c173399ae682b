"""Play whole games, and measure the win rate. With a `board`, the request is for `play_outs.py`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Self

from marshmallow.fields import Dict, Float, Integer, Nested

from noguess.batches.games_plan import DEFAULT_GAMES, GamesPlan, games_in
from noguess.batches.plan import fingerprint_of
from noguess.operations.play_outs import FirstMoveReply, PlayOutPlan
from noguess.operations.read import Sides, legend_field
from noguess.schemas.deals import STRATEGIES, DealParameters, batch_seed, complete_deal
from noguess.schemas.guesses import Candidates, effort_field
from noguess.schemas.inputs import warnings_field
from noguess.schemas.parameters import Choice, Grid, Values, Whole, about
from noguess.schemas.replies import Reply, chance, pair_of
from noguess.settings import Settings
from noguess.tasks import encode_payload, fields_of
from solver_core.errors import InvalidRequest
from solver_core.generation import Strategy
from solver_core.kernels.budget import Budget
from solver_core.play.simulation import (
    Policy,
    SimulationRequest,
    SimulationResult,
    Tally,
    play_games,
    summarise,
)
from solver_core.solving.effort import Effort

_ONLY_FOR_POSITIONS = ("candidates", "legend", "continues")


class SimulationParameters(DealParameters):
    seed = batch_seed()
    strategy = Choice(Strategy, STRATEGIES, default=Strategy.SAFE)
    policy = Choice(
        Policy,
        "Where logic runs out: `logic` stops, `safest` opens the safest cell, and `best` plays `best_move`.",
        default=Policy.BEST,
    )
    games = Whole(1, **about("How many to play; from a position, of each candidate.", default=DEFAULT_GAMES))
    effort = effort_field("How hard the policy `best` thinks about each guess.")
    board = Grid("A position to play on from, with `mines`, on layouts drawn evenly from all that fit.")
    candidates = Candidates("The first moves to try in a position; by default the best move and its rivals.")
    legend = legend_field()
    continues = Sides()


class SimulationResultReply(Reply):
    optional = ("candidates", "warnings")
    games = Integer()
    wins = Integer()
    win_rate = chance()
    interval = pair_of(Float(), **about("The 95% confidence interval of `win_rate`."))
    guesses_per_game = Float()
    no_guess_rate = chance(**about("The share of games won without a guess."))
    cells_by_logic = Dict(
        values=Float(), **about("The shares of cells that each rule set, or a `guess`, opened.")
    )
    candidates = Nested(
        FirstMoveReply, many=True, **about("From a position: each first move. The rest is about the first.")
    )
    warnings = warnings_field()


@dataclass
class SimulationPlan(GamesPlan):
    """Each game is played on a board of its own."""

    parameters = SimulationParameters()
    request: SimulationRequest
    seed_drawn: bool = False

    def __post_init__(self) -> None:
        self.count, self.seed = self.request.games, self.request.seed

    @classmethod
    def read(cls, values: Values, settings: Settings) -> Self:
        for name in _ONLY_FOR_POSITIONS:
            if name in values:
                raise InvalidRequest(f"{name} is for playing on from a position: give board too.")
        games = games_in(values, settings)
        deal = complete_deal(values, settings, "max_batch_seed_length")
        return cls(_request_of(deal | {"games": games}), seed_drawn="seed" not in values)

    def payload(self) -> bytes:
        return encode_payload(_stored(self.request))

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> GamesPlan:  # type: ignore[override]
        """Play-outs are stored under this kind too."""
        stored = json.loads(payload)
        return PlayOutPlan.from_payload(payload, count) if "position" in stored else cls(_request_of(stored))

    def fingerprint(self) -> str:
        request = replace(self.request, seed="drawn") if self.seed_drawn else self.request
        return fingerprint_of(self.kind, _stored(request), self.seed_drawn)

    def play(self, games: range, budget: Budget | None) -> Tally:
        return play_games(self.request, games.start, games.stop, budget)

    def counts_of(self, games: range, budget: Budget | None) -> Mapping[str, int]:
        return asdict(self.play(games, budget))

    def result(self, counts: Mapping[str, int]) -> SimulationResult:
        return summarise(Tally(**counts))


def read_simulation(
    values: Values, settings: Settings, budget: Budget | None = None
) -> SimulationPlan | PlayOutPlan:
    """Makes the plan from what `SimulationParameters` loaded. A position is read within `budget`."""
    if "board" in values:
        return PlayOutPlan.read(values, settings, budget or settings.job_budget())
    return SimulationPlan.read(values, settings)


def _request_of(values: Values) -> SimulationRequest:
    types = {"first_click": tuple, "strategy": Strategy, "policy": Policy, "effort": Effort}
    return SimulationRequest(**values | {name: types[name](values[name]) for name in types.keys() & values})


def _stored(request: SimulationRequest) -> Values:
    stored = fields_of(request, "width height mines seed first_click strategy policy games")
    return stored if request.effort == Effort.NORMAL else stored | {"effort": request.effort}
