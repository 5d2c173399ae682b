"""What a batch costs: Redis's bytes, a worker's rate, scaling, and memory as the batch grows.

It runs real processes, so it needs a quiet machine with two cores. `python -m benchmarks.batches --million`
compares memory at 100,000 and 1,000,000 boards instead of 10,000 and 100,000, which takes some minutes.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import requests

from benchmarks.rows import Row
from solver_core.generation import GenerateRequest, generate

RATE_BOARDS = 100_000
ROUNDS = 7


class Cluster:
    """An API process and a Redis, to which workers are added."""

    def __init__(self, stack: ExitStack) -> None:
        self._servers: Any = import_module("tests.servers")  # By name, as tests carry no annotations.
        self._folder = Path(stack.enter_context(TemporaryDirectory()))
        self.redis = stack.enter_context(self._servers.Redis(self._folder))
        self.api = stack.enter_context(
            self._servers.Service(self._folder, redis_url=self.redis.url, workers=0)
        )

    def worker(self) -> Any:
        return self._servers.Worker(self._folder, redis_url=self.redis.url)

    def run_batch(self, count: int) -> tuple[str, float]:
        """Its URL, and its rate from the first lease to the last."""
        body = {"generate": {"preset": "expert", "seed": "bench"}, "count": count}
        url = self.api.url + requests.post(f"{self.api.url}/v1/batches", json=body).headers["Location"]
        while (batch := requests.get(f"{url}?wait=30").json())["status"] != "succeeded":
            assert batch["status"] in ("queued", "running")
        return url, batch["items_per_second"]

    def redis_bytes(self) -> int:
        return int(self.redis.client.info("memory")["used_memory"])


def _core_rate() -> float:
    start = time.perf_counter()
    for index in range(RATE_BOARDS):
        generate(GenerateRequest(30, 16, 99, f"bench/{index}", (15, 8)))
    return RATE_BOARDS / (time.perf_counter() - start)


def _rates(cluster: Cluster) -> Iterator[Row]:
    rounds = []
    for _ in range(ROUNDS):
        core_rate, one_rate = _core_rate(), cluster.run_batch(RATE_BOARDS)[1]
        with cluster.worker():
            rounds.append((core_rate, one_rate, cluster.run_batch(2 * RATE_BOARDS)[1]))
    core, one, two = map(median, zip(*rounds, strict=True))
    share = median(one_rate / core_rate for core_rate, one_rate, _ in rounds)
    gain = median(two_rate / one_rate for _, one_rate, two_rate in rounds)
    yield Row(
        "Batch of expert boards, one worker", f"{one:,.0f}/s", f"the core {core:,.0f}/s", f"{share:.0%}"
    )
    yield Row("Batch of expert boards, two workers", f"{two:,.0f}/s", f"one {one:,.0f}/s", f"{gain:.2f}x")


def _stream(url: str, count: int) -> float:
    start = time.perf_counter()
    with requests.get(f"{url}/results", headers={"Accept-Encoding": "identity"}, stream=True) as reply:
        lines = sum(block.count(b"\n") for block in reply.iter_content(2**20))
    assert lines == count
    return count / (time.perf_counter() - start)


def peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return process.memory_info().rss / 1e6
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _costs(cluster: Cluster, worker: psutil.Process, small: int) -> Iterator[Row]:
    large = 10 * small
    processes = {"the API": cluster.api.descendants()[-1], "a worker": worker}
    _stream(cluster.run_batch(small)[0], small)
    peaks = {name: peak_megabytes(process) for name, process in processes.items()}

    before = cluster.redis_bytes()
    url, _ = cluster.run_batch(large)
    each = (cluster.redis_bytes() - before) / large
    yield Row("Redis memory for an expert board", f"{each:.0f} B")
    yield Row("Streaming a batch of expert boards", f"{_stream(url, large):,.0f}/s")
    for name, process in processes.items():
        peak = peak_megabytes(process)
        yield Row(
            f"Peak memory of {name}, {large:,} boards",
            ours=f"{peak:.0f} MB",
            peer=f"{small:,} boards {peaks[name]:.0f} MB",
            result=f"{peak / peaks[name]:.2f}x",
        )


def measure(small: int = 10_000) -> Iterator[Row]:
    with ExitStack() as stack:
        cluster = Cluster(stack)
        worker = stack.enter_context(cluster.worker())
        yield from _costs(cluster, psutil.Process(worker.process.pid), small)
        yield from _rates(cluster)


if __name__ == "__main__":
    for row in measure(100_000 if "--million" in sys.argv else 10_000):
        print(row.work, row.ours, row.peer, row.result, sep=" | ")
