from contextlib import closing, suppress

import pytest

from noguess.operations.generate import GeneratePlan, GenerateTask
from noguess.problems import Unavailable
from noguess.settings import Settings
from tests.servers import wait_until
from tests.worker.samples import beginner, quick
from worker.backend import open_backend
from worker.stores.interface import Status


def has_room(backend):
    with suppress(Unavailable):
        return backend.count_workers()


def test_the_cache_gives_way_oldest_first_and_never_costs_a_batch():
    with closing(open_backend(Settings(store_memory=20_000))) as backend:
        batch = backend.batch(backend.submit_batch(GeneratePlan(beginner(), 100))["id"], wait=60)
        for seed in range(200):
            backend.answer_now(quick("favourite"))
            backend.answer_now(quick(str(seed)))
        assert backend.stats().memory_used <= 20_000
        hits = [backend.answer_now(quick(seed)).cache_hit for seed in ("favourite", "199", "0")]
        assert hits == [True, True, False]
        assert b"".join(backend.results(batch["id"])).count(b"\n") == 100


def test_a_full_store_pauses_and_refuses_until_something_expires():
    with closing(open_backend(Settings(store_memory=20_000, batch_ttl=1, chunk_seconds=0.01))) as backend:
        batch = backend.submit_batch(GeneratePlan(beginner(), 10**7))
        wait_until(lambda: not has_room(backend))
        with pytest.raises(Unavailable, match="NOGUESS_STORE_MEMORY"):
            backend.submit(quick())
        assert backend.answer_now(quick()).document == quick().run().document
        wait_until(lambda: not any(worker.busy for worker in backend.stats().workers))

        backend.cancel_batch(batch["id"])
        wait_until(lambda: has_room(backend))
        assert backend.job(backend.submit(quick()).id, wait=60).status is Status.SUCCEEDED


def test_a_bug_in_a_task_fails_its_job_and_spares_the_worker(monkeypatch, caplog):
    with closing(open_backend(Settings(workers=1))) as backend:
        with monkeypatch.context() as patch:
            patch.setattr(GenerateTask, "run", lambda *arguments: 1 / 0)
            assert backend.job(backend.submit(quick()).id, wait=60).error["code"] == "internal_error"
        assert "ZeroDivisionError" in caplog.text
        assert backend.job(backend.submit(quick()).id, wait=60).status is Status.SUCCEEDED
