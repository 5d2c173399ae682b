"""Each fault, with a real API, workers and Redis. Every accepted item must come out exactly once."""

import signal
import time
from contextlib import ExitStack
from functools import cache

import orjson
import psutil
import pytest
import requests

from solver_core.formats import encode_code
from solver_core.generation import GenerateRequest, generate
from tests.servers import Redis, Service, Worker, is_alive, wait_until

COUNT = 6000
BATCH = {"generate": {"preset": "evil", "seed": "fault", "first_click": [3, 3]}, "count": COUNT}
ENDLESS = "/v1/generate?width=30&height=16&mines=240&method=uniform"


@cache
def expected_codes():
    boards = (generate(GenerateRequest(30, 20, 130, f"fault/{index}", (3, 3))) for index in range(COUNT))
    return [encode_code(board.layout, board.first_click) for board in boards]


class Cluster:
    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self.redis = stack.enter_context(Redis(folder))
        self.api = stack.enter_context(Service(folder, redis_url=self.redis.url, workers=0, redis_timeout=1))

    def add_worker(self, **settings):
        settings = {"redis_url": self.redis.url, "job_work": 10**15, "chunk_seconds": 0.05, **settings}
        return self._stack.enter_context(Worker(self._folder, **settings))

    def get(self, path, **options):
        return requests.get(self.api.url + path, timeout=120, **options)

    def submit_job(self, path):
        return self.get(path, headers={"Prefer": "respond-async"})

    def submit_batch(self, body=BATCH):
        return requests.post(f"{self.api.url}/v1/batches", json=body)

    def start_endless_job(self):
        location = self.submit_job(ENDLESS).headers["Location"]
        self.await_status(location, "running")
        return location

    def start_batch(self):
        location = self.submit_batch().headers["Location"]
        wait_until(lambda: self.get(location).json()["done"] > 17, interval=0.01)
        return location

    def await_status(self, location, status):
        wait_until(lambda: self.get(location).json()["status"] == status)

    def freeze_in_mid_chunk(self, worker):
        def frozen_with_a_lease():
            worker.process.send_signal(signal.SIGSTOP)
            time.sleep(0.02)
            if self.redis.client.zcard("noguess:leases"):
                return True
            return worker.process.send_signal(signal.SIGCONT)

        wait_until(frozen_with_a_lease, interval=0.01)

    def leases_lost(self):
        return self.get("/v1/stats").json()["store"]["leases_lost"]

    def assert_whole(self, location):
        lines = [orjson.loads(line) for line in self.get(f"{location}/results").content.splitlines()]
        assert [(line["index"], line["code"]) for line in lines] == list(enumerate(expected_codes()))
        batch = self.get(location).json()
        assert (batch["status"], batch["done"], batch["failed"]) == ("succeeded", COUNT, 0)

    def assert_only_inline_work_is_served(self, cause):
        for seed in range(3):
            reply = self.get(f"/v1/generate?seed={seed}")
            assert (reply.status_code, reply.elapsed.total_seconds() < 2) == (200, True)
        for reply in (self.submit_job("/v1/generate"), self.submit_batch()):
            assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
            assert "Retry-After" in reply.headers
        readiness = self.get("/readyz")
        assert (readiness.status_code, cause in readiness.text) == (503, True)
        assert self.get("/healthz").ok

    def assert_recovers(self):
        wait_until(lambda: self.get("/readyz").ok)
        self.await_status(self.submit_job("/v1/generate").headers["Location"], "succeeded")


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_the_chunk_of_a_killed_worker_is_taken_up_within_15_seconds(cluster):
    victim = cluster.add_worker()
    location = cluster.start_batch()
    cluster.freeze_in_mid_chunk(victim)
    (lease,) = cluster.redis.client.zrange("noguess:leases", 0, -1)
    victim.stop(signal.SIGKILL)
    killed_at = time.monotonic()

    heir = cluster.add_worker()
    start = int(lease.split()[1])
    wait_until(
        lambda: start in [line["start"] for line in heir.log_lines() if line.get("done")], interval=0.2
    )
    assert time.monotonic() - killed_at < 15
    cluster.assert_whole(location)
    assert cluster.leases_lost() == 1


