"""`/v1/jobs`."""

from flask import Response
from marshmallow import Schema

from service.answering import job_document, job_result
from service.context import current_service
from service.openapi.replies import BINARY, SVG, TEXT, Problem, reply
from service.openapi.shapes import STRING, member, named, nested, one_of
from service.reading.fields import Wait
from service.reading.parameters import Parameters, Values
from service.rendering import json_response
from service.resources.resource import Resource
from service.resources.results import Board, Layout, Solution, Verification
from worker.status import Status

blueprint = Resource("jobs", __name__, description="Work that was too long to do inside its request.")

ANY_RESULT = {"anyOf": [named(result) for result in (Board, Solution, Verification, Layout)]}


class StatusParameters(Parameters):
    wait = Wait(default=0)


class Job(Schema):
    id = member(STRING, "Random. Whoever has it may read and cancel the job.")
    status = member(one_of(Status))
    result = member(ANY_RESULT, "Once it has succeeded: always the JSON form.", required=False)
    error = nested(Problem, "Once it has failed.", required=False)


QUEUED = reply("The work goes on as a job.", Job, headers=["Location", "Retry-After"])


@blueprint.operation(
    "GET", "/v1/jobs/<id>", takes=StatusParameters, replies={200: reply("The job.", Job)}, problems=[404, 503]
)
def get_job(values: Values, id: str) -> Response:
    """Get a job

    With `wait`, the reply comes as soon as the job ends.
    """
    return json_response(job_document(current_service().backend.job(id, values.get("wait", 0))))


@blueprint.operation(
    "GET",
    "/v1/jobs/<id>/result",
    takes=StatusParameters,
    replies={200: reply("The result.", ANY_RESULT, [TEXT, SVG, BINARY]), 202: QUEUED},
    problems=[404, 409, 503],
)
def get_job_result(values: Values, id: str) -> Response:
    """Get a job's result

    The reply that the request would have had: its result in its `format`, or its error.
    """
    return job_result(current_service().backend.job(id, values.get("wait", 0)))


@blueprint.operation("DELETE", "/v1/jobs/<id>", replies={200: reply("The job.", Job)}, problems=[404, 503])
def cancel_job(id: str) -> Response:
    """Cancel a job

    Identical requests share one piece of work, which stops when the last of them is cancelled.
    A job that has ended stays as it is.
    """
    return json_response(job_document(current_service().backend.cancel_job(id)))
