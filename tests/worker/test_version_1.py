"""Every release must open, and finish, what release 1.0 left in Redis.

version_1.jsonl is such a Redis, as commands whose text stands for bytes in Latin-1. Never change it.
"""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from noguess.operations.generate import GeneratePlan
from noguess.settings import Settings
from solver_core.simulation import Policy, SimulationRequest, play_games, summarise
from tests.servers import Worker
from tests.worker.samples import beginner, quick
from worker.backend import open_backend

DONE, FAILED, GENERATE, SOLVE, VERIFY, BOARDS, POSITIONS, GAMES = (f"{number:032x}" for number in range(1, 9))


def code_of(seed):
    return json.loads(quick(seed).run().document)["code"]


def test_version_1_records_open_and_their_work_is_finished(redis, tmp_path):
    for line in Path(__file__).with_name("version_1.jsonl").read_text().splitlines():
        redis.client.execute_command(*(word.encode("latin-1") for word in json.loads(line)))

    with closing(open_backend(Settings(redis_url=redis.url))) as backend:

        def result(job_id):
            return json.loads(backend.job(job_id, wait=60).result)

        def lines(batch_id):
            return [json.loads(line) for line in b"".join(backend.results(batch_id)).splitlines()]

        assert (result(DONE)["code"], backend.job(DONE).reply_format) == (code_of("done"), "svg")
        assert backend.job(FAILED).error["code"] == "inconsistent_position"
        assert [backend.batch(batch)["done"] for batch in (BOARDS, POSITIONS, GAMES)] == [3, 2, 10]
        assert backend.submit_batch(GeneratePlan(beginner("boards"), 6), "key")["id"] == BOARDS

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
