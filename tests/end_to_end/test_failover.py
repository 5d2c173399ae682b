"""The primary changes: by a name that moves to another server, or by Sentinel."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import requests
from redis import ResponseError

from tests.servers import Redis, ReplicatedRedis, Service, free_ports, wait_until


def test_jobs_the_cache_and_the_rate_limit_all_follow_a_failover(tmp_path):
    (port,) = free_ports(1)
    with (
        Redis(tmp_path) as old,
        Redis(tmp_path, "--port", port, "--bind", "127.0.0.1", "--repl-diskless-sync-delay", "0") as new,
    ):
        name = old.socket.with_name("primary.sock")
        name.symlink_to(old.socket)
        with Service(tmp_path, redis_url=f"unix://{name}", rate_limit="100000/hour") as service:
            seeds = count()

            def job_succeeds(_=None):
                url = f"{service.url}/v1/generate?seed={next(seeds)}"
                job = requests.get(url, headers={"Prefer": "respond-async"}).json().get("id")
                return requests.get(f"{service.url}/v1/jobs/{job}?wait=2").json()["status"] == "succeeded"

            def all_succeed():
                with ThreadPoolExecutor(8) as pool:  # So that there are many connections to give up.
                    return all(list(pool.map(job_succeeds, range(16))))

            def is_cached_and_counted():
                requests.get(url := f"{service.url}/v1/generate?seed={next(seeds)}")
                is_hit = requests.get(url).headers["Cache-Status"] == "noguess; hit"
                return is_hit and new.client.keys("LIMITS*")

            wait_until(all_succeed)
            wait_until(lambda: requests.get(f"{service.url}/v1/generate?seed=first").ok)
            name.unlink()
            name.symlink_to(new.socket)
            old.client.replicaof("127.0.0.1", port)
            wait_until(all_succeed, seconds=15)
            wait_until(is_cached_and_counted, seconds=15)
            assert requests.get(f"{service.url}/readyz").ok


def test_it_follows_a_sentinel_when_the_primary_dies_and_when_it_is_replaced_alive(tmp_path):
    with (
        ReplicatedRedis(tmp_path) as redis,
        Service(tmp_path, redis_url=redis.url, rate_limit="100000/hour", inline_budget=0) as service,
    ):
        seeds = count()

        def job_succeeds():
            return requests.get(f"{service.url}/v1/generate?seed={next(seeds)}&wait=2").status_code == 200

        def new_primary_does_jobs():
            before = redis.primary.client.hget("noguess:counters", "jobs_succeeded")
            return (
                job_succeeds() and redis.primary.client.hget("noguess:counters", "jobs_succeeded") != before
            )

        def new_primary_takes_moves():
            before = redis.primary.client.get(key := f"noguess:game:{game}")
            move = {"moves": [{"action": "flag", "cell": [0, 0]}]}
            is_taken = requests.post(f"{service.url}/v1/games/{game}/moves", json=move).ok
            return is_taken and redis.primary.client.get(key) != before

        def asks_for_failover():
            with suppress(ResponseError):  # Until the sentinel has seen that the replica is back.
                return redis.sentinel.execute_command("SENTINEL", "FAILOVER", "main")

        game = requests.post(f"{service.url}/v1/games?first_click=4,4").json()["id"]
        batch = requests.post(f"{service.url}/v1/batches", json={"generate": {}, "count": 50}).json()["id"]
        results = requests.get(url := f"{service.url}/v1/batches/{batch}/results").content
        assert redis.primary.client.wait(1, 30_000) == 1
        redis.kill_primary()
        wait_until(job_succeeds, seconds=15)
        assert requests.get(url).content == results
        wait_until(new_primary_takes_moves, seconds=15, interval=0.2)

        old = redis.primary
        wait_until(asks_for_failover)
        wait_until(lambda: redis.primary is not old)
        wait_until(new_primary_does_jobs, seconds=15)
        wait_until(new_primary_takes_moves, seconds=15, interval=0.2)
        assert "secret" not in service.output()
        assert "watchword" not in service.output()
