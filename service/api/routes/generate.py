"""`/v1/generate`."""

from flask import Response

from noguess.operations.generate import BoardReply, GenerateParameters, GenerateTask
from noguess.parameters import Values
from service.api.answering import (
    answer,
    read_task,
)
from service.api.browsers import immutable
from service.api.entries import (
    IF_NONE_MATCH,
    LAYOUT_HEADERS,
    LAYOUT_TYPES,
    NOT_MODIFIED,
    PREFER,
    reply,
)
from service.api.routing import Routes
from service.api.schemas import (
    JOB_ACCEPTED,
)

blueprint = Routes("generate", "Boards, reproducible from a seed.")


@blueprint.add(
    "GET",
    "/v1/generate",
    takes=GenerateParameters,
    headers=[PREFER, IF_NONE_MATCH],
    replies={
        200: reply(
            "The board.", BoardReply, LAYOUT_TYPES, [*LAYOUT_HEADERS, "X-Seed", "ETag", "Cache-Control"]
        ),
        202: JOB_ACCEPTED,
        304: NOT_MODIFIED,
    },
    problems=[503],
)
def generate(values: Values) -> Response:
    """Generate a board

    The same parameters and seed give the same board for ever, so a seeded reply is `immutable`.
    """
    response = generate_from_body(values)
    return immutable(response) if "seed" in values else response


@blueprint.add(
    "POST",
    "/v1/generate",
    takes=GenerateParameters,
    headers=[PREFER],
    replies={
        200: reply("The board.", BoardReply, LAYOUT_TYPES, [*LAYOUT_HEADERS, "X-Seed"]),
        202: JOB_ACCEPTED,
    },
    problems=[503],
)
def generate_from_body(values: Values) -> Response:
    """Generate a board, from a body

    As `GET`, with the parameters in JSON.
    """
    return answer(read_task(GenerateTask, values), values)
