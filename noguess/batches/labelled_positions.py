"""A batch of labelled positions: drawn from games, solved, and given with their true layouts."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

import orjson
from marshmallow.fields import String
from marshmallow.validate import Range

from noguess.batches import packed_positions
from noguess.batches.allowance import Allowance, Failed
from noguess.batches.plan import Chunk, Plan, Share, fingerprint_of, problem_line, result_line
from noguess.operations.solve import SolutionReply, SolveTask
from noguess.schemas.deals import STRATEGIES, DealParameters, batch_seed, complete_deal
from noguess.schemas.parameters import Choice, Values, Whole, about
from noguess.settings import Settings
from noguess.tasks import encode_payload, fields_of
from solver_core.errors import InvalidRequest
from solver_core.formats import encode_code
from solver_core.formats.results import Reading
from solver_core.generation import Strategy
from solver_core.kernels.budget import Budget
from solver_core.play.sampling import (
    Keep,
    LabelledPosition,
    PositionRequest,
    Split,
    draw_position,
    refuse_if_too_rare,
    usual_min_opened,
)
from solver_core.play.simulation import Policy
from solver_core.solving.solution import SolveRequest

_PACKED_TOGETHER = 32
"""Solving pushes the packing out of the processor's caches, so packing one at a time costs twice as much."""


class LabelledPositionsParameters(DealParameters):
    seed = batch_seed()
    strategy = Choice(Strategy, STRATEGIES, default=Strategy.SAFE)
    policy = Choice(
        Policy,
        "Where logic runs out: `logic` stops, `safest` opens the safest cell, and `best` plays `best_move`. "
        "Only under `best` may a seed's position change in a later release.",
        default=Policy.SAFEST,
    )
    keep = Choice(
        Keep,
        "Which positions: `any`; `hard`, where one clue at a time proves no cell safe; or `guess`, where "
        "nothing does.",
        default=Keep.ANY,
    )
    min_opened = Whole(
        0,
        **about(
            "The fewest opened cells that a position may have, as small positions repeat. By default 25, "
            "or half of the safe cells if that is less."
        ),
    )
    split = Choice(
        Split,
        "Draws from one half of all positions. A position and its mirror images belong to one of the two, "
        "whatever the seed.",
    )
    version = Whole(
        1,
        validate=Range(max=2, error="must be 1 or 2."),
        **about("Of the rule that draws a position. Under 1, `min_opened` is 1 by default.", default=2),
    )


class LabelledPositionReply(SolutionReply):
    class Meta:
        exclude = SolutionReply.optional

    seed = String(**about("`<seed>/<i>`. Its games are played on the boards of `<seed>/<i>/0` and so on."))
    code = String(**about("The true layout, with the game's first click."))


@dataclass
class LabelledPositionsPlan(Plan):
    """Item `i` is the request with the seed `<seed>/<i>`. A chunk is stored as compressed records."""

    kind = "positions"
    parameters = LabelledPositionsParameters()
    line_schema = LabelledPositionReply
    request: PositionRequest
    count: int
    seed_drawn: bool = False
    min_opened_given: bool = field(default=True, compare=False)

    def __post_init__(self) -> None:
        self.seed = self.request.seed
        self.result_bytes = self.count * packed_positions.bytes_for_position(self.request)

    @classmethod
    def read(cls, values: Values, count: int, settings: Settings) -> Self:
        """It plays trial games to see that such positions occur, which may take a second."""
        settings.check_limit("max_batch_items", count, "count is too large")
        request = request_in(values, settings)
        if count > (most := settings.max_batch_storage // packed_positions.bytes_for_position(request)):
            raise InvalidRequest(
                f"count is {count}; a batch can store at most {most} positions of this size "
                "(NOGUESS_MAX_BATCH_STORAGE)."
            )
        refuse_if_too_rare(request)
        return cls(request, count, seed_drawn="seed" not in values, min_opened_given="min_opened" in values)

    def payload(self) -> bytes:
        return encode_payload(_stored(self.request))

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        return cls(_request_of(json.loads(payload)), count)

    def fingerprint(self) -> str:
        """It has only what the caller chose, so that a key finds its batch though a default has changed."""
        request = replace(self.request, seed="drawn") if self.seed_drawn else self.request
        request = request if self.min_opened_given else replace(request, min_opened=1)
        return fingerprint_of(self.kind, _stored(request), self.count, self.seed_drawn)

    def draw(self, index: int, budget: Budget) -> LabelledPosition:
        return draw_position(replace(self.request, seed=f"{self.seed}/{index}"), budget)

    def line(self, index: int, labelled: LabelledPosition) -> bytes:
        solution, layout = labelled
        task = SolveTask(
            SolveRequest(solution.position, solution.mines), Reading.plain(solution.position).legend
        )
        labels = {"seed": f"{self.seed}/{index}", "code": encode_code(layout, self.request.first_click)}
        return result_line(index, b"%b,%b" % (orjson.dumps(labels)[:-1], task.answer(solution).document[1:]))

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        records, failed = [], 0
        drawn = allowance.each(share.items, self.draw)
        while some := list(islice(drawn, _PACKED_TOGETHER)):
            for labelled in some:
                if isinstance(labelled, Failed):
                    records.append(packed_positions.pack_problem(labelled.problem))
                    failed += 1
                else:
                    records.append(packed_positions.pack_position(labelled))
        return Chunk(size=len(records), data=zlib.compress(b"".join(records), level=1), failed=failed)

    def lines(self, data: bytes, start: int, first_wanted: int) -> Iterator[bytes]:
        records = enumerate(packed_positions.split_records(zlib.decompress(data), self.request), start)
        for index, record in islice(records, first_wanted - start, None):
            labelled = packed_positions.unpack_position(record, self.request)
            yield problem_line(index, labelled) if isinstance(labelled, bytes) else self.line(index, labelled)


def request_in(values: Values, settings: Settings) -> PositionRequest:
    return _request_of(complete_deal(values, settings, "max_batch_seed_length"))


def _request_of(values: Values) -> PositionRequest:
    types = {"first_click": tuple, "strategy": Strategy, "policy": Policy, "keep": Keep, "split": Split}
    values = values | {name: types[name](values[name]) for name in types.keys() & values}
    if values.pop("version", 2) == 2:
        values.setdefault("min_opened", usual_min_opened(values["width"], values["height"], values["mines"]))
    return PositionRequest(**values)


def _stored(request: PositionRequest) -> Values:
    """The versions differ only in a default, so any request can be put in the terms of the first."""
    stored = fields_of(request, "width height mines seed first_click strategy policy keep") | {"version": 1}
    if request.min_opened > 1:
        stored["min_opened"] = request.min_opened
    return stored | {"split": request.split} if request.split else stored
