"""What the app that is serving the current request was made with."""

from contextvars import ContextVar
from typing import NamedTuple

from noguess.settings import Settings
from service.api.monitoring.metrics import Metrics
from worker.backend import Backend


class Service(NamedTuple):
    settings: Settings
    backend: Backend
    metrics: Metrics


serving: ContextVar[Service] = ContextVar("service")
current_service = serving.get
