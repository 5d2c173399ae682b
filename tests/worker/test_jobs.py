"""The contract for the cache and jobs, on both stores."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from noguess.batches.boards import GeneratePlan
from noguess.operations.verify import VerifyTask
from noguess.problems import NotFound, QueueFull
from solver_core.board import Layout
from solver_core.errors import InconsistentPosition
from solver_core.play.verification import VerifyRequest
from tests.servers import wait_until
from tests.worker.samples import beginner, endless, quick, solving
from worker.idempotency import IdempotencyKey
from worker.stats import store_document
from worker.stores.interface import Status


def running(backend, task):
    job = backend.submit(task)
    wait_until(lambda: backend.job(job.id).status is Status.RUNNING)
    return job


def is_idle(backend):
    return not any(worker.busy for worker in backend.stats().workers)


def test_cheap_work_is_done_inline_and_then_cached(start_backend):
    backend = start_backend(workers=0)
    first, second, other = (backend.answer_now(quick(seed)) for seed in "aab")
    assert (first.cache_hit, second.cache_hit, other.cache_hit) == (False, True, False)
    assert first.document == second.document == quick("a").run().document != other.document
    assert (first.deals > 0, second.deals) == (True, 0)
    assert backend.answer_now(endless()) is None
    with pytest.raises(InconsistentPosition):
        backend.answer_now(solving("4?/??"))


def test_the_cache_expires_and_can_be_turned_off(start_backend):
    uncached = start_backend(workers=0, cache_ttl=0)
    assert [uncached.answer_now(quick()).cache_hit for _ in range(2)] == [False, False]
    brief = start_backend(workers=0, cache_ttl=1)
    wait_until(lambda: brief.answer_now(quick()).cache_hit)
    wait_until(lambda: not brief.answer_now(quick()).cache_hit)


def test_a_job_gives_the_same_bytes_as_inline_work_and_fills_the_cache(start_backend):
    backend = start_backend(inline_budget=0)
    verifying = VerifyTask(VerifyRequest(Layout.from_mines(2, 3, [(0, 0)]), (0, 2)))
    for task in (quick(), solving("?1?1???", 2), verifying):
        assert backend.answer_now(task) is None
        job = backend.job(backend.submit(task, "svg").id, wait=30)
        assert (job.status, job.kind, job.reply_format) == (Status.SUCCEEDED, task.kind, "svg")
        assert (job.result, job.error) == (task.run().document, None)
        assert backend.answer_now(task)[:2] == (job.result, True)
        assert backend.cancel_job(job.id) == job

    stats = backend.stats()
    assert store_document(stats)["job_outcomes"] == {"succeeded": 3, "failed": 0, "cancelled": 0}
    assert store_document(stats)["job_durations"]["buckets"][-1] == {"le": float("inf"), "count": 3}
    assert (stats.counters["boards"], stats.counters["deals"]) == (1, quick().run().deals)


def test_a_failure_is_a_problem_object_and_can_be_tried_again(start_backend):
    backend = start_backend(job_work=10**6)
    for _ in range(2):
        job = backend.job(backend.submit(solving("??1??", 4)).id, wait=30)
        assert (job.status, job.result) == (Status.FAILED, None)
        assert (job.error["code"], job.error["feasible_mines"]) == ("inconsistent_position", [[1, 3]])
    error = backend.job(backend.submit(endless()).id, wait=30).error
    assert error["code"] == "too_hard"
    assert "NOGUESS_JOB_WORK" in error["detail"]
    assert store_document(backend.stats())["job_outcomes"]["failed"] == 3


def test_identical_submissions_share_one_piece_of_work(start_backend):
    backend = start_backend()
    blocker = running(backend, endless())
    with ThreadPoolExecutor(8) as pool:
        jobs = list(pool.map(backend.submit, [quick()] * 8))
    assert len({job.id for job in jobs}) == 8
    assert backend.stats().queues["jobs"].depth == 1

    backend.cancel_job(jobs[0].id)
    backend.cancel_job(blocker.id)
    assert {backend.job(job.id, wait=30).result for job in jobs[1:]} == {quick().run().document}
    assert (backend.job(jobs[0].id).status, backend.job(jobs[0].id).result) == (Status.CANCELLED, None)
    assert store_document(backend.stats())["job_outcomes"] == {"succeeded": 1, "failed": 0, "cancelled": 1}


def test_work_stops_only_with_its_last_submission(start_backend):
    backend = start_backend()
    first, second = running(backend, endless()), backend.submit(endless())
    for _ in range(2):
        assert backend.cancel_job(first.id).status is Status.CANCELLED
    assert backend.job(second.id, wait=0.5).status is Status.RUNNING
    assert not is_idle(backend)

    backend.cancel_job(second.id)
    wait_until(lambda: is_idle(backend))
    running(backend, endless())


@pytest.mark.parametrize("shared", [False, True])
def test_a_cancel_wakes_those_who_wait(start_backend, shared, monkeypatch):
    # Or a waiter that nothing woke would find the cancel by itself.
    monkeypatch.setattr("worker.waiting._RECHECK_SECONDS", 1000)
    backend = start_backend(workers=0)
    job = backend.submit(quick())
    if shared:
        backend.submit(quick())
    with ThreadPoolExecutor(1) as pool:
        waiter = pool.submit(backend.job, job.id, 20)
        time.sleep(0.5)
        backend.cancel_job(job.id)
        assert waiter.result(10).status is Status.CANCELLED
    assert backend.stats().queues["jobs"].depth == int(shared)


def test_the_queue_has_a_cap_which_shared_work_does_not_count_against(start_backend):
    backend = start_backend(workers=0, max_queued_jobs=2)
    first, _ = backend.submit(quick("a")), backend.submit(quick("b"))
    with pytest.raises(QueueFull, match="NOGUESS_MAX_QUEUED_JOBS"):
        backend.submit(quick("c"))
    assert backend.submit(quick("b")).status is Status.QUEUED
    assert backend.job(first.id, wait=0.2).status is Status.QUEUED
    assert backend.stats().queues["jobs"].oldest_seconds >= 0.19
    backend.cancel_job(first.id)
    assert backend.submit(quick("c")).status is Status.QUEUED


def test_past_the_cap_on_waiters_a_request_does_not_wait(start_backend):
    backend = start_backend(workers=0, max_waiters=1)
    batch = backend.submit_batch(GeneratePlan(beginner(), 1))
    stream = backend.results(batch["id"])
    assert backend.job(backend.submit(quick()).id, wait=1000).status is Status.QUEUED
    with pytest.raises(QueueFull, match="NOGUESS_MAX_WAITERS"):
        backend.results(batch["id"])
    stream.close()
    backend.results(batch["id"]).close()


def test_an_id_opens_only_its_own_kind_and_only_until_it_expires(start_backend):
    backend = start_backend(workers=0, job_ttl=1, batch_ttl=1)
    job, batch = (
        backend.submit(quick()),
        backend.submit_batch(GeneratePlan(beginner(), 1), IdempotencyKey("key")),
    )
    for stranger in ("0" * 32, "", "1", "*", "\ud800", batch["id"]):
        for action in (backend.job, backend.cancel_job):
            with pytest.raises(NotFound):
                action(stranger)
    with pytest.raises(NotFound):
        backend.cancel_batch(job.id)
    backend.cancel_job(job.id)
    backend.cancel_batch(batch["id"])

    wait_until(lambda: backend.count_workers() == 0 and not backend.stats().batches)
    with pytest.raises(NotFound, match="kept for 1 seconds"):
        backend.job(job.id)
    with pytest.raises(NotFound):
        backend.batch(batch["id"])
    assert backend.submit_batch(GeneratePlan(beginner(), 2), IdempotencyKey("key"))["total"] == 2
