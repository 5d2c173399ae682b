"""`/v1/verify`."""

from flask import Response

from service.answering import answer
from service.openapi.replies import PREFER, reply
from service.reading.fields import Boolean, Wait
from service.reading.parameters import Values
from service.resources.boards import LayoutParameters, verify_request
from service.resources.jobs import QUEUED
from service.resources.resource import Resource
from service.resources.results import Verification
from worker.tasks import VerifyTask

blueprint = Resource("verify", __name__, description="Whether a given layout is fair.")


class VerifyParameters(LayoutParameters):
    explain = Boolean("Add `steps`, the whole solution path.", default=False)
    wait = Wait(default=10)


@blueprint.operation(
    "POST",
    "/v1/verify",
    takes=VerifyParameters,
    headers=[PREFER],
    replies={
        200: reply("The verdict.", Verification, headers=["Cache-Status", "Server-Timing"]),
        202: QUEUED,
    },
    problems=[503],
)
def verify(values: Values) -> Response:
    """Verify a layout

    Does it need a guess from its first click, how hard is it, and where does logic run out?
    With no first click, `starts` lists the cells from which it needs none.
    """
    return answer(VerifyTask(verify_request(values)), wait=values.get("wait"))
