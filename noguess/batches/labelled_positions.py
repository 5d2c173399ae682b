"""A batch of labelled positions: drawn from games, solved, and given with their true layouts."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Self

import orjson
from marshmallow.fields import Integer, String
from marshmallow.validate import Range

from noguess.batches import packed_positions
from noguess.batches.allowance import Allowance, Failed
from noguess.batches.packed_positions import RatedPosition
from noguess.batches.plan import Chunk, Share, problem_line, result_line
from noguess.batches.seeded_plan import SeededPlan
from noguess.operations.solve import SolutionReply, SolveTask
from noguess.payloads import restored_topology, stored_request
from noguess.problems import Document
from noguess.schemas.deals import DealParameters, batch_seed, complete_deal
from noguess.schemas.parameters import FieldsOf, Values, Whole, about, field_for
from noguess.schemas.replies import grid_of, one_of, or_null
from noguess.settings import Settings
from noguess.tasks import fields_of
from solver_core.board import Layout, Position, in_rows
from solver_core.board.codes import encode_code
from solver_core.formats.results import Reading
from solver_core.generation.rating import Difficulty
from solver_core.kernels.budget import Budget
from solver_core.play.sampling import (
    LabelledPosition,
    SamplingRequest,
    difficulty_of,
    draw_position,
    refuse_if_too_rare,
    usual_min_opened,
)
from solver_core.solving.solution import SolveRequest, Verdict

_PACKED_TOGETHER = 32
"""Solving pushes the packing out of the processor's caches, so packing one at a time costs twice as much."""


class LabelledPositionsParameters(DealParameters):
    seed = batch_seed()
    options = FieldsOf(SamplingRequest)
    min_opened = Whole(
        0,
        **about(
            "The fewest opened cells that a position may have, as small positions repeat. By default 25, "
            "or half of the safe cells if that is less."
        ),
    )
    split = field_for(SamplingRequest, "split")
    version = Whole(
        1,
        validate=Range(max=2, error="must be 1 or 2."),
        **about("Of the rule that draws a position. Under 1, `min_opened` is 1 by default.", default=2),
    )


class LabelledPositionReply(SolutionReply):
    class Meta:
        exclude = SolutionReply.optional

    optional = ("layout",)  # type: ignore[assignment]
    seed = String(**about("`<seed>/<i>`. Its games are played on the boards of `<seed>/<i>/0` and so on."))
    code = String(
        **or_null("The true layout, with the game's first click. Null if the topology has no name.")
    )
    layout = grid_of(Integer(), **about("If `code` is null: the true layout as rows, with 1 for a mine."))
    difficulty = one_of(
        Difficulty, **or_null("The least reasoning that proves a cell safe. Null if nothing does.")
    )


@dataclass
class LabelledPositionsPlan(SeededPlan[SamplingRequest]):
    """A chunk is stored as compressed records."""

    kind, item_name = "positions", "position"
    parameters = LabelledPositionsParameters()
    line_schema = LabelledPositionReply
    min_opened_given: bool = field(default=True, compare=False)

    @classmethod
    def read(cls, values: Values, count: int, settings: Settings) -> Self:
        """It plays trial games to see that such positions occur, which may take a second."""
        plan = super().read(values, count, settings)
        refuse_if_too_rare(plan.request)
        return replace(plan, min_opened_given="min_opened" in values)

    @classmethod
    def request_in(cls, values: Values, settings: Settings) -> SamplingRequest:
        return _request_of(complete_deal(values, settings, "max_batch_seed_length"))

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        stored = json.loads(payload)
        geometry = stored.pop("geometry", False)
        return cls(_request_of(stored), count, geometry=geometry)

    def stored(self) -> Values:
        """It always says `version` 1. The versions differ only in the default of `min_opened`."""
        first = fields_of(self.request, "width height mines seed first_click strategy policy keep")
        return first | {"version": 1} | stored_request(self.request)

    def chosen(self) -> Values:
        return {
            name: value
            for name, value in super().chosen().items()
            if self.min_opened_given or name != "min_opened"
        }

    def item_bytes(self) -> int:
        return packed_positions.bytes_for_position(self.request)

    def draw(self, index: int, budget: Budget) -> LabelledPosition:
        return draw_position(replace(self.request, seed=f"{self.seed}/{index}"), budget)

    def draw_rated(self, index: int, budget: Budget) -> RatedPosition:
        solution, layout = self.draw(index, budget)
        has_safe_cell = Verdict.SAFE in solution.verdicts  # To find out again would take as long as solving.
        difficulty = difficulty_of(solution.position, layout, budget) if has_safe_cell else None
        return RatedPosition(solution, layout, difficulty)

    def line(self, index: int, rated: RatedPosition) -> bytes:
        solution, layout, difficulty = rated
        request, legend = (
            SolveRequest(solution.position, solution.mines),
            Reading.plain(solution.position).legend,
        )
        task = SolveTask(request, legend, geometry=self.geometry)
        labels: Values = {
            "seed": f"{self.seed}/{index}",
            "code": encode_code(layout, self.request.first_click),
        }
        if labels["code"] is None:
            labels["layout"] = in_rows(list(layout.cells), layout.width)
        # The difficulty follows the warnings, where a file that is resumed may differ from our lines.
        members = orjson.dumps(labels)[1:-1], task.answer(solution).document[1:-1], orjson.dumps(difficulty)
        return result_line(index, b'{%b,%b,"difficulty":%b}' % members)

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        records, failed = [], 0
        drawn = allowance.each(share.items, self.draw_rated)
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


def with_difficulty(row: Document) -> Document:
    """Completes a Parquet row of an earlier release, as a null would say that no cell is safe.

    Any row but a labelled position's is left as it is.
    """
    if "difficulty" in row or not (row.get("layout") and row.get("probabilities")):
        return row
    tiling = row.get("topology") or "square"
    stored = {
        "topology": json.loads(tiling) if tiling.startswith("{") else tiling,
        "wrap": bool(row.get("wrap")),
    }
    topology = restored_topology(row["width"], row["height"], stored)
    position = Position.on(topology, bytes(chain.from_iterable(row["position"])))
    layout = Layout.on(topology, bytes(chain.from_iterable(row["layout"])))
    return row | {"difficulty": difficulty_of(position, layout, Budget())}


def _request_of(values: Values) -> SamplingRequest:
    if values.pop("version", 2) == 2:
        values.setdefault("min_opened", usual_min_opened(values["width"], values["height"], values["mines"]))
    values["min_opened"] = max(values.get("min_opened", 1), 1)
    return SamplingRequest(**values)
