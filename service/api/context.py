"""`current_service()`: the settings, backend and limits of the app that serves the current request."""

from contextvars import ContextVar
from typing import NamedTuple

from noguess.settings import Settings
from service.api.fair_semaphore import FairSemaphore
from service.api.monitoring.metrics import Metrics
from worker.backend import Backend


class Service(NamedTuple):
    settings: Settings
    backend: Backend
    metrics: Metrics
    long_bodies: FairSemaphore
    large_drawings: FairSemaphore
    large_bodies: FairSemaphore


serving: ContextVar[Service] = ContextVar("service")
current_service = serving.get
