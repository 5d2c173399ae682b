"""What the app that is serving the current request was made with."""

from dataclasses import dataclass
from typing import cast

from flask import Flask, current_app

from noguess.settings import Settings
from service.api.monitoring.metrics import Metrics
from worker.backend import Backend


@dataclass(frozen=True, slots=True)
class Service:
    settings: Settings
    backend: Backend
    metrics: Metrics

    def attach(self, app: Flask) -> None:
        app.extensions["noguess"] = self


def current_service() -> Service:
    return cast(Service, current_app.extensions["noguess"])
