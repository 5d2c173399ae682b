"""The app factory. The app holds no state of its own, so any number of them may share one Redis."""

from flask import Flask

from noguess.settings import Settings
from service import pages
from service.browsers import serve_browsers
from service.context import Service
from service.guards import guard
from service.monitoring.metrics import Metrics
from service.monitoring.requests import watch_requests
from service.problems import handle_errors
from service.resources import RESOURCES
from worker.backend import Backend, open_backend


def create_app(settings: Settings | None = None, backend: Backend | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    service = Service(settings, backend or open_backend(settings), Metrics())
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    service.attach(app)
    watch_requests(app, service.metrics)  # First, so that it sees the requests that the guards refuse.
    guard(app, settings)
    serve_browsers(app, settings)
    handle_errors(app)
    for blueprint in (*RESOURCES, pages.blueprint):
        app.register_blueprint(blueprint)
    return app
