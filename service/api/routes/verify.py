"""`/v1/verify`."""

from flask import Response

from noguess.operations.verify import VerificationReply, VerifyParameters, VerifyTask
from noguess.schemas.parameters import Values
from service.api.answering import answer, read_task
from service.api.describing import MAY_QUEUE, TASK_HEADERS, gives
from service.api.routing import Routes

blueprint = Routes("verify", "Whether a given layout is fair.")


@blueprint.add(
    "POST /v1/verify", VerifyParameters, gives("The verdict.", VerificationReply, (), TASK_HEADERS), MAY_QUEUE
)
def verify(values: Values) -> Response:
    """Verify a layout

    Does it need a guess from its first click, how hard is it, and where does logic run out?
    With no first click, `starts` lists the cells from which it needs none.
    """
    return answer(read_task(VerifyTask, values), values)
