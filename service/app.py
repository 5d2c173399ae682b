"""The app factory. The app holds no state of its own, so any number of them may share one Redis."""

from collections.abc import Callable
from typing import Any

from flask import Flask

from noguess.settings import Settings
from service import pages
from service.api.browsers import serve_browsers
from service.api.context import Service
from service.api.errors import handle_errors
from service.api.guards import guard
from service.api.monitoring.metrics import Metrics
from service.api.monitoring.requests import watch_requests
from service.api.routes import ROUTES
from worker.backend import Backend, open_backend
from worker.threads import allow_threads


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and Flask would inspect each one again at every request."""
        return func


def create_app(settings: Settings | None = None, backend: Backend | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    allow_threads(settings.web_threads + settings.workers)
    service = Service(settings, backend or open_backend(settings), Metrics())
    app = _App(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    for routes in (*ROUTES, pages.blueprint):
        app.register_blueprint(routes)
    handle_errors(app)
    guard(app, settings)
    wrapped = watch_requests(serve_browsers(app, settings), service.metrics)
    app.wsgi_app = service.serving(wrapped)  # type: ignore[method-assign,assignment]
    return app
