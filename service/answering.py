"""How a task is answered: from the cache, inline, or as a job that the request may wait for."""

import re
from http import HTTPStatus

from flask import Response, request, url_for
from orjson import Fragment

from noguess.problems import Document
from service.context import current_service
from service.monitoring.requests import timed
from service.problems import problem_response
from service.rendering import json_form, json_response, render
from solver_core.errors import Cancelled
from worker.status import Job, Status
from worker.tasks import Task

POLL_SECONDS = 1
_RESPOND_ASYNC = re.compile(r"(^|,)\s*respond-async\s*($|[,;])", re.IGNORECASE)


def answer(task: Task, reply_format: str = "json", wait: float | None = None) -> Response:
    service = current_service()
    if _RESPOND_ASYNC.search(request.headers.get("Prefer", "")):
        return answer_later(task, reply_format)
    with timed("inline"):
        found = service.backend.answer_now(task)
    if found is None:
        wait = min(service.settings.default_wait, service.settings.max_wait) if wait is None else wait
        job = _submit(task, reply_format)
        if wait and not job.status.ended:
            with timed("queue"):
                job = service.backend.job(job.id, wait)
        response = job_result(job)
    else:
        service.metrics.count_answer(task.kind, "cache" if found.cache_hit else "inline", found.deals)
        response = render(task.kind, found.document, reply_format)
    response.headers.add("Cache-Status", "noguess; hit" if found and found.cache_hit else "noguess; fwd=miss")
    return response


def answer_later(task: Task, reply_format: str) -> Response:
    response = _job_accepted(_submit(task, reply_format))
    response.headers["Preference-Applied"] = "respond-async"
    return response


def job_result(job: Job) -> Response:
    """The reply that the job's request would have had by now."""
    if job.result is not None:
        return render(job.kind, job.result, job.reply_format)
    if job.status == Status.CANCELLED:
        raise Cancelled("The job was cancelled; send the request again.")
    return _job_accepted(job) if job.error is None else problem_response(job.error)


def job_document(job: Job) -> Document:
    document: Document = {"id": job.id, "status": job.status}
    if job.result is not None:
        document["result"] = Fragment(json_form(job.result, job.reply_format))
    if job.error is not None:
        document["error"] = job.error
    return document


def accepted(document: Document, location: str) -> Response:
    response = json_response(document, HTTPStatus.ACCEPTED)
    response.headers["Location"] = location
    response.headers["Retry-After"] = POLL_SECONDS
    return response


def _job_accepted(job: Job) -> Response:
    return accepted(job_document(job), url_for("jobs.get_job", id=job.id))


def _submit(task: Task, reply_format: str) -> Job:
    service = current_service()
    job = service.backend.submit(task, reply_format)
    service.metrics.count_answer(task.kind, "queued")
    return job
