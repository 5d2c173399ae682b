"""The contract for batches, on both stores."""

import json
import zlib
from dataclasses import asdict, replace

import pytest

from noguess.batches.boards import GeneratePlan
from noguess.batches.plan import result_line
from noguess.batches.request_lists import SolvePlan
from noguess.batches.simulations import SimulationPlan
from noguess.operations.generate import GenerateTask
from noguess.problems import QueueFull, Unavailable
from noguess.settings import Settings
from solver_core.errors import AmbiguousSymbol, InvalidRequest, NoguessError
from solver_core.generation import GenerateRequest, Strategy
from solver_core.kernels.budget import Budget
from solver_core.play.simulation import Policy, SimulationRequest, play_games, summarise
from tests.servers import wait_until
from tests.worker.samples import beginner, endless, quick, solving
from worker.idempotency import IdempotencyKey
from worker.stats import store_document
from worker.stores.interface import Status

HUGE = GeneratePlan(GenerateRequest(30, 20, 130, "huge", (3, 3)), 5 * 10**6)


def lines_of(backend, batch, offset=0):
    return b"".join(backend.results(batch["id"], offset)).splitlines(keepends=True)


def item(request, index):
    return GenerateTask(replace(request, seed=f"{request.seed}/{index}"))


@pytest.mark.parametrize("workers", [1, 2])
def test_boards_stream_in_order_and_equal_single_requests(start_backend, workers):
    backend = start_backend(workers=workers, chunk_seconds=0.002)
    for request in (beginner('"é\n'), GenerateRequest(7, 3, 9, "odd", (0, 0), Strategy.RANDOM)):
        batch = backend.submit_batch(GeneratePlan(request, 400))
        expected = [result_line(index, item(request, index).run().document) for index in range(400)]
        assert lines_of(backend, batch) == expected
        for offset in (1, 2, 17, 399, 400):
            assert lines_of(backend, batch, offset) == expected[offset:]

        batch = backend.batch(batch["id"])
        assert (batch["status"], batch["total"], batch["done"], batch["failed"]) == (
            Status.SUCCEEDED,
            400,
            400,
            0,
        )
        assert (batch["seed"], batch["eta_seconds"], batch.get("result")) == (request.seed, 0, None)
        assert batch["items_per_second"] > 0
        assert batch["expires_at"].endswith("Z")
    with pytest.raises(InvalidRequest, match="from 0 to 400"):
        backend.results(batch["id"], 401)
    assert (store_document(backend.stats())["batch_items"], backend.stats().counters["boards"]) == (800, 800)


def test_a_board_past_its_budget_fails_alone(start_backend):
    request = GenerateRequest(30, 16, 99, "mixed", (3, 3))
    costs = []
    for index in range(40):
        item(request, index).run(budget := Budget())
        costs.append(budget.spent)
    work = sorted(costs)[20]

    def fits(index):
        try:
            return bool(item(request, index).run(Budget(work)))
        except NoguessError:
            return False

    backend = start_backend(job_work=work)
    batch = backend.submit_batch(GeneratePlan(request, 40))
    lines = [json.loads(line) for line in lines_of(backend, batch)]
    assert ["grid" in line for line in lines] == [fits(index) for index in range(40)]
    errors = [line["error"]["code"] for line in lines if "error" in line]
    assert 0 < len(errors) < 40
    assert errors == ["too_hard"] * backend.batch(batch["id"])["failed"]


def test_a_bad_position_fails_alone(start_backend):
    backend = start_backend()
    good = replace(solving("?1?1???", 2), legend={"?": "hidden"})
    items = [{"board": "?1?1???", "mines": 2}, {"board": "4?/??"}, AmbiguousSymbol("What is x?")]
    batch = backend.submit_batch(SolvePlan.read(items * 400, Settings()))
    lines = lines_of(backend, batch)
    assert lines[::3] == [result_line(index, good.run().document) for index in range(0, 1200, 3)]
    assert {json.loads(line)["error"]["code"] for line in lines[1::3]} == {"inconsistent_position"}
    assert {json.loads(line)["error"]["detail"] for line in lines[2::3]} == {"What is x?"}
    assert [json.loads(line)["index"] for line in lines_of(backend, batch, 5)] == list(range(5, 1200))
    batch = backend.batch(batch["id"])
    assert (batch["status"], batch["done"], batch["failed"], batch["seed"]) == (
        Status.SUCCEEDED,
        1200,
        800,
        None,
    )


def test_solutions_stop_being_stored_past_the_storage_limit(start_backend):
    backend = start_backend(max_batch_storage=20_000, chunk_seconds=0.001)
    # A few bytes that stand for many cells.
    item = {"board": json.dumps({"width": 99, "height": 99, "mine_cells": [], "first_click": [0, 0]})}
    lines = [
        json.loads(line)
        for line in lines_of(backend, backend.submit_batch(SolvePlan.read([item] * 200, Settings())))
    ]
    assert [line["index"] for line in lines] == list(range(200))
    assert lines[0]["width"] == 99
    assert "NOGUESS_MAX_BATCH_STORAGE" in lines[-1]["error"]["detail"]


