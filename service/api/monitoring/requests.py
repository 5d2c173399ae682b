"""Gives each request an id, times it, counts it and logs it."""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from flask import Flask, Response, g, request

from noguess.logs import request_id
from service.api.monitoring.metrics import Metrics

_CALLERS_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_METHODS = frozenset({"GET", "HEAD", "POST", "DELETE", "OPTIONS"})
_POLLED_ROUTES = frozenset({"/healthz", "/readyz", "/metrics", "/v1/stats"})

log = logging.getLogger("service.requests")


def watch_requests(app: Flask, metrics: Metrics) -> None:
    @app.before_request
    def begin() -> None:
        g.started = perf_counter()
        g.timings = []
        offered = request.headers.get("X-Request-ID", "")
        request_id.set(offered if _CALLERS_ID.fullmatch(offered) else secrets.token_hex(8))

    @app.after_request
    def finish(response: Response) -> Response:
        seconds = perf_counter() - g.started
        response.headers.add("X-Request-ID", request_id.get())
        response.headers.add("Server-Timing", ", ".join([*g.timings, _timing("total", seconds)]))
        # The route and not the path: a path may hold a job's id, and would make labels without end.
        route = request.url_rule.rule if request.url_rule else "unmatched"
        method = request.method if request.method in _METHODS else "other"
        metrics.count_request(route, method, response.status_code, seconds)
        _log(route, method, response.status_code, seconds)
        request_id.set(None)
        return response


@contextmanager
def timed(name: str) -> Iterator[None]:
    """Adds a part of the request to its `Server-Timing`."""
    started = perf_counter()
    try:
        yield
    finally:
        g.timings.append(_timing(name, perf_counter() - started))


def _timing(name: str, seconds: float) -> str:
    return f"{name};dur={seconds * 1000:.2f}"


def _log(route: str, method: str, status: int, seconds: float) -> None:
    level = logging.DEBUG if status < 400 and route in _POLLED_ROUTES else logging.INFO
    if log.isEnabledFor(level):
        fields = {"route": route, "method": method, "status": status, "ms": round(seconds * 1000, 2)}
        fields["client"] = request.remote_addr
        # As `log.log`, less its walk up the stack for a file and a line that are never printed.
        log.handle(log.makeRecord(log.name, level, "", 0, "request", (), None, extra=fields))
