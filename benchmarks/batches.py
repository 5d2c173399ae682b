"""What a batch costs: Redis's bytes, a worker's rate, scaling, and memory as the batch grows.

It runs real processes, so it needs a quiet machine with two cores. `python -m benchmarks.batches --million`
compares memory at 100,000 and 1,000,000 boards instead of 10,000 and 100,000, which takes some minutes.
`--positions` gives only the rows for labelled positions. They are in processor time, but on a busy machine
chunks hold fewer items, which lowers the worker's rate and raises the bytes.
"""

import os
import subprocess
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
from solver_core.play.sampling import USUAL_MIN_OPENED, SamplingRequest, draw_position

RATE_BOARDS = 100_000
ROUNDS = 7
RATE_POSITIONS = 4000
POSITION_ROUNDS = 3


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

    def run_batch(self, count: int, kind: str = "generate") -> tuple[str, float]:
        """Its URL, and its rate from the first lease to the last."""
        body = {kind: {"preset": "expert", "seed": "bench"}, "count": count}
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


def _processor_seconds(processes: list[psutil.Process]) -> float:
    return float(sum(sum(process.cpu_times()[:4]) for process in processes))


def _core_position_seconds() -> float:
    start = time.process_time()
    for index in range(RATE_POSITIONS):
        draw_position(SamplingRequest(30, 16, 99, f"bench/{index}", (15, 8), min_opened=USUAL_MIN_OPENED))
    return time.process_time() - start


def _positions(cluster: Cluster, worker: psutil.Process) -> Iterator[Row]:
    """The worker is charged with Redis's time too."""
    makers = [worker, *worker.children(recursive=True), psutil.Process(cluster.redis.process.pid)]
    cluster.run_batch(100, "positions")
    rounds, bytes_before = [], cluster.redis_bytes()
    for _ in range(POSITION_ROUNDS):
        core_seconds, before = _core_position_seconds(), _processor_seconds(makers)
        url, _ = cluster.run_batch(RATE_POSITIONS, "positions")
        rounds.append((core_seconds, _processor_seconds(makers) - before))
    each = (cluster.redis_bytes() - bytes_before) / (POSITION_ROUNDS * RATE_POSITIONS)
    core, one = (RATE_POSITIONS / median(seconds) for seconds in zip(*rounds, strict=True))
    share = median(core_seconds / seconds for core_seconds, seconds in rounds)
    work = "Batch of labelled expert positions, one worker"
    yield Row(work, f"{one:,.0f}/s", f"the core {core:,.0f}/s", f"{share:.0%}")
    yield Row("Redis memory for a labelled expert position", f"{each:.0f} B")
    before = _processor_seconds(api := cluster.api.descendants())
    _stream(url, RATE_POSITIONS)
    rate = RATE_POSITIONS / (_processor_seconds(api) - before)
    yield Row("Streaming a batch of labelled expert positions", f"{rate:,.0f}/s")


def _write_positions(count: int, path: Path) -> float:
    """Gives the peak memory of the command, in megabytes."""
    options = f"batch --positions --preset expert --seed bench --jobs 1 --count {count} --output".split()
    process = subprocess.Popen(
        [sys.executable, "-m", "service.cli", *options, path], stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _parquet() -> Iterator[Row]:
    small, large = RATE_POSITIONS, 10 * RATE_POSITIONS
    with TemporaryDirectory() as folder:
        lines, few, many = (Path(folder, name) for name in ("few.ndjson", "few.parquet", "many.parquet"))
        _write_positions(small, lines)
        small_peak, peak = _write_positions(small, few), _write_positions(large, many)
        as_json, each = lines.stat().st_size / small, many.stat().st_size / large
    yield Row(
        "A labelled expert position in Parquet",
        f"{each:,.0f} B",
        f"NDJSON {as_json:,.0f} B",
        f"{as_json / each:.1f}x",
    )
    yield Row(
        f"Peak memory of writing Parquet, {large:,} positions",
        ours=f"{peak:.0f} MB",
        peer=f"{small:,} positions {small_peak:.0f} MB",
        result=f"{peak / small_peak:.2f}x",
    )


def measure_positions() -> Iterator[Row]:
    with ExitStack() as stack:
        cluster = Cluster(stack)
        worker = stack.enter_context(cluster.worker())
        yield from _positions(cluster, psutil.Process(worker.process.pid))
    yield from _parquet()


def measure(small: int = 10_000) -> Iterator[Row]:
    with ExitStack() as stack:
        cluster = Cluster(stack)
        worker = stack.enter_context(cluster.worker())
        yield from _costs(cluster, psutil.Process(worker.process.pid), small)
        yield from _rates(cluster)
    yield from measure_positions()


if __name__ == "__main__":
    boards = 100_000 if "--million" in sys.argv else 10_000
    for row in measure_positions() if "--positions" in sys.argv else measure(boards):
        print(row.work, row.ours, row.peer, row.result, sep=" | ")
