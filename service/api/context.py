"""What the app that is serving the current request was made with."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from noguess.settings import Settings
from service.api.monitoring.metrics import Metrics
from worker.backend import Backend


@dataclass(frozen=True, slots=True)
class Service:
    settings: Settings
    backend: Backend
    metrics: Metrics

    def serving(self, app: WSGIApplication) -> WSGIApplication:
        """Middleware that makes this the current service."""

        def served(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            _current.set(self)
            return app(environ, start_response)

        return served


_current: ContextVar[Service] = ContextVar("service")
current_service = _current.get
