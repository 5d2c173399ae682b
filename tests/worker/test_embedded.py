from contextlib import closing

from noguess.batches.boards import GeneratePlan
from noguess.operations.generate import GenerateTask
from noguess.settings import Settings
from tests.worker.samples import beginner, quick
from worker.backend import open_backend
from worker.stores.interface import Status


def test_the_cache_gives_way_oldest_first_and_never_costs_a_batch():
    with closing(open_backend(Settings(store_memory=40_000))) as backend:
        batch = backend.batch(backend.submit_batch(GeneratePlan(beginner(), 100))["id"], wait=60)
        for seed in range(200):
            backend.answer_now(quick("favourite"))
            backend.answer_now(quick(str(seed)))
        assert backend.stats().memory_used <= 40_000
        hits = [backend.answer_now(quick(seed)).cache_hit for seed in ("favourite", "199", "0")]
        assert hits == [True, True, False]
        assert b"".join(backend.results(batch["id"])).count(b"\n") == 100


def test_a_bug_in_a_task_fails_its_job_and_spares_the_worker(monkeypatch, caplog):
    with closing(open_backend(Settings(workers=1))) as backend:
        with monkeypatch.context() as patch:
            patch.setattr(GenerateTask, "run", lambda *arguments: 1 / 0)
            assert backend.job(backend.submit(quick()).id, wait=60).error["code"] == "internal_error"
        assert "ZeroDivisionError" in caplog.text
        assert backend.job(backend.submit(quick()).id, wait=60).status is Status.SUCCEEDED
