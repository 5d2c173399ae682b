"""`/v1/batches`."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Response, request, url_for
from marshmallow import Schema, ValidationError

from noguess.problems import Document
from noguess.settings import Settings
from service.answering import accepted
from service.context import current_service
from service.guards import key_holder
from service.openapi.replies import Problem, reply, request_header
from service.openapi.shapes import (
    CHANCE,
    INTEGER,
    NUMBER,
    STRING,
    map_of,
    member,
    named,
    nested,
    one_of,
    or_null,
    pair_of,
)
from service.reading.bodies import Pairs, body_pairs, read_bytes
from service.reading.fields import Integer, Parameter, Seed
from service.reading.json_text import LazyList, parse_batch_json
from service.reading.parameters import Parameters, Values
from service.rendering import json_response
from service.resources.generate import BoardParameters, completed
from service.resources.jobs import StatusParameters
from service.resources.resource import Resource
from service.resources.solve import PositionParameters
from solver_core.errors import InvalidRequest, NoguessError
from solver_core.generation import GenerateRequest
from worker import status
from worker.plans import GeneratePlan, Plan, SolvePlan

blueprint = Resource("batches", __name__, description="Up to a million boards or positions at a time.")

NDJSON = "application/x-ndjson"
IDEMPOTENCY_KEY = request_header(
    "Idempotency-Key", "Any text. The same request with the same key gives the same batch, not a second one."
)


def batch_seed() -> Seed:
    return Seed("Up to 240 characters. Item *i*, from 0, has the seed `<seed>/<i>`.", "max_batch_seed_length")


class BatchBoardParameters(BoardParameters):
    seed = batch_seed()


class Boards(Parameter[Values]):
    schema = BatchBoardParameters()

    def read(self, value: Any) -> Values:
        if not isinstance(value, dict):
            raise ValidationError('must be an object, such as {"preset": "expert"}.')
        try:
            return self.schema.check(value)
        except InvalidRequest as error:
            raise InvalidRequest(f"Inside generate: {error}") from None


class Positions(Parameter[LazyList]):
    def read(self, value: Any) -> LazyList:
        if not isinstance(value, LazyList):
            raise ValidationError('must be a list, such as [{"board": "1?/??", "mines": 1}].')
        return value


class BatchParameters(Parameters):
    generate = Boards("The boards to make, as for `/v1/generate`.", allOf=[named(BatchBoardParameters)])
    count = Integer("How many: at most 1,000,000 by default.", minimum=1, setting="max_batch_items")
    solve = Positions(
        "In place of those two: positions, as for `/v1/solve`. A bad one fails alone.",
        type="array",
        items=named(PositionParameters),
        minItems=1,
    )

    def read_body(self, settings: Settings) -> Pairs:
        body = read_bytes("max_batch_body", settings.max_batch_body)
        return body_pairs(body, self.fields, partial(parse_batch_json, settings=settings))


class ResultsParameters(Parameters):
    offset = Integer("The index of the first item wanted.", minimum=0, default=0)


class SimulationResult(Schema):
    games = member(INTEGER)
    wins = member(INTEGER)
    win_rate = member(CHANCE)
    interval = member(pair_of(NUMBER), "The 95% confidence interval of `win_rate`.")
    guesses_per_game = member(NUMBER)
    no_guess_rate = member(CHANCE, "The share of games won without a guess.")
    cells_by_logic = member(map_of(NUMBER), "The shares of cells that each rule set, or a `guess`, opened.")


class Progress(Schema):
    kind = member(one_of(["generate", "solve", "simulation"]))
    status = member(one_of(status.Status), "`succeeded` once it has run to its end, even if items failed.")
    total = member(INTEGER)
    done = member(INTEGER, "Includes `failed`.")
    failed = member(INTEGER)
    items_per_second = member(or_null(NUMBER))
    eta_seconds = member(or_null(NUMBER))


class Batch(Progress):
    id = member(STRING, "Random. Whoever has it may read and cancel the batch.")
    seed = member(or_null(STRING), "As given or drawn; null for positions.")
    expires_at = member(or_null(STRING), "Once it has ended: when it will be forgotten (RFC 3339).")
    result = nested(SimulationResult, "For a simulation: the games played so far.", required=False)
    error = nested(Problem, "For a simulation with `failed` games: why the first failed.", required=False)


ACCEPTED = reply("The batch is queued.", Batch, headers=["Location", "Retry-After"])
BATCH = reply("The batch.", Batch)


@blueprint.operation(
    "POST",
    "/v1/batches",
    takes=BatchParameters,
    headers=[IDEMPOTENCY_KEY],
    replies={202: ACCEPTED},
    problems=[503],
)
def submit_batch(values: Values) -> Response:
    """Submit a batch

    Either `generate` and `count`, or `solve`. The results do not depend on the number of workers.
    """
    if values.keys() == {"solve"}:
        return submit(SolvePlan(_checked(values["solve"])))
    if values.keys() != {"generate", "count"}:
        raise InvalidRequest('A batch is either {"generate": {...}, "count": n} or {"solve": [...]}.')
    boards = values["generate"]
    return submit(GeneratePlan(GenerateRequest(**completed(boards)), values["count"], "seed" not in boards))


@blueprint.operation(
    "GET", "/v1/batches/<id>", takes=StatusParameters, replies={200: BATCH}, problems=[404, 503]
)
def get_batch(values: Values, id: str) -> Response:
    """Get a batch's progress

    With `wait`, the reply comes as soon as the batch ends.
    """
    return json_response(_document(current_service().backend.batch(id, values.get("wait", 0))))


@blueprint.operation("DELETE", "/v1/batches/<id>", replies={200: BATCH}, problems=[404, 503])
def cancel_batch(id: str) -> Response:
    """Cancel a batch

    The items already done stay readable.
    """
    return json_response(_document(current_service().backend.cancel_batch(id)))


@blueprint.operation(
    "GET",
    "/v1/batches/<id>/results",
    takes=ResultsParameters,
    replies={200: reply("A line an item: `index` and its result, or `index` and `error`.", None, [NDJSON])},
    problems=[404, 503],
)
def get_batch_results(values: Values, id: str) -> Response:
    """Stream a batch's results

    In item order, following a running batch to its end. If the stream breaks, resume it with `offset`.
    """
    lines = current_service().backend.results(id, values.get("offset", 0))
    # The header stops nginx from holding lines back.
    return Response(lines, content_type=NDJSON, headers={"X-Accel-Buffering": "no"})


def submit(plan: Plan) -> Response:
    key = request.headers.get("Idempotency-Key")
    batch = current_service().backend.submit_batch(plan, f"{key_holder()}:{key}" if key else None)
    return accepted(_document(batch), url_for("batches.get_batch", id=batch.id))


def _checked(items: LazyList) -> Iterator[Values | NoguessError]:
    """The positions themselves are left for the workers to read, which can take far longer than this."""
    schema = PositionParameters()
    for item in items:
        try:
            yield schema.check(item if isinstance(item, dict) else {"board": item})
        except NoguessError as error:
            yield error


def _document(batch: status.Batch) -> Document:
    document = {"id": batch.id} | asdict(batch)
    for name in ("result", "error"):
        if document[name] is None:
            del document[name]
    return document
