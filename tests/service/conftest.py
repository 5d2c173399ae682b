from contextlib import ExitStack, closing

import pytest

from noguess.settings import Settings
from service.app import create_app
from tests.servers import Redis, Service, Worker
from tests.service.spec import CheckedClient
from worker.backend import open_backend


def open_client(stack, **settings):
    settings = Settings(**settings)
    app = create_app(settings, stack.enter_context(closing(open_backend(settings))))
    app.test_client_class = CheckedClient
    return app.test_client()


@pytest.fixture
def make_client():
    """Makes an app of its own from settings: embedded, unless they hold a `redis_url`."""
    with ExitStack() as stack:
        yield lambda **settings: open_client(stack, **settings)


@pytest.fixture(scope="package")
def inline():
    with ExitStack() as stack:
        yield open_client(stack, default_wait=30)


@pytest.fixture(scope="package")
def queued(tmp_path_factory):
    """Nothing inline: every task goes through a real Redis to a real RQ worker."""
    folder = tmp_path_factory.mktemp("queued")
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        stack.enter_context(Worker(folder, redis_url=redis.url))
        yield open_client(stack, redis_url=redis.url, inline_budget=0, default_wait=30)


@pytest.fixture(params=["inline", pytest.param("queued", marks=pytest.mark.slow)])
def api(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="package")
def live(tmp_path_factory):
    """`noguess serve` with two gunicorn processes."""
    with Service(tmp_path_factory.mktemp("live"), web_workers=2) as service:
        yield service


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(params=["embedded", pytest.param("redis", marks=pytest.mark.slow)])
def start(request, make_client):
    """As `make_client`, on each store. On Redis it has no worker."""

    def start(**settings):
        if request.param == "redis":
            server = request.getfixturevalue("redis")
            server.client.config_set("maxmemory", Settings(**settings).store_memory)
            settings["redis_url"] = server.url
        return make_client(**settings)

    return start
