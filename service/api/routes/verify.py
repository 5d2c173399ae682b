"""`/v1/verify`."""

from flask import Response

from noguess.operations.verify import VerificationReply, VerifyParameters, VerifyTask
from noguess.parameters import Values
from service.api.answering import (
    answer,
    read_task,
)
from service.api.entries import (
    PREFER,
    reply,
)
from service.api.routing import Routes
from service.api.schemas import (
    JOB_ACCEPTED,
)

blueprint = Routes("verify", "Whether a given layout is fair.")


@blueprint.add(
    "POST",
    "/v1/verify",
    takes=VerifyParameters,
    headers=[PREFER],
    replies={
        200: reply("The verdict.", VerificationReply, headers=["Cache-Status", "Server-Timing"]),
        202: JOB_ACCEPTED,
    },
    problems=[503],
)
def verify(values: Values) -> Response:
    """Verify a layout

    Does it need a guess from its first click, how hard is it, and where does logic run out?
    With no first click, `starts` lists the cells from which it needs none.
    """
    return answer(read_task(VerifyTask, values), values)
