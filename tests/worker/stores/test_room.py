"""Room in the store, on both stores: what is accepted can finish, and what is freed comes back."""

import json
from contextlib import suppress
from random import Random

import pytest

from noguess.batches.boards import GeneratePlan
from noguess.batches.request_lists import SolvePlan
from noguess.operations.generate import GenerateTask
from noguess.operations.verify import VerifyTask
from noguess.problems import NotFound, Unavailable
from noguess.settings import Settings
from solver_core.errors import InvalidRequest
from solver_core.generation import GenerateRequest, Strategy
from solver_core.play.verification import VerifyRequest
from tests.servers import wait_until
from tests.worker.samples import beginner, quick
from worker.idempotency import IdempotencyKey
from worker.stores.interface import Status
from worker.waiting import Caller

MEMORY = 8 * 2**20
LARGE = GenerateRequest(255, 255, 13000, "large", (9, 9), Strategy.RANDOM)


def held(backend):
    return backend.stats().room_held


def test_batches_are_accepted_only_while_they_can_all_finish(start_backend):
    backend = start_backend(store_memory=MEMORY)
    first = backend.submit_batch(GeneratePlan(LARGE, 300), IdempotencyKey("key"))
    with pytest.raises(Unavailable, match="too full"):
        backend.submit_batch(GeneratePlan(LARGE, 300))
    with pytest.raises(InvalidRequest, match=r"about 8,1\d\d,\d\d\d bytes .*NOGUESS_STORE_MEMORY"):
        backend.submit_batch(GeneratePlan(LARGE, 1000))
    assert backend.submit_batch(GeneratePlan(LARGE, 300), IdempotencyKey("key"))["id"] == first["id"]

    batch = backend.batch(first["id"], wait=60)
    assert (batch["status"], batch["done"], batch["failed"]) == (Status.SUCCEEDED, 300, 0)
    assert backend.count_workers() == 1
    backend.cancel_batch(first["id"])
    assert held(backend) > 300 * 8141
    assert backend.cancel_batch(first["id"], free=True)["status"] is Status.SUCCEEDED
    assert held(backend) == 0
    with pytest.raises(NotFound):
        backend.batch(first["id"])
    assert backend.submit_batch(GeneratePlan(LARGE, 300), IdempotencyKey("key"))["id"] != first["id"]


def test_a_greedy_caller_leaves_room_for_others_and_a_cancel_returns_what_was_reserved(start_backend):
    backend, batches = start_backend(workers=0, store_memory=MEMORY, batch_ttl=1), []
    with pytest.raises(Unavailable):  # noqa: PT012
        while True:
            batches.append(backend.submit_batch(GeneratePlan(LARGE, 10), caller=Caller("greedy")))
    batches.append(backend.submit_batch(GeneratePlan(LARGE, 10), caller=Caller("other")))
    backend.cancel_job(backend.submit(quick(), caller=Caller("greedy")).id, free=True)

    for batch in batches:
        backend.cancel_batch(batch["id"])
    assert held(backend) < len(batches) * 3000
    wait_until(lambda: backend.count_workers() == 0 == held(backend))


def test_a_store_that_many_callers_have_filled_is_unready_but_finishes_their_work(start_backend):
    backend, batches = start_backend(store_memory=MEMORY), []
    for number, boards in enumerate([360, 40, 5, *[1] * 9]):
        with suppress(Unavailable):
            batches.append(backend.submit_batch(GeneratePlan(LARGE, boards), caller=Caller(str(number))))
    with pytest.raises(Unavailable, match="too full"):
        backend.count_workers()
    ended = [backend.batch(batch["id"], wait=60) for batch in batches]
    assert {(batch["status"], batch["failed"]) for batch in ended} == {(Status.SUCCEEDED, 0)}
    backend.cancel_batch(batches[0]["id"], free=True)
    assert backend.count_workers() == 1


def test_results_that_outgrow_their_room_fail_with_the_cause_and_the_batch_ends(start_backend):
    # Chunks that are sized by time get small on a busy machine, and then fill the room to its last bytes.
    backend, random = start_backend(store_memory=MEMORY, cache_ttl=0, chunk_seconds=1000), Random(1)
    board = "/".join("".join(random.choice("????1") for _ in range(3)).ljust(120, "?") for _ in range(2))
    plan = SolvePlan.read([{"board": board + ("/" + "?" * 120) * 118, "density": 0.2}] * 100, Settings())
    plan.result_bytes = 0
    for boards in (360, 40):
        backend.submit_batch(GeneratePlan(LARGE, boards), caller=Caller(f"wants {boards}"))
    batch = backend.submit_batch(plan)

    lines = [json.loads(line) for line in b"".join(backend.results(batch["id"])).splitlines()]
    assert [line["index"] for line in lines] == list(range(100))
    errors = [line["error"] for line in lines if "error" in line]
    assert 0 < len(errors) == backend.batch(batch["id"])["failed"] < 100
    assert {(error["code"], "no room" in error["detail"]) for error in errors} == {("unavailable", True)}
    assert backend.job(backend.submit(quick()).id, wait=60).status is Status.SUCCEEDED


def test_a_repeated_job_shares_one_compressed_result_until_all_have_freed_it(start_backend):
    backend = start_backend()
    board = GenerateTask(GenerateRequest(100, 100, 2000, "seed", (9, 9))).compute()
    task = VerifyTask(VerifyRequest(board.layout, board.first_click, explain=True))
    first = backend.job(backend.submit(task).id, wait=60)
    assert held(backend) < len(first.result) / 5

    before, others = held(backend), [backend.submit(task) for _ in range(20)]
    assert {(job.status, job.result) for job in others} == {(Status.SUCCEEDED, task.run().document)}
    assert held(backend) - before < 10_000
    for job in [first, *others[1:]]:
        assert backend.cancel_job(job.id, free=True).result == first.result
        with pytest.raises(NotFound):
            backend.job(job.id)
    assert backend.job(others[0].id).result == first.result
    backend.cancel_job(others[0].id, free=True)
    assert held(backend) == 0
    assert backend.submit(task).status is not Status.SUCCEEDED


def test_a_stream_breaks_off_when_its_batch_is_freed(start_backend):
    backend = start_backend(workers=0)
    batch = backend.submit_batch(GeneratePlan(beginner(), 5))
    stream = backend.results(batch["id"])
    backend.cancel_batch(batch["id"], free=True)
    with pytest.raises(NotFound):
        next(stream)
