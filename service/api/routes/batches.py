"""`/v1/batches`."""

from contextlib import nullcontext
from tempfile import SpooledTemporaryFile
from typing import Any

from flask import Response
from marshmallow import ValidationError
from marshmallow.fields import List, Nested

from noguess.operations.generate import BatchBoardParameters, GeneratePlan
from noguess.operations.solve import PositionParameters, SolvePlan
from noguess.parameters import Parameters, Values, Whole, about
from noguess.problems import Unavailable
from service.api.answering import json_response, submit_plan, wait_in
from service.api.batch_bodies import batch_pairs
from service.api.bodies import load_parameters, read_known_parameters, receive_body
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
from service.api.guards import current_caller
from service.api.routing import Routes
from service.api.streams import lines_response
from solver_core.errors import InvalidRequest
from worker.threads import off_loop

blueprint = Routes("batches", "Up to a million boards or positions at a time.")

_LINES = "A line an item: `index` and its result, or `index` and `error`."


class Boards(Nested):
    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError('must be an object, such as {"preset": "expert"}.')
        try:
            return self.schema.load(value)
        except InvalidRequest as error:
            raise InvalidRequest(f"Inside generate: {error}") from None


class Positions(List[Any]):
    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        if not isinstance(value, list | SolvePlan):
            raise ValidationError('must be a list, such as [{"board": "1?/??", "mines": 1}].')
        return SolvePlan.read(value, current_service().settings) if isinstance(value, list) else value


class BatchParameters(Parameters):
    generate = Boards(BatchBoardParameters, **about("The boards to make, as for `/v1/generate`."))
    count = Whole(1, **about("How many: at most 1,000,000 by default."))
    solve = Positions(
        Nested(PositionParameters),
        **about("In place of those two: positions, as for `/v1/solve`. A bad one fails alone.", minItems=1),
    )


class ResultsParameters(Parameters):
    offset = Whole(0, **about("The index of the first item wanted.", default=0))


def _read_batch(schema: Parameters) -> Values:
    service = current_service()
    try:
        with SpooledTemporaryFile(service.settings.max_body) as body:
            receive_body(body, "max_batch_body")
            is_long = body.tell() > service.settings.max_body
            with service.long_bodies.of(current_caller()) if is_long else nullcontext():
                return off_loop(load_parameters, schema, body, batch_pairs)
    except OSError as error:
        raise Unavailable(f"The service cannot keep a long body on its disk: {error.strerror}.") from error


@blueprint.add("POST /v1/batches", BatchParameters, QUEUES_A_BATCH, read=_read_batch)
def submit_batch(values: Values) -> Response:
    """Submit a batch

    Either `generate` and `count`, or `solve`; or else NDJSON, with an item of `solve` on each line.
    The results do not depend on the number of workers.
    """
    if values.keys() == {"solve"}:
        return submit_plan(values["solve"])
    if values.keys() != {"generate", "count"}:
        raise InvalidRequest('A batch is either {"generate": {...}, "count": n} or {"solve": [...]}.')
    return submit_plan(GeneratePlan.read(values["generate"], values["count"], current_service().settings))


@blueprint.add("GET /v1/batches/<id>", StatusParameters, gives("The batch.", BatchReply), BY_ID)
def get_batch(values: Values, id: str) -> Response:
    """Get a batch's progress

    With `wait`, the reply comes as soon as the batch ends.
    """
    return json_response(current_service().backend.batch(id, wait_in(values), current_caller()))


@blueprint.add(
    "DELETE /v1/batches/<id>",
    DeleteParameters,
    gives("The batch.", BatchReply),
    BY_ID,
    read=read_known_parameters,
)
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
    return lines_response(current_service().backend.results(id, values.get("offset", 0), current_caller()))
