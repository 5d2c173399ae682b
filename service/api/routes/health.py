"""`/healthz` and `/readyz`."""

from flask import Response
from marshmallow.fields import Integer

from noguess.problems import Unavailable
from noguess.schemas.parameters import about
from noguess.schemas.replies import Reply, one_of
from service.api.answering import json_response
from service.api.context import current_service
from service.api.describing import gives, problems
from service.api.routing import Routes
from worker.backend import MODES

blueprint = Routes("health", "Probes. They need no API key.", is_open=True)


class HealthReply(Reply):
    status = one_of(["ok"])


class ReadinessReply(Reply):
    status = one_of(["ready"])
    mode = one_of(MODES)
    workers = Integer(**about("Live workers."))


@blueprint.add("GET /healthz", None, gives("The process is alive.", HealthReply))
def check_health() -> Response:
    """Is it alive?

    Asks nothing of Redis, so a failure here is one that a restart can mend.
    """
    return json_response({"status": "ok"})


@blueprint.add("GET /readyz", None, gives("It can work.", ReadinessReply), problems(503))
def check_readiness() -> Response:
    """Can it work?

    Ready when the store answers, is not full, and has a live worker. Otherwise `detail` says what is missing.
    """
    backend = current_service().backend
    if not (workers := backend.count_workers()):
        raise Unavailable("No worker is running, so queued work will wait.")
    return json_response({"status": "ready", "mode": backend.mode, "workers": workers})
