"""`/v1/review`."""

from flask import Response

from noguess.operations.review import ReviewParameters, ReviewReply, ReviewTask
from noguess.schemas.parameters import Values
from service.api.answering import answer, read_task
from service.api.describing import MAY_QUEUE, TASK_HEADERS, gives
from service.api.routing import Routes

blueprint = Routes("review", "A verdict on every move of a game.")

_REVIEW = gives("The review.", ReviewReply, (), TASK_HEADERS)


@blueprint.add("POST /v1/review", ReviewParameters, _REVIEW, MAY_QUEUE)
def review(values: Values) -> Response:
    """Review a game

    The body is JSON with `moves` and a `code` or a `board`, or else a replay file.
    Each move is judged by what the player could know, and not by how it turned out.
    """
    return answer(read_task(ReviewTask, values), values)
