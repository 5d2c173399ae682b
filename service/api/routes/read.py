"""`/v1/positions`."""

from flask import Response

from noguess.operations.read import PositionReply, PositionsParameters, ReadTask
from noguess.picture_tasks import ReadPictureTask, has_picture
from noguess.schemas.parameters import Values
from service.api.answering import answer, read_task
from service.api.bodies.parameters import read_with_picture
from service.api.describing import MAY_QUEUE, READING_HEADERS, TEXT, gives
from service.api.routing import Routes

blueprint = Routes("positions", "What a text or a screenshot shows.")

_POSITION = gives("The position.", PositionReply, [TEXT], READING_HEADERS)


@blueprint.add("POST /v1/positions", PositionsParameters, _POSITION, MAY_QUEUE, read=read_with_picture)
def read_position(values: Values) -> Response:
    """Read a position

    Takes a position in any form that `/v1/solve` does, a screenshot too, and solves nothing.
    The reply can be sent on to `/v1/solve` as it is.
    """
    return answer(read_task(ReadPictureTask if has_picture(values) else ReadTask, values), values)
