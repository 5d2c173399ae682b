"""The name in NOGUESS_REDIS_URL moves to another server, and the old one stays up as its replica."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import requests

from tests.servers import Redis, Service, free_ports, wait_until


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
