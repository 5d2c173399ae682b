"""Gives each request an id, times it, counts it and logs it."""

import logging
import random
import re
from collections.abc import Iterable
from contextvars import ContextVar
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from noguess.logs import request_id
from service.api.monitoring.metrics import Metrics

_CALLERS_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_METHODS = frozenset({"GET", "HEAD", "POST", "DELETE", "OPTIONS"})
_POLLED_ROUTES = frozenset({"/healthz", "/readyz", "/metrics", "/v1/stats"})

log = logging.getLogger("service.requests")

_timings: ContextVar[list[str]] = ContextVar("timings")


def watch_requests(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    """Middleware, which sees every reply and costs less than Flask's hooks."""

    def watched(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        offered = environ.get("HTTP_X_REQUEST_ID", "")
        this_id = offered if offered and _CALLERS_ID.fullmatch(offered) else random.randbytes(8).hex()
        request_id.set(this_id)
        timings: list[str] = []
        _timings.set(timings)

        def begin_reply(status: str, headers: list[tuple[str, str]], *exc_info: Any) -> Any:
            seconds = add_timing("total", started)
            headers += [("X-Request-ID", this_id), ("Server-Timing", ", ".join(timings))]
            _record(environ, int(status[:3]), seconds, metrics)
            return start_response(status, headers, *exc_info)

        try:
            return app(environ, begin_reply)
        finally:
            request_id.set(None)

    return watched


def add_timing(name: str, started: float) -> float:
    """Adds the seconds since `started`, by `perf_counter`, to the reply's `Server-Timing`."""
    seconds = perf_counter() - started
    _timings.get().append(f"{name};dur={seconds * 1000:.2f}")
    return seconds


def _record(environ: WSGIEnvironment, status: int, seconds: float, metrics: Metrics) -> None:
    # The route and not the path: a path may hold a job's id, and would make labels without end.
    route = rule.rule if (rule := request.url_rule) else "unmatched"
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    metrics.count_request(route, method, status, seconds)
    level = logging.DEBUG if status < 400 and route in _POLLED_ROUTES else logging.INFO
    if log.isEnabledFor(level):
        fields = {"route": route, "method": method, "status": status, "ms": round(seconds * 1000, 2)}
        fields["client"] = environ.get("REMOTE_ADDR")
        # As `log.log`, less its walk up the stack for a file and a line that are never printed.
        log.handle(log.makeRecord(log.name, level, "", 0, "request", (), None, extra=fields))
