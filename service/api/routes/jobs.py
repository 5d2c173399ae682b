"""`/v1/jobs`."""

from contextlib import suppress

from flask import Response

from noguess.problems import NotFound
from noguess.schemas.parameters import Values
from service.api.answering import job_document, job_result, json_response, public_kind, wait_in
from service.api.callers import current_caller, has_full_key
from service.api.context import current_service
from service.api.describing import (
    BY_ID,
    JOB_RESULT,
    DeleteParameters,
    JobReply,
    StatusParameters,
    gives,
    problems,
)
from service.api.guards import key_refusal
from service.api.playing import as_shown, is_for_player
from service.api.routing import Routes
from worker.backend import Job

blueprint = Routes("jobs", "Work that was too long to do inside its request.")


@blueprint.add(
    "GET /v1/jobs/<id>",
    StatusParameters,
    gives("The job.", JobReply),
    BY_ID,
    problems(401, 403),
    needs_key=False,
)
def get_job(values: Values, id: str) -> Response:
    """Get a job

    With `wait`, the reply comes as soon as the job ends.
    """
    return _status_of(_await(id, values))


@blueprint.add(
    "GET /v1/jobs/<id>/result", StatusParameters, JOB_RESULT, BY_ID, problems(401, 403), needs_key=False
)
def get_job_result(values: Values, id: str) -> Response:
    """Get a job's result

    The reply that the request would have had: its result in its `format`, or its error.
    """
    return job_result(as_shown(_await(id, values)))


@blueprint.add("DELETE /v1/jobs/<id>", DeleteParameters, gives("The job.", JobReply), BY_ID)
def cancel_job(values: Values, id: str) -> Response:
    """Cancel a job

    Identical requests share one piece of work, which stops when the last of them is cancelled.
    A job that has ended stays as it is, unless it is freed.
    """
    return _status_of(current_service().backend.cancel_job(id, **values))


def _status_of(job: Job) -> Response:
    return json_response(job_document(as_shown(job), public_kind(job)))


def _await(job_id: str, values: Values) -> Job:
    service = current_service()
    if service.settings.needs_keys and not has_full_key() and not _is_job_of_a_game(job_id):
        raise key_refusal()
    return service.backend.job(job_id, wait_in(values), current_caller())


def _is_job_of_a_game(job_id: str) -> bool:
    with suppress(NotFound):
        return is_for_player(current_service().backend.job(job_id))
    return False
