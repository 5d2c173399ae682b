"""Point to the easiest way on from a position, and give away no more than was asked for."""

import json
from dataclasses import dataclass, replace
from typing import Self

import orjson
from marshmallow import validate
from marshmallow.fields import Boolean, Integer, List, Nested

from noguess.operations.read import read_input, sides_reply
from noguess.operations.solve import MoveReply, PositionParameters
from noguess.problems import InconsistentRequest
from noguess.schemas.inputs import warning_documents, warnings_field, warnings_of
from noguess.schemas.parameters import Choice, Coordinates, Values, Wait, about, without_nulls
from noguess.schemas.replies import Reply, StepReply, cell_list, or_null
from noguess.settings import Settings
from noguess.tasks import Answer, Task, decode_grid, encode_grid, encode_payload, fields_of
from solver_core.board import InputWarning, Position, Side
from solver_core.errors import InconsistentPosition
from solver_core.kernels.budget import Budget
from solver_core.solving.hints import Hint, HintLevel, HintRequest, hint
from solver_core.solving.solution import SolveRequest

_FIELDS_ADDED = {
    "exists": "safe_move wrong_flag",
    "area": "area",
    "clues": "clues",
    "step": "steps best_move",
}
"""By each level, in order."""


def level_field() -> Choice:
    return Choice(HintLevel, "How much to give away. Each level includes those before it.", HintLevel.STEP)


def near_field() -> Coordinates:
    return Coordinates(**about("Of equally easy safe cells, take the one nearest to this."))


class HintPositionParameters(PositionParameters):
    class Meta:
        exclude = ("flags", "explain", "exact", "advice")

    level = level_field()
    near = near_field()


class HintParameters(HintPositionParameters):
    wait = Wait()


class HintReply(Reply):
    optional = ("area", "clues", "steps", "best_move", "continues")
    safe_move = Boolean(**about("Whether some cell is proved safe."))
    wrong_flag = Boolean(**about("Whether a flag is proved wrong. If so, the rest leads to it."))
    area = List(
        Integer(),
        validate=validate.Length(equal=4),
        **or_null("From `area` on: the left, top, right and bottom cells of where to look, inclusive."),
    )
    clues = cell_list(**about("From `clues` on: the numbers to look at."))
    steps = Nested(StepReply, many=True, **about("At `step`: the fewest that end in a safe cell."))
    best_move = Nested(MoveReply, **or_null("At `step`: the best guess, if no cell is safe."))
    continues = sides_reply()
    warnings = warnings_field()


@dataclass
class HintTask(Task):
    kind = "hint"
    parameters = HintPositionParameters()
    request: HintRequest
    warnings: tuple[InputWarning, ...] = ()
    continues: tuple[Side, ...] | None = None
    """The position's, if the reply is to give them."""

    @classmethod
    def read(cls, values: Values, settings: Settings, budget: Budget) -> Self:
        reading, options, context = read_input(cls.unpacked(values), settings, budget)
        return cls(
            HintRequest(reading.trusted_position, **options), tuple(context.warnings), context.continues
        )

    def compute(self, budget: Budget | None = None, exact_digits: int = 0) -> Hint:
        try:
            found = hint(self.request, budget)
        except InconsistentPosition as error:
            asked = SolveRequest(**fields_of(self.request, "position mines mines_left"))
            raise InconsistentRequest(error, asked, warning_documents(self.warnings)) from None
        return replace(found, warnings=self.warnings) if self.warnings else found

    def answer(self, result: Hint) -> Answer:
        levels = list(_FIELDS_ADDED)
        allowed = " ".join(_FIELDS_ADDED[level] for level in levels[: levels.index(self.request.level) + 1])
        document = fields_of(result, allowed) | without_nulls({"continues": self.continues})
        return Answer(orjson.dumps(document | {"warnings": warning_documents(self.warnings)}))

    def payload(self) -> bytes:
        options = fields_of(self.request, "mines mines_left density level near")
        options |= without_nulls({"continues": self.continues})
        warnings = warning_documents(self.warnings)
        return encode_payload([encode_grid(self.request.position), options, warnings])

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        grid, options, warnings = json.loads(payload)
        position = Position(*decode_grid(grid))
        sides = None if options.pop("continues", None) is None else position.continues
        return cls(HintRequest(position, **options), warnings_of(warnings), sides)

    @property
    def result_bytes(self) -> int:
        return 2000
