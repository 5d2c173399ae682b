"""`/healthz` and `/readyz`."""

from flask import Response
from marshmallow import Schema

from noguess.problems import Unavailable
from service.context import current_service
from service.openapi.replies import reply
from service.openapi.shapes import INTEGER, member, one_of
from service.rendering import json_response
from service.resources.resource import Resource

blueprint = Resource("health", __name__, description="Probes. They need no API key.")

MODES = ["redis", "embedded"]


class Health(Schema):
    status = member(one_of(["ok"]))


class Readiness(Schema):
    status = member(one_of(["ready"]))
    mode = member(one_of(MODES))
    workers = member(INTEGER, "Live workers.")


@blueprint.operation("GET", "/healthz", replies={200: reply("The process is alive.", Health)})
def check_health() -> Response:
    """Is it alive?

    Asks nothing of Redis, so a failure here is one that a restart can mend.
    """
    return json_response({"status": "ok"})


@blueprint.operation("GET", "/readyz", replies={200: reply("It can work.", Readiness)}, problems=[503])
def check_readiness() -> Response:
    """Can it work?

    Ready when the store answers, has room, and has a live worker. Otherwise `detail` says what is missing.
    """
    backend = current_service().backend
    readiness = backend.readiness()
    if not readiness.ready:
        raise Unavailable(readiness.detail)
    return json_response({"status": "ready", "mode": backend.mode, "workers": readiness.workers})
