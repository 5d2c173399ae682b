from contextlib import ExitStack, closing

import pytest

from noguess.settings import Settings
from tests.servers import Redis, Worker, wait_until
from tests.worker.samples import ENDLESS_WORK
from worker.backend import open_backend


@pytest.fixture(params=["embedded", "redis"])
def start_backend(request, tmp_path):
    """Starts a backend with the given settings: embedded, then on a real Redis with worker processes."""
    with ExitStack() as stack:

        def start(workers=1, **settings):
            settings = {"job_work": ENDLESS_WORK, **settings}
            if request.param == "redis":
                memory = str(settings.get("store_memory", 0))
                settings["redis_url"] = stack.enter_context(Redis(tmp_path, "--maxmemory", memory)).url
                for _ in range(workers):
                    stack.enter_context(Worker(tmp_path, **settings))
            backend = stack.enter_context(closing(open_backend(Settings(workers=workers, **settings))))
            wait_until(lambda: backend.count_workers() == workers)
            return backend

        yield start


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server