def test_a_worker_that_wakes_after_its_lease_adds_nothing_twice(cluster):
    sleeper = cluster.add_worker(lease_seconds=1)
    location = cluster.start_batch()
    cluster.freeze_in_mid_chunk(sleeper)
    cluster.add_worker()
    wait_until(cluster.leases_lost)
    sleeper.process.send_signal(signal.SIGCONT)
    cluster.assert_whole(location)


def test_a_terminated_worker_hands_its_work_back_at_once(cluster):
    worker = cluster.add_worker(lease_seconds=1000)
    batch = cluster.start_batch()
    assert worker.stop(signal.SIGTERM) == 0
    assert cluster.get(batch).json()["done"] < COUNT

    worker.start()
    job = cluster.start_endless_job()
    assert worker.stop(signal.SIGTERM) == 0
    assert cluster.get(job).json()["status"] == "queued"
    assert "job stopped" in worker.output()
    assert not cluster.get("/readyz").ok

    requests.delete(cluster.api.url + job)
    worker.start()
    cluster.assert_whole(batch)
    assert cluster.leases_lost() == 0


def test_a_killed_api_loses_nothing(cluster):
    cluster.add_worker()
    location = cluster.start_batch()
    _, *family = cluster.api.descendants()
    cluster.api.stop(signal.SIGKILL)
    for process in filter(is_alive, family):
        process.kill()
    cluster.api.start()
    cluster.assert_whole(location)


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_redis_restarted_in_mid_batch(cluster, signal_number):
    cluster.add_worker(lease_seconds=2)
    location = cluster.start_batch()
    cluster.redis.stop(signal_number)
    time.sleep(0.3)
    cluster.redis.start()
    cluster.assert_whole(location)


def test_redis_down_or_silent(cluster):
    worker = cluster.add_worker()
    cluster.assert_recovers()

    cluster.redis.stop()
    cluster.assert_only_inline_work_is_served("unavailable")
    cluster.redis.start()
    cluster.assert_recovers()

    cluster.redis.process.send_signal(signal.SIGSTOP)
    cluster.assert_only_inline_work_is_served("unavailable")
    cluster.redis.process.send_signal(signal.SIGCONT)
    cluster.assert_recovers()
    assert worker.process.poll() is None


def test_redis_full(cluster):
    client = cluster.redis.client
    cluster.add_worker()
    finished = cluster.submit_batch(BATCH | {"count": 3}).headers["Location"]
    results = cluster.get(f"{finished}/results").content
    cluster.get("/v1/generate?seed=cached")
    location = cluster.start_batch()
    unwanted = cluster.submit_batch(BATCH | {"count": 10**6}).headers["Location"]

    client.config_set("maxmemory", 1)
    cluster.assert_only_inline_work_is_served("full")
    assert client.keys("noguess:cache:*") == []
    assert cluster.get(f"{finished}/results").content == results
    assert requests.delete(cluster.api.url + unwanted).json()["status"] == "cancelled"
    wait_until(lambda: not client.zcard("noguess:leases"))
    assert cluster.get(location).json()["done"] < COUNT

    client.config_set("maxmemory", 0)
    cluster.assert_recovers()
    cluster.assert_whole(location)


def test_a_job_that_kills_every_worker_fails_after_three(cluster):
    worker = cluster.add_worker(lease_seconds=1)
    location = cluster.submit_job(ENDLESS).headers["Location"]
    for deaths in range(3):
        wait_until(lambda deaths=deaths: worker.output().count("job started") > deaths)
        worker.stop(signal.SIGKILL)
        worker.start()
    cluster.await_status(location, "failed")
    assert "3 workers died" in cluster.get(location).json()["error"]["detail"]
    cluster.assert_recovers()


def test_a_cancel_stops_a_kernel_within_a_second(cluster):
    worker = cluster.add_worker()
    location = cluster.start_endless_job()
    time.sleep(0.3)

    # Processor time, since a loaded machine may not run the worker at all for a while.
    process = psutil.Process(worker.process.pid)
    assert requests.delete(cluster.api.url + location).json()["status"] == "cancelled"
    before = process.cpu_times().user
    wait_until(lambda: "job stopped" in worker.output())
    assert process.cpu_times().user - before < 1
    cluster.assert_recovers()
