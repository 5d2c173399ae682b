"""Packs and batches of puzzles in a store."""

import json
import zlib
from base64 import b64decode
from contextlib import closing

import pytest

from noguess.batches.allowance import Allowance
from noguess.batches.boards import GeneratePlan
from noguess.batches.packs import PackPlan
from noguess.batches.plan import Share
from noguess.batches.puzzles import PuzzlesPlan
from noguess.problems import NotFound
from noguess.settings import Settings
from tests.noguess.topologies import GRAPH, SIZE
from tests.servers import wait_until
from worker.backend import open_backend
from worker.stores import redis_store

SETTINGS = Settings()
ENDLESS = {"width": 30, "height": 16, "mines": 240, "method": "uniform"}


def test_both_kinds_are_counted_and_can_be_cancelled_and_freed(start_backend):
    backend = start_backend()
    pack = backend.batch(backend.submit_batch(PackPlan.read([{}, {"x": 1}, {}], SETTINGS))["id"], wait=60)
    boards = [json.loads(line) for line in b"".join(backend.results(pack["id"])).splitlines()][::2]
    counters = backend.stats().counters
    deals = sum(board["stats"]["attempts"] for board in boards)
    assert [counters[name] for name in ("batch_items", "boards", "deals")] == [3, 2, deals]
    backend.cancel_batch(pack["id"], free=True)
    for plan in (PackPlan.read([{}, ENDLESS], SETTINGS), PuzzlesPlan.read({}, 10**6, SETTINGS)):
        batch = backend.submit_batch(plan)["id"]
        wait_until(lambda batch=batch: backend.batch(batch)["done"])
        assert backend.stats().room_held > 0
        assert backend.cancel_batch(batch, free=True)["status"] == "cancelled"
        with pytest.raises(NotFound):
            backend.batch(batch)
    wait_until(lambda: backend.stats().room_held == 0)


def test_a_worker_of_version_2_leaves_the_new_kinds_in_the_queue(redis, monkeypatch):
    with closing(open_backend(Settings(redis_url=redis.url))) as backend:
        plans = [
            PackPlan.read([{}], SETTINGS),
            PuzzlesPlan.read({}, 1, SETTINGS),
            GeneratePlan.read({"explain": True}, 1, SETTINGS),
        ]
        numbers = [backend._store.read(backend.submit_batch(plan)["id"]).work.number for plan in plans]
        with monkeypatch.context() as patch:
            patch.setattr(redis_store, "RECORD_VERSION", 2)
            assert backend._store.claim("earlier", ticketed=numbers[0]) is None
        # A ticket gives work that was passed over its place in line again.
        leases = [backend._store.claim("later", ticketed=number) for number in numbers * 2]
        assert {lease.work.order.kind for lease in leases if lease} == {"pack", "puzzles", "generate"}


@pytest.mark.parametrize(
    "item",
    [
        {},
        {"preset": "evil", "explain": True},
        {"width": 60, "height": 50, "mines": 400, "topology": "hex", "geometry": True},
        {"mask": ["#" * 40] * 40, "mines": 200, "explain": True},
        SIZE | {"mines": 7, "topology": GRAPH, "geometry": True},
    ],
)
def test_a_pack_reserves_what_its_lines_take(item):
    plan = PackPlan.read([item], SETTINGS)
    chunk = plan.run(Share(range(1), plan.pages), Allowance(SETTINGS))
    assert not chunk.failed
    assert len(chunk.data) < plan.result_bytes < 8 * len(chunk.data)


def test_a_puzzle_that_is_too_hard_fails_alone():
    plan = PuzzlesPlan.read({"seed": "s"}, 12, SETTINGS)
    whole = plan.make_lines(Share(range(12)), SETTINGS)
    outcomes = set()
    for work in (2**power for power in range(17, 24)):
        for line, usual in zip(
            plan.make_lines(Share(range(12)), Settings(job_work=work)), whole, strict=True
        ):
            assert line == usual or json.loads(line)["error"]["code"] == "too_hard"
            outcomes.add((work, line == usual))
    assert any((work, not is_made) in outcomes for work, is_made in outcomes)


def test_what_is_stored_keeps_its_form():
    [page] = PackPlan.read([{"id": 7, "explain": True}, {"seed": 1}], SETTINGS).pages
    assert zlib.decompress(page) == b'{"explain":true,"seed":"pack/0"}\t7\n{"seed":"1"}'
    puzzles = PuzzlesPlan.from_payload(b'{"width":4,"height":3,"mines":4,"seed":"s"}', 1)
    [made] = map(json.loads, puzzles.lines(b64decode("AmcAAAAAAAEAAAAAAAAAkhnr"), 0, 0))
    assert (made["position"], made["stats"]["rating"]) == (["?22?", "???3", "?1??"], 103)
    assert made["mine_cells"] == [[0, 0], [3, 0], [2, 1], [3, 2]]
    payload = b'{"width":4,"height":1,"mines":1,"seed":"s","first_click":[0,0],"explain":true}'
    chunk = b64decode("AQEBAAEAAAABAAAAEAoAAAB4AYuOBQABFQC5")
    [board] = map(json.loads, GeneratePlan.from_payload(payload, 1).lines(chunk, 0, 0))
    assert (board["grid"], board["steps"]) == ([[0, 0, 1, -1]], [])
