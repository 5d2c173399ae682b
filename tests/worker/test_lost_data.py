"""A Redis that has lost data may fail a reader, but must never mislead one."""

from contextlib import closing

import pytest

from noguess.batches.boards import GeneratePlan
from noguess.problems import NotFound, Unavailable
from noguess.settings import Settings
from tests.servers import Worker
from tests.worker.samples import beginner
from worker.backend import open_backend


@pytest.fixture
def backend(redis, tmp_path):
    settings = Settings(redis_url=redis.url, stall_seconds=0.3)
    with Worker(tmp_path, redis_url=redis.url), closing(open_backend(settings)) as backend:
        yield backend


def finished_batch(backend, count):
    batch = backend.batch(backend.submit_batch(GeneratePlan(beginner(), count))["id"], wait=60)
    assert batch["status"] == "succeeded"
    return batch["id"]


def test_a_paused_reader_gets_nothing_of_the_batch_that_takes_its_number(backend, redis):
    stream = backend.results(finished_batch(backend, 50))
    assert next(stream).count(b"\n") == 1
    (chunks,) = redis.client.keys("noguess:work:*:chunks")
    redis.client.flushall()
    finished_batch(backend, 60)
    assert redis.client.exists(chunks)
    with pytest.raises(NotFound):
        next(stream)


@pytest.mark.parametrize("lost", [0, -1])
def test_a_batch_that_succeeded_is_never_given_with_a_gap(backend, redis, lost):
    batch = finished_batch(backend, 50)
    (chunks,) = redis.client.keys("noguess:work:*:chunks")
    redis.client.zremrangebyrank(chunks, lost, lost)
    with pytest.raises(Unavailable, match="lost item"):
        list(backend.results(batch))
