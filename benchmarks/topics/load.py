"""One caller's latency while others load the service, and its memory under large uploads."""

import json
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from random import Random
from statistics import median
from threading import Event
from urllib.parse import urlsplit

import requests

from benchmarks.figures import Figure, Scale, clock_seconds, duration, peak_bytes, ratio, size
from benchmarks.page import CHECKOUT, Section, paragraph, table
from benchmarks.programs import REDIS
from benchmarks.servers import running_servers, web_process

PROGRAMS = [REDIS]

BOARD = "/v1/generate?preset=expert"
QUICK_JOB = "/v1/generate?width=255&height=255&mines=16000&wait=30"
HARD_JOB = "/v1/generate?preset=expert&method=uniform&max_3bv=40&wait=0"
DRAWING = "/v1/generate?width=255&height=255&mines=13000&seed=1&format=svg"
WORKERS, DRAWERS, BODIES, PICTURES = 2, 16, 4, 40

Row = tuple[object, ...]

_seeds = count()


def measure(scale: Scale) -> Section:
    rows = [*_latency_rows(scale), _batch_bodies(scale(126_000)), _pictures(scale(20_000_000))]
    notes = "Latencies are medians by the clock, and memory is the peak of the one web process."
    return Section("## Under load", [table(("Work", "Loaded", "Idle"), rows), paragraph(notes)])


def _row(work: str, loaded: Figure, idle: Figure) -> Row:
    return work, f"{loaded} ({ratio(loaded, idle)})", idle


def _latency(url: str) -> float:
    return clock_seconds(lambda: requests.get(f"{url}&seed={next(_seeds)}").raise_for_status())


def _median_latency(url: str, times: int) -> Figure:
    return duration(median(_latency(url) for _ in range(times)))


def _submit_hard_job(url: str) -> str:
    return requests.get(f"{url}{HARD_JOB}&seed={next(_seeds)}").headers["Location"]


def _latency_rows(scale: Scale) -> Iterator[Row]:
    with running_servers() as servers:
        url = servers.service(workers=WORKERS).url
        yield _after_hard_jobs(url, scale(10))
        idle, waiters = _median_latency(url + BOARD, scale(500)), scale(1000)
        yield _row(f"A board, beside {waiters:,} waiting requests", _beside_waiters(url, waiters), idle)
        yield _row(
            f"A board, beside {DRAWERS} callers of 255x255 drawings", _beside_drawings(url, scale(200)), idle
        )


def _after_hard_jobs(url: str, times: int) -> Row:
    """A job waits longest if it comes just after them, when no worker yet knows that its own job is hard."""
    idle, seconds = _median_latency(url + QUICK_JOB, times), []
    for _ in range(times):
        jobs = [_submit_hard_job(url) for _ in range(WORKERS)]
        seconds.append(_latency(url + QUICK_JOB))
        for job in jobs:
            requests.delete(url + job)
        time.sleep(0.3)
    return _row("A quick job, just after a hard one for each worker", duration(median(seconds)), idle)


def _beside_waiters(url: str, waiters: int) -> Figure:
    job, address = _submit_hard_job(url), urlsplit(url)
    with ExitStack() as stack:
        for _ in range(waiters):
            waiter = stack.enter_context(socket.create_connection((address.hostname, address.port)))
            waiter.sendall(f"GET {job}?wait=30 HTTP/1.0\r\n\r\n".encode())
        time.sleep(3)  # Until the service has read them all.
        latency = _median_latency(url + BOARD, 2 * waiters)
        requests.delete(url + job)
    return latency


def _beside_drawings(url: str, times: int) -> Figure:
    stopping = Event()

    def draw() -> None:
        while not stopping.is_set():
            requests.get(url + DRAWING, headers={"Accept-Encoding": "identity"}).raise_for_status()

    with ThreadPoolExecutor(DRAWERS) as pool:
        drawers = [pool.submit(draw) for _ in range(DRAWERS)]
        try:
            time.sleep(1)
            latency = _median_latency(url + BOARD, times)
        finally:
            stopping.set()
    for drawer in drawers:
        drawer.result()
    return latency


def _batch_bodies(items: int) -> Row:
    random = Random(1)
    boards = ("/".join("".join(random.choices("???0012", k=30)) for _ in range(16)) for _ in range(items))
    body = json.dumps({"solve": [{"board": board, "mines": 99} for board in boards]}).encode()
    # With no workers, the batches are stored and never solved.
    return _uploads(f"{BODIES} batches", "/v1/batches", body, BODIES, workers=0)


def _pictures(length: int) -> Row:
    screenshot = (CHECKOUT / "examples/screenshot.png").read_bytes()
    body = screenshot + Random(1).randbytes(length - len(screenshot))
    return _uploads(f"{PICTURES} pictures", "/v1/solve", body, PICTURES, WORKERS)


def _uploads(name: str, path: str, body: bytes, copies: int, workers: int) -> Row:
    with running_servers() as servers, ThreadPoolExecutor(copies) as pool:
        redis = servers.redis()
        redis.client.config_set("maxmemory", "2gb")  # The batches reserve more than the usual room.
        api = servers.service(redis_url=redis.url, workers=0)
        for _ in range(workers):
            servers.worker(redis_url=redis.url)

        def send(number: int) -> None:
            # The spaces make each copy differ, or the cache would answer it.
            requests.post(api.url + path, data=body + b" " * number).raise_for_status()

        _latency(api.url + BOARD)  # The web process has then started.
        pid = web_process(api).pid
        idle = size(peak_bytes(pid))
        list(pool.map(send, range(copies)))
        return _row(f"Memory, {name} of {size(len(body))} at once", size(peak_bytes(pid)), idle)
