"""What a batch costs: a worker's rate, scaling, stored bytes, and memory as the batch grows."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import requests

import noguess
from benchmarks.figures import Figure, Scale, clock_seconds, mean_seconds, peak_bytes, rate, ratio, size
from benchmarks.page import Section, paragraph, table
from benchmarks.programs import REDIS
from benchmarks.servers import NOGUESS, running_servers, web_process

PROGRAMS = [REDIS]

BOARDS = 100_000
POSITIONS = 5000
ROUNDS = 5

Row = tuple[object, ...]


def measure(scale: Scale) -> Section:
    boards, positions, rounds = scale(BOARDS), scale(POSITIONS), scale(ROUNDS)
    with running_servers() as servers:
        redis = servers.redis()
        api, worker = servers.service(redis_url=redis.url, workers=0), servers.worker(redis_url=redis.url)
        # First, while the processes have handled nothing larger.
        processes = {"web process": web_process(api).pid, "worker": worker.process.pid}
        memory = list(_memory_rows(api.url, processes, boards))
        rates = [
            *_board_rates(api.url, redis.url, boards, rounds),
            _position_rate(api.url, positions, rounds),
        ]
        streaming = _streaming_rate(_run_batch(api.url, "generate", boards)[0], boards)
        board = _stored_bytes(api.url, redis, "generate", boards)
        position = _stored_bytes(api.url, redis, "positions", positions)
        parquet, ndjson = (
            _file_bytes(servers.folder / name, positions) for name in ("a.parquet", "a.ndjson")
        )
    notes = f"""
        All are expert, and rates are medians by the clock. Boards stream out at {streaming}, uncompressed. A
        board takes {board} in Redis. A labelled position takes {position} there, {parquet} in Parquet and
        {ndjson} in NDJSON.
    """
    headings = ("Work", "noguess", "Beside")
    return Section("## Batches", [table(headings, [*rates, *memory]), paragraph(notes)])


def _row(work: str, ours: Figure, other_name: str, other: Figure) -> Row:
    return work, f"{ours} ({ratio(ours, other)})", f"{other_name} {other}"


def _run_batch(url: str, kind: str, count: int) -> tuple[str, float]:
    """Returns its URL, and its items a second from when a worker took it up."""
    body = {kind: {"preset": "expert", "seed": "bench"}, "count": count}
    url += requests.post(f"{url}/v1/batches", json=body).headers["Location"]
    while (batch := requests.get(f"{url}?wait=30").json())["status"] != "succeeded":
        assert batch["status"] in ("queued", "running"), batch
    return url, batch["items_per_second"]


def _streaming_rate(batch_url: str, count: int) -> Figure:
    start = time.perf_counter()
    with requests.get(f"{batch_url}/results", headers={"Accept-Encoding": "identity"}, stream=True) as reply:
        lines = sum(block.count(b"\n") for block in reply.iter_content(2**20))
    assert lines == count
    return rate(count / (time.perf_counter() - start))


def _memory_rows(url: str, processes: dict[str, int], boards: int) -> Iterator[Row]:
    def peaks_after(count: int) -> dict[str, Figure]:
        _streaming_rate(_run_batch(url, "generate", count)[0], count)
        return {name: size(peak_bytes(pid)) for name, pid in processes.items()}

    small, large = peaks_after(boards // 10), peaks_after(boards)
    for name in processes:
        yield _row(
            f"Peak memory, {name}, {boards:,} boards", large[name], f"{boards // 10:,} boards", small[name]
        )


def _board_rates(url: str, redis_url: str, count: int, rounds: int) -> Iterator[Row]:
    def deal(index: int) -> None:
        noguess.generate(noguess.GenerateRequest(30, 16, 99, f"bench/{index}", (15, 8)))

    rates = []
    for _ in range(rounds):
        library_rate, one_rate = 1 / mean_seconds(deal, range(count)), _run_batch(url, "generate", count)[1]
        with running_servers() as more:
            more.worker(redis_url=redis_url)
            rates.append((library_rate, one_rate, _run_batch(url, "generate", 2 * count)[1]))
    library, one, two = (rate(median(each)) for each in zip(*rates, strict=True))
    yield _row("Boards, one worker", one, "library", library)
    yield _row("Boards, two workers", two, "one", one)


def _position_rate(url: str, count: int, rounds: int) -> Row:
    def draw() -> None:
        for _ in noguess.labelled_positions(count, preset="expert", seed="bench"):
            pass

    rates = [(count / clock_seconds(draw), _run_batch(url, "positions", count)[1]) for _ in range(rounds)]
    library, one = (rate(median(each)) for each in zip(*rates, strict=True))
    return _row("Labelled positions, one worker", one, "library", library)


def _stored_bytes(url: str, redis: Any, kind: str, count: int) -> Figure:
    def used() -> int:
        """Counts only the keys, as the buffers of Redis's clients come and go."""
        return sum(redis.client.memory_usage(key, samples=0) or 0 for key in redis.client.scan_iter())

    before = used()
    _run_batch(url, kind, count)
    return size((used() - before) / count)


def _file_bytes(path: Path, count: int) -> Figure:
    options = f"batch --positions --preset expert --seed bench --count {count} --output".split()
    subprocess.run([*NOGUESS, *options, path], check=True, capture_output=True)
    return size(path.stat().st_size / count)
