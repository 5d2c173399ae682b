"""`/v1/generate`."""

from flask import Response

from noguess.operations.generate import BoardReply, GenerateParameters, GenerateTask
from noguess.schemas.parameters import Values
from service.api.answering import answer, read_task
from service.api.describing import LAYOUT_HEADERS, LAYOUT_TYPES, MAY_QUEUE, cacheable, gives
from service.api.replies.browsers import immutable
from service.api.routing import Routes

blueprint = Routes("generate", "Boards, reproducible from a seed.")

_BOARD = gives("The board.", BoardReply, LAYOUT_TYPES, [*LAYOUT_HEADERS, "X-Seed"])


@blueprint.add("GET /v1/generate", GenerateParameters, MAY_QUEUE, cacheable(_BOARD))
def generate(values: Values) -> Response:
    """Generate a board

    The same parameters and seed give the same board for ever, so a seeded reply is `immutable`.
    """
    response = generate_from_body(values)
    return immutable(response) if "seed" in values else response


@blueprint.add("POST /v1/generate", GenerateParameters, _BOARD, MAY_QUEUE)
def generate_from_body(values: Values) -> Response:
    """Generate a board, from a body

    As `GET`, with the parameters in JSON.
    """
    return answer(read_task(GenerateTask, values), values)
