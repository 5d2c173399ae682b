"""Play whole games, and measure the win rate."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Self

from marshmallow.fields import Dict, Float, Integer

from noguess.operations.allowance import Allowance, Failed
from noguess.operations.deals import STRATEGIES, DealParameters, batch_seed, complete_deal
from noguess.operations.plan import Chunk, Plan, Share, fingerprint_of
from noguess.operations.task import encode_payload, fields_of
from noguess.parameters import Choice, Values, Whole, about
from noguess.problems import Document
from noguess.replies import Reply, chance, pair_of
from noguess.settings import Settings
from solver_core.generation import Strategy
from solver_core.kernels.budget import Budget
from solver_core.simulation import Policy, SimulationRequest, Tally, play_games, summarise

DEFAULT_GAMES = 1000


class SimulationParameters(DealParameters):
    seed = batch_seed()
    strategy = Choice(Strategy, STRATEGIES, default=Strategy.SAFE)
    policy = Choice(
        Policy,
        "Where logic runs out: `logic` stops, `safest` opens the safest cell, and `best` plays `best_move`.",
        default=Policy.BEST,
    )
    games = Whole(1, **about("How many to play.", default=DEFAULT_GAMES))


class SimulationResultReply(Reply):
    games = Integer()
    wins = Integer()
    win_rate = chance()
    interval = pair_of(Float(), **about("The 95% confidence interval of `win_rate`."))
    guesses_per_game = Float()
    no_guess_rate = chance(**about("The share of games won without a guess."))
    cells_by_logic = Dict(
        values=Float(), **about("The shares of cells that each rule set, or a `guess`, opened.")
    )


@dataclass
class SimulationPlan(Plan):
    """An item is a game. A chunk's counts are its tally."""

    kind = "simulation"
    has_lines = False
    parameters = SimulationParameters()
    request: SimulationRequest
    seed_drawn: bool = False

    def __post_init__(self) -> None:
        self.count, self.seed = self.request.games, self.request.seed

    @classmethod
    def read(cls, values: Values, settings: Settings) -> Self:
        games = values.get("games", min(DEFAULT_GAMES, settings.max_batch_items))
        settings.check_limit("max_batch_items", games, "games is too large")
        deal = complete_deal(values, settings, "max_batch_seed_length")
        return cls(_request_of(deal | {"games": games}), seed_drawn="seed" not in values)

    def payload(self) -> bytes:
        return encode_payload(_stored(self.request))

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        return cls(_request_of(json.loads(payload)))

    def fingerprint(self) -> str:
        request = replace(self.request, seed="drawn") if self.seed_drawn else self.request
        return fingerprint_of(self.kind, _stored(request), self.seed_drawn)

    def play(self, games: range, budget: Budget | None) -> Tally:
        return play_games(self.request, games.start, games.stop, budget)

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        try:
            tally = self.play(share.items, allowance.next_budget())
        except Exception:
            return self._run_singly(share.items, allowance)
        return Chunk(size=len(share.items), counts=asdict(tally))

    def summary(self, counts: Mapping[str, int]) -> Document | None:
        return asdict(summarise(Tally(**counts))) if counts.get("games") else None

    def _run_singly(self, games: range, allowance: Allowance) -> Chunk:
        """Slower, but only the game at fault fails."""
        results = list(allowance.each(games, lambda game, budget: self.play(range(game, game + 1), budget)))
        problems = [result.problem for result in results if isinstance(result, Failed)]
        tally = sum((result for result in results if isinstance(result, Tally)), Tally())
        data = problems[0] if problems else b""
        return Chunk(size=len(results), data=data, failed=len(problems), counts=asdict(tally))


def _request_of(values: Values) -> SimulationRequest:
    types = {"first_click": tuple, "strategy": Strategy, "policy": Policy}
    return SimulationRequest(**values | {name: types[name](values[name]) for name in types.keys() & values})


def _stored(request: SimulationRequest) -> Values:
    return fields_of(request, "width height mines seed first_click strategy policy games")
