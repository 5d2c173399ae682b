"""Deal a board from a seed."""

import json
from dataclasses import dataclass
from typing import Self

import orjson
from marshmallow.fields import Boolean, Integer, List, Nested, String

from noguess.payloads import encode_payload, restored_topology, stored_request, with_geometry
from noguess.schemas import layouts
from noguess.schemas.deals import DealParameters, MaskRows, complete_deal
from noguess.schemas.parameters import Coordinates, FieldsOf, Values, Wait, about
from noguess.schemas.replies import Drawing, Reply, StepReply, one_of, or_null
from noguess.schemas.topologies import bytes_for_topology, has_quick_geometry
from noguess.settings import Settings
from noguess.tasks import Answer, Task, bytes_for_grid
from solver_core.board import Layout
from solver_core.board.codes import decode_code
from solver_core.generation import Board, GenerateRequest, Method, Rng, Strategy, generate
from solver_core.kernels.budget import Budget


class BoardParameters(DealParameters):
    mask = MaskRows(
        "A shape, with `mines`, in place of a size: rows in which `#` is a cell and `.` is not. In a query, "
        "put `/` between rows and write `#` as `%23`. The default first click is near the centre."
    )
    rest = FieldsOf(GenerateRequest)


class GenerateParameters(BoardParameters):
    format = layouts.layout_format()
    wait = Wait()


class BoardStatsReply(layouts.LayoutStatsReply):
    attempts = Integer(**about("Fresh deals made, this one included."))


class LessonReply(Reply):
    position = List(String(), **about("What the player sees then, with a flag on each mine that is known."))
    step = Nested(StepReply, **about("The way on."))


class BoardReply(layouts.MinesReply):
    optional = ("lesson",)
    first_click = Coordinates()
    no_guess = Boolean(**about("Whether logic clears it from the first click. Checked under every strategy."))
    stats = Nested(BoardStatsReply, **about("How hard it is, and was to find."))
    seed = String(**about("Always text, so that a long number keeps its digits."))
    strategy = one_of(Strategy)
    rng = one_of(Rng)
    method = one_of([Method.UNIFORM, Method.REPAIR], **or_null("The one used, for `no_guess`."))
    version = Integer()
    lesson = Nested(LessonReply, **about("With `pattern`: the first time that it is the only way on."))


@dataclass
class GenerateTask(Task):
    kind = "generate"
    parameters = BoardParameters()
    request: GenerateRequest
    seed_drawn: bool = False
    geometry: bool = False

    def __post_init__(self) -> None:
        if self.geometry and not has_quick_geometry(self.request.board_topology):
            self.runs_inline = False

    @classmethod
    def read(cls, values: Values, settings: Settings, budget: Budget) -> Self:
        request = GenerateRequest(**complete_deal(values, settings, "max_seed_length"))
        return cls(request, "seed" not in values, values.get("geometry", False))

    def compute(self, budget: Budget | None = None, exact_digits: int = 0) -> Board:
        return generate(self.request, budget)

    def answer(self, result: Board) -> Answer:
        document = board_document(self.request, self.request.seed, result, self.geometry)
        return Answer(document, deals=result.stats.attempts or 0)

    @classmethod
    def draw(cls, document: bytes, reply_format: str) -> Drawing:
        if reply_format == "json":
            return Drawing(document)
        board = orjson.loads(document)
        if board["code"]:
            layout = decode_code(board["code"]).layout
        else:
            topology = restored_topology(board["width"], board["height"], board)
            voids = bytes(cell is None for row in board["grid"] for cell in row)
            mines = bytes(cell == -1 for row in board["grid"] for cell in row)
            layout = Layout.on(topology.with_voids(voids), mines)
        first_click = tuple(board["first_click"])
        return layouts.draw_layout(layout, first_click, reply_format)._replace(seed=board["seed"])

    def payload(self) -> bytes:
        return encode_payload(with_geometry(stored_board_request(self.request), self.geometry))

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        stored = json.loads(payload)
        geometry = stored.pop("geometry", False)
        return cls(GenerateRequest(**stored), geometry=geometry)

    @property
    def result_bytes(self) -> int:
        request = self.request
        for_grid = bytes_for_grid(request.width, request.height, has_steps=bool(request.pattern))
        return for_grid + bytes_for_topology(request.board_topology, self.geometry)

    @property
    def is_worth_caching(self) -> bool:
        """A seed that was drawn at random is unlikely to be asked for again."""
        return not self.seed_drawn


def stored_board_request(request: GenerateRequest) -> Values:
    stored = stored_request(request, always="strategy rng method min_logic max_logic min_3bv max_3bv version")
    if stored.pop("rate", False):
        stored["rate"] = True  # The format has it after `pattern`, and a fingerprint depends on the order.
    return stored


def board_document(request: GenerateRequest, seed: str, board: Board, geometry: bool = False) -> bytes:
    document = {
        **layouts.size_fields(board.layout, geometry),
        "seed": seed,
        "first_click": board.first_click,
        "strategy": request.strategy,
        "rng": request.rng,
        "method": board.method,
        "version": request.version,
        **layouts.cell_fields(board.layout),
        "no_guess": board.no_guess,
        "code": board.code,
        "stats": {**layouts.stats_fields(board.stats, request.is_rated), "attempts": board.stats.attempts},
    }
    if board.lesson:
        document["lesson"] = {"position": board.lesson.position.rows, "step": board.lesson.step}
    return orjson.dumps(document)
