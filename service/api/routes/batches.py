"""`/v1/batches`."""

from contextlib import nullcontext
from typing import Any

from flask import Response
from marshmallow import ValidationError
from marshmallow.fields import Field, List, Nested, String

from noguess.batches.boards import BatchBoardParameters
from noguess.batches.item_ids import id_field
from noguess.batches.labelled_positions import LabelledPositionsParameters
from noguess.batches.list_plan import ListPlan
from noguess.batches.packs import PACK_SEED
from noguess.batches.puzzles import BatchPuzzleParameters
from noguess.batches.request_lists import FileParameters
from noguess.kinds import LISTS, SEEDED_PLANS
from noguess.operations.generate import ExplainedBoardParameters
from noguess.operations.review import GameRecordParameters
from noguess.operations.solve import PositionParameters
from noguess.operations.verify import CheckParameters
from noguess.schemas.parameters import Parameters, Seed, Values, Whole, about
from service.api.answering import json_response, submit_plan, wait_in
from service.api.bodies.batches import batch_pairs
from service.api.bodies.parameters import load_parameters, received_body
from service.api.callers import current_caller
from service.api.context import current_service
from service.api.describing import (
    BY_ID,
    NDJSON,
    QUEUES_A_BATCH,
    BatchReply,
    DeleteParameters,
    StatusParameters,
    gives,
)
from service.api.replies.streams import lines_response
from service.api.routing import Routes
from solver_core.errors import InvalidRequest
from worker.threads import off_loop

blueprint = Routes("batches", "Up to a million boards, puzzles, positions or games at a time.")

_LINES = "A line an item: `index`, the item's `id` if it has one, and its result or `error`."


class Description(Nested):
    """An object with the parameters that all the items of a batch share."""

    def _deserialize(self, value: Any, attr: str | None, *arguments: Any, **options: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError('must be an object, such as {"preset": "expert"}.')
        try:
            return self.schema.load(value)
        except InvalidRequest as error:
            raise InvalidRequest(f"Inside {attr}: {error}") from None


class Items(List[Any]):
    """A list of requests. It loads as the `ListPlan` that goes by the field's name."""

    def __init__(self, item: type[Parameters], description: str, example: str) -> None:
        super().__init__(Nested(item), **about(f"{description} A bad one fails alone.", minItems=1))
        self._example = example

    def _deserialize(self, value: Any, attr: str | None, *arguments: Any, **options: Any) -> Any:
        if isinstance(value, list):
            return LISTS[str(attr)].read(value, current_service().settings)
        if not isinstance(value, ListPlan):
            raise ValidationError(f"must be a list, such as [{self._example}].")
        return value


class DescriptionOrItems(Field[Any]):
    def __init__(self, shared: Description, items: Items, description: str) -> None:
        super().__init__(**about(description))
        self.forms = shared, items

    def _deserialize(self, value: Any, attr: str | None, *arguments: Any, **options: Any) -> Any:
        shared, items = self.forms
        return (items if isinstance(value, list | ListPlan) else shared).deserialize(value, attr)


class PackItemParameters(ExplainedBoardParameters):
    seed = Seed(f"Any text or integer, of up to 256 characters. Omitted, item *i* has `{PACK_SEED}/<i>`.")
    id = id_field()


class SolveItemParameters(PositionParameters):
    id = id_field()


class VerifyItemParameters(CheckParameters, FileParameters):
    id = id_field()


class ReviewItemParameters(GameRecordParameters, FileParameters):
    id = id_field()


class BatchParameters(Parameters):
    generate = DescriptionOrItems(
        Description(BatchBoardParameters),
        Items(PackItemParameters, "A pack: different requests, with no `count`.", '{"preset": "expert"}'),
        "The boards to make, as for `/v1/generate`: one request with `count`, or a list of requests.",
    )
    positions = Description(LabelledPositionsParameters, **about("The games to draw solved positions from."))
    puzzles = Description(BatchPuzzleParameters, **about("The puzzles to make, as for `/v1/puzzles`."))
    count = Whole(1, **about("How many boards, positions or puzzles. At most 1,000,000 by default."))
    solve = Items(SolveItemParameters, "Positions, as for `/v1/solve`.", '{"board": "1?/??", "mines": 1}')
    verify = Items(VerifyItemParameters, "Layouts, as for `/v1/verify`.", '{"board": "*./.."}')
    review = Items(ReviewItemParameters, "Games, as for `/v1/review`.", '{"code": ..., "moves": [...]}')


class ResultsParameters(Parameters):
    offset = Whole(0, **about("The index of the first item wanted.", default=0))
    limit = Whole(1, **about("The most lines wanted."))
    # marshmallow takes a declared field out of the class, so this hides nothing of the schema's.
    fields = String(  # type: ignore[assignment]
        **about("The fields wanted, with commas between them. `index`, `id` and `error` are always there."),
    )


def _read_batch(schema: Parameters) -> Values:
    service = current_service()
    with received_body("max_batch_body") as body:
        is_long = body.tell() > service.settings.max_body
        with service.long_bodies.acquire(current_caller()) if is_long else nullcontext():
            return off_loop(load_parameters, schema, body, batch_pairs)


@blueprint.add("POST /v1/batches", BatchParameters, QUEUES_A_BATCH, read=_read_batch)
def submit_batch(values: Values) -> Response:
    """Submit a batch

    Either `generate`, `positions` or `puzzles`, with `count`; or a list as `generate`, `solve`, `verify` or
    `review`; or else NDJSON, with an item of `solve`, or of `generate`, on each line. The results do not
    depend on the number of workers.
    """
    count = values.pop("count", None)
    if len(values) == 1:
        [(name, value)] = values.items()
        if isinstance(value, ListPlan):
            if count is None:
                return submit_plan(value)
        elif count is not None:
            return submit_plan(off_loop(SEEDED_PLANS[name].read, value, count, current_service().settings))
    raise InvalidRequest(
        'A batch is either {"generate": {...}, "count": n} or {"solve": [...]}. '
        "In place of generate there may be positions or puzzles. A list takes no count, and may also be "
        "named generate, verify or review."
    )


@blueprint.add("GET /v1/batches/<id>", StatusParameters, gives("The batch.", BatchReply), BY_ID)
def get_batch(values: Values, id: str) -> Response:
    """Get a batch's progress

    With `wait`, the reply comes as soon as the batch ends.
    """
    return json_response(current_service().backend.batch(id, wait_in(values), current_caller()))


@blueprint.add("DELETE /v1/batches/<id>", DeleteParameters, gives("The batch.", BatchReply), BY_ID)
def cancel_batch(values: Values, id: str) -> Response:
    """Cancel a batch

    The items already done stay readable, unless it is freed.
    """
    return json_response(current_service().backend.cancel_batch(id, **values))


@blueprint.add("GET /v1/batches/<id>/results", ResultsParameters, gives(_LINES, None, [NDJSON]), BY_ID)
def get_batch_results(values: Values, id: str) -> Response:
    """Stream a batch's results

    In item order, following a running batch to its end. If the stream breaks, resume it with `offset`.
    """
    fields = [name.strip() for name in values["fields"].split(",")] if "fields" in values else ()
    backend, offset, limit = current_service().backend, values.get("offset", 0), values.get("limit")
    return lines_response(backend.results(id, offset, current_caller(), limit=limit, fields=fields))
