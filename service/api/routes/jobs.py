"""`/v1/jobs`."""

from flask import Response

from noguess.parameters import Values
from service.api.answering import job_document, job_result, json_response, wait_in
from service.api.context import current_service
from service.api.describing import BY_ID, JOB_RESULT, JobReply, StatusParameters, gives
from service.api.routing import Routes

blueprint = Routes("jobs", "Work that was too long to do inside its request.")


@blueprint.add("GET /v1/jobs/<id>", StatusParameters, gives("The job.", JobReply), BY_ID)
def get_job(values: Values, id: str) -> Response:
    """Get a job

    With `wait`, the reply comes as soon as the job ends.
    """
    return json_response(job_document(current_service().backend.job(id, wait_in(values))))


@blueprint.add("GET /v1/jobs/<id>/result", StatusParameters, JOB_RESULT, BY_ID)
def get_job_result(values: Values, id: str) -> Response:
    """Get a job's result

    The reply that the request would have had: its result in its `format`, or its error.
    """
    return job_result(current_service().backend.job(id, wait_in(values)))


@blueprint.add("DELETE /v1/jobs/<id>", None, gives("The job.", JobReply), BY_ID)
def cancel_job(id: str) -> Response:
    """Cancel a job

    Identical requests share one piece of work, which stops when the last of them is cancelled.
    A job that has ended stays as it is.
    """
    return json_response(job_document(current_service().backend.cancel_job(id)))
