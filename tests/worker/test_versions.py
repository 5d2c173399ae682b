"""Every release must open, and finish, what earlier ones left in Redis.

Each version_N.jsonl is such a Redis, as commands whose text stands for bytes in Latin-1. Never change one.
"""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from noguess.batches.boards import GeneratePlan
from noguess.settings import Settings
from solver_core.play.simulation import Policy, SimulationRequest, play_games, summarise
from tests.servers import Worker
from tests.worker.samples import beginner, quick
from worker.backend import open_backend
from worker.idempotency import IdempotencyKey

DONE, FAILED, GENERATE, SOLVE, VERIFY, BOARDS, POSITIONS, GAMES = (f"{number:032x}" for number in range(1, 9))


def code_of(seed):
    return json.loads(quick(seed).run().document)["code"]


def restore(redis, version):
    redis.restore(Path(__file__).with_name(f"version_{version}.jsonl"))


def test_version_1_records_open_and_their_work_is_finished(redis, tmp_path):
    restore(redis, 1)
    with closing(open_backend(Settings(redis_url=redis.url))) as backend:

        def result(job_id):
            return json.loads(backend.job(job_id, wait=60).result)

        def lines(batch_id):
            return [json.loads(line) for line in b"".join(backend.results(batch_id)).splitlines()]

        assert (result(DONE)["code"], backend.job(DONE).reply_format) == (code_of("done"), "svg")
        assert backend.job(FAILED).error["code"] == "inconsistent_position"
        assert [backend.batch(batch)["done"] for batch in (BOARDS, POSITIONS, GAMES)] == [3, 2, 10]
        assert (
            backend.submit_batch(GeneratePlan(beginner("boards"), 6), IdempotencyKey("key"))["id"] == BOARDS
        )

        with Worker(tmp_path, redis_url=redis.url):
            assert result(GENERATE)["code"] == code_of("queued")
            assert result(SOLVE)["mines"] == 2
            assert result(VERIFY)["no_guess"] is False

            boards = lines(BOARDS)
            assert boards.pop(2)["error"]["code"] == "too_hard"
            assert boards == [
                {"index": index, **json.loads(quick(f"boards/{index}").run().document)}
                for index in (0, 1, 3, 4, 5)
            ]
            assert [line.get("mines") or line["error"]["code"] for line in lines(POSITIONS)] == [
                2,
                "ambiguous_symbol",
            ] * 2

            request = SimulationRequest(9, 9, 10, "games", (0, 0), policy=Policy.LOGIC, games=20)
            assert backend.batch(GAMES, wait=60)["result"] == asdict(summarise(play_games(request, 0, 20)))

        listed = list(backend._store.all_work())
        assert [held > 0 for work, held in listed if work.order.kind == "generate"] == [True] * 3
        assert all(backend._store.remove(work.number, forget=True) for work, _ in listed)
        assert backend.stats().room_held == 0


def test_version_2_records_open_and_their_work_is_finished(redis, tmp_path):
    restore(redis, 2)
    done, failed, boards, queued, positions = (f"{number:032x}" for number in range(1, 6))
    with (
        closing(open_backend(Settings(redis_url=redis.url))) as backend,
        Worker(tmp_path, redis_url=redis.url),
    ):
        assert json.loads(backend.job(done).result)["code"] == code_of("done")
        assert backend.job(failed).error["code"] == "inconsistent_position"
        assert json.loads(backend.job(queued, wait=60).result)["code"] == code_of("queued")
        lost, *lines = map(json.loads, b"".join(backend.results(boards)).splitlines())
        assert lost["error"]["code"] == "unavailable"
        assert [line["code"] for line in lines] == [code_of(f"boards/{index}") for index in (1, 2, 3)]
        assert b"".join(backend.results(positions)).count(b'"mines":2') == 2

        for job in (done, failed, queued):
            backend.cancel_job(job, free=True)
        for batch in (boards, positions):
            backend.cancel_batch(batch, free=True)
        assert backend.stats().room_held == 0
