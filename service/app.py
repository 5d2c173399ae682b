"""The app factory. The app holds no state of its own, so any number of them may share one Redis."""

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


def create_app(settings: Settings | None = None, backend: Backend | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    allow_threads(settings.web_threads + settings.workers)
    service = Service(settings, backend or open_backend(settings), Metrics())
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    service.attach(app)
    watch_requests(app, service.metrics)  # First, so that it sees the requests that the guards refuse.
    guard(app, settings)
    serve_browsers(app, settings)
    handle_errors(app)
    for blueprint in (*ROUTES, pages.blueprint):
        app.register_blueprint(blueprint)
    return app
