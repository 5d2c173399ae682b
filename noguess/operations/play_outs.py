"""Play on from a position, and measure how often each first move wins."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from marshmallow.fields import Float, Integer

from noguess.batches.games_plan import GamesPlan, games_in
from noguess.batches.plan import fingerprint_of
from noguess.operations.read import read_input
from noguess.problems import Document, InconsistentRequest
from noguess.schemas.deals import seed_in
from noguess.schemas.inputs import warning_documents, warnings_of
from noguess.schemas.parameters import Coordinates, Values, about
from noguess.schemas.replies import Reply, chance, pair_of
from noguess.settings import Settings
from noguess.tasks import decode_grid, encode_grid, encode_payload, fields_of
from solver_core.board import InputWarning, Position
from solver_core.errors import InconsistentPosition, InvalidRequest
from solver_core.kernels.budget import Budget
from solver_core.play.play_outs import (
    PlayOutRequest,
    PlayOutResult,
    first_moves,
    play_out,
    summarise_play_outs,
)
from solver_core.play.simulation import Policy
from solver_core.solving.effort import Effort
from solver_core.solving.solution import SolveRequest, needs_whole_board

_ONLY_FOR_DEALS = ("preset", "width", "height", "first_click", "strategy")


class FirstMoveReply(Reply):
    cell = Coordinates()
    wins = Integer()
    win_rate = chance()
    interval = pair_of(Float(), **about("The 95% confidence interval of `win_rate`."))
    lead = Float(**about("Its `win_rate` less that of the first candidate, on the same layouts."))
    lead_interval = pair_of(Float(), **about("The 95% confidence interval of `lead`."))


@dataclass
class PlayOutPlan(GamesPlan):
    """An item is one layout, on which every candidate is played."""

    request: PlayOutRequest
    seed_drawn: bool = False
    warnings: tuple[InputWarning, ...] = ()

    def __post_init__(self) -> None:
        self.count, self.seed = self.request.games, self.request.seed

    @classmethod
    def read(cls, values: Values, settings: Settings, budget: Budget) -> Self:
        """Reading the position, checking it and choosing any candidates spend from `budget`."""
        for name in _ONLY_FOR_DEALS:
            if name in values:
                raise InvalidRequest(
                    f"{name} is for dealing boards; leave it out to play on from a position."
                )
        games = games_in(values, settings)
        reading, options, context = read_input(values, settings, budget)
        position, mines, warnings = reading.trusted_position, options["mines"], tuple(context.warnings)
        if position.continues:
            raise needs_whole_board("Playing on from a position")
        if mines is None:
            raise InvalidRequest("Playing on from a position needs its total of mines: give mines.")
        try:
            candidates = first_moves(position, mines, options.get("candidates"), budget)
        except InconsistentPosition as error:
            asked = SolveRequest(position, mines)
            raise InconsistentRequest(error, asked, warning_documents(warnings)) from None
        settings.check_limit(
            "max_batch_items", games * len(candidates), "games times candidates is too large"
        )
        seed = seed_in(values, settings, "max_batch_seed_length")
        options |= {"candidates": candidates, "games": games, "seed": seed}
        return cls(_request_of(position, options), "seed" not in values, warnings)

    def payload(self) -> bytes:
        return encode_payload(_stored(self.request) | {"warnings": warning_documents(self.warnings)})

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        stored = json.loads(payload)
        position, warnings = Position(*decode_grid(stored.pop("position"))), stored.pop("warnings")
        return cls(_request_of(position, stored), warnings=warnings_of(warnings))

    def fingerprint(self) -> str:
        request = replace(self.request, seed="drawn") if self.seed_drawn else self.request
        return fingerprint_of(self.kind, _stored(request), self.seed_drawn)

    def counts_of(self, games: range, budget: Budget | None) -> Mapping[str, int]:
        return play_out(self.request, games, budget)

    def result(self, counts: Mapping[str, int]) -> PlayOutResult:
        return replace(summarise_play_outs(self.request, counts), warnings=self.warnings)

    def summary(self, counts: Mapping[str, int]) -> Document | None:
        summary = super().summary(counts)
        return summary and summary | {"warnings": warning_documents(self.warnings)}


def _request_of(position: Position, values: Values) -> PlayOutRequest:
    policy, effort = Policy(values.get("policy", Policy.BEST)), Effort(values.get("effort", Effort.NORMAL))
    candidates = tuple((x, y) for x, y in values["candidates"])
    return PlayOutRequest(
        position, values["mines"], candidates, values["seed"], values["games"], policy, effort
    )


def _stored(request: PlayOutRequest) -> Values:
    options = fields_of(request, "mines candidates seed games policy effort")
    return {"position": encode_grid(request.position), **options}
