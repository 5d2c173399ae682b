"""From the settings, for `gunicorn --config python:service.supervisor.gunicorn_config`."""

from importlib import import_module

from noguess.logs import configure_logging
from noguess.settings import Settings

_settings = Settings.from_environment()

wsgi_app = "service.app:create_app()"
proc_name = "noguess"
worker_class = "service.api.web_worker.WebWorker"
# The embedded store lives in one process's memory.
workers = _settings.web_workers if _settings.redis_url else 1
threads = _settings.web_threads
graceful_timeout = 3
keepalive = 5
limit_request_line = 8190  # The most that gunicorn allows. Board codes travel in the path.
control_socket_disable = True
logconfig_dict = {
    "root": {"handlers": []},
    "loggers": {
        "gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True},
        "gunicorn.access": {"level": "WARNING", "handlers": [], "propagate": False},
    },
}


def on_starting(server: object) -> None:
    configure_logging(_settings.log_level)
    # Imported once, before forking. The app itself is made after, as its threads would not survive a fork.
    import_module("service.app")