def test_a_position_is_stored_as_it_was_sent():
    """Later releases must read this form."""
    (page,) = SolvePlan.read([{"mines": 1, "board": ["x1x"], "flags": "trust"}], Settings()).pages
    assert zlib.decompress(page) == b'{"board":["x1x"],"flags":"trust","mines":1}'


def test_a_simulation_does_not_depend_on_its_chunks(start_backend):
    backend = start_backend(workers=2, chunk_seconds=0.002)
    request = SimulationRequest(9, 9, 10, "games", (0, 0), policy=Policy.SAFEST, games=500)
    batch = backend.batch(backend.submit_batch(SimulationPlan(request))["id"], wait=60)
    assert (batch["status"], batch["done"], batch["failed"]) == (Status.SUCCEEDED, 500, 0)
    assert batch["result"] == asdict(summarise(play_games(request, 0, 500)))
    with pytest.raises(InvalidRequest, match="status holds the result"):
        backend.results(batch["id"])


def test_a_huge_batch_holds_up_neither_a_job_nor_a_small_batch_and_can_be_cancelled(start_backend):
    backend = start_backend(chunk_seconds=0.02)
    huge = backend.submit_batch(HUGE)
    wait_until(lambda: backend.batch(huge["id"])["done"] > 20)
    small = backend.submit_batch(GeneratePlan(beginner(), 100))
    assert backend.job(backend.submit(quick()).id, wait=60).status is Status.SUCCEEDED
    assert backend.batch(small["id"], wait=60)["status"] is Status.SUCCEEDED
    assert backend.batch(huge["id"])["eta_seconds"] > 60

    recent = backend.stats().batches
    assert [(work.order.total, work.status) for work in recent] == [
        (100, "succeeded"),
        (HUGE.count, "running"),
    ]
    assert huge["id"] not in repr(backend.stats())

    cancelled = backend.cancel_batch(huge["id"])
    assert (cancelled["status"], cancelled["eta_seconds"]) == (Status.CANCELLED, None)
    wait_until(lambda: not backend.stats().workers[0].busy)
    assert len(lines_of(backend, huge)) == backend.batch(huge["id"])["done"] == cancelled["done"]


def test_a_job_goes_before_batches_that_were_there_first(start_backend):
    backend = start_backend()
    blocker = backend.submit(endless("blocker"))
    wait_until(lambda: backend.job(blocker.id).status is Status.RUNNING)
    batch, job = backend.submit_batch(HUGE), backend.submit(endless())
    backend.cancel_job(blocker.id)
    wait_until(lambda: backend.job(job.id).status is Status.RUNNING)
    assert backend.batch(batch["id"])["status"] is Status.QUEUED


def test_an_idempotency_key_makes_a_resubmission_safe(start_backend):
    backend = start_backend(workers=0, max_active_batches=3)
    plan, positions = GeneratePlan(beginner("a"), 10), SolvePlan.read([{"board": "?1"}], Settings())
    first = backend.submit_batch(plan, IdempotencyKey("key"))
    drawn = backend.submit_batch(GeneratePlan(beginner("b"), 10, seed_drawn=True), IdempotencyKey("drawn"))
    solved = backend.submit_batch(positions, IdempotencyKey("positions"))

    assert backend.submit_batch(plan, IdempotencyKey("key")) == first
    assert (
        backend.submit_batch(GeneratePlan(beginner("c"), 10, seed_drawn=True), IdempotencyKey("drawn"))
        == drawn
    )
    assert backend.submit_batch(positions, IdempotencyKey("positions")) == solved
    for other, key in [
        (GeneratePlan(beginner("a"), 11), "key"),
        (GeneratePlan(beginner("b"), 10), "key"),
        (GeneratePlan(beginner("b"), 10), "drawn"),
        (SolvePlan.read([{"board": "1?"}], Settings()), "positions"),
    ]:
        with pytest.raises(InvalidRequest, match="different request"):
            backend.submit_batch(other, IdempotencyKey(key))
    with pytest.raises(QueueFull, match="NOGUESS_MAX_ACTIVE_BATCHES"):
        backend.submit_batch(plan)


def test_a_stalled_stream_breaks_off_rather_than_ends(start_backend):
    backend = start_backend(workers=0, stall_seconds=0.2)
    batch = backend.submit_batch(GeneratePlan(beginner(), 1))
    with pytest.raises(Unavailable, match="Item 0"):
        lines_of(backend, batch)


def test_a_batch_too_large_to_store_is_refused():
    settings = Settings(max_batch_storage=7200)
    assert GeneratePlan.read({"preset": "expert"}, 100, settings).count == 100
    with pytest.raises(InvalidRequest, match=r"at most 100 boards .*NOGUESS_MAX_BATCH_STORAGE"):
        GeneratePlan.read({"preset": "expert"}, 101, settings)
