"""What large uploads cost a service: a crowd of pictures, and a batch of recorded games."""

import json
import time
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import requests

from benchmarks.batches import peak_megabytes
from benchmarks.rows import Row, duration

_PICTURES, _PICTURE_BYTES = 40, 20_000_000
_BATCH_BYTES = 59_000_000
_MOVEMENTS = 12
"""Of the mouse, for each press or release. Recordings of people have about as many."""


def _service(folder: str, **settings: object) -> Any:
    servers: Any = import_module("tests.servers")  # By name, as tests carry no annotations.
    return servers.Service(folder, workers=2, **settings)


def _pictures(store: str, query: str) -> Row:
    screenshot = (Path(__file__).parents[1] / "examples/screenshot.png").read_bytes()
    padding = Random(1).randbytes(_PICTURE_BYTES - len(screenshot))
    with (
        TemporaryDirectory() as folder,
        _service(folder, embedded=store == "embedded", web_workers=2) as service,
        ThreadPoolExecutor(_PICTURES) as pool,
    ):

        def send(number: int) -> int:
            body = b"".join([screenshot, padding, bytes([number])])
            return requests.post(f"{service.url}/v1/solve{query}", data=body).status_code

        web = [each for each in service.descendants() if "gunicorn" in " ".join(each.cmdline())]
        start = time.perf_counter()
        statuses = Counter(pool.map(send, range(_PICTURES)))
        seconds, peak = time.perf_counter() - start, sum(map(peak_megabytes, web))
    replies = ", ".join(f"{count} of {status}" for status, count in statuses.items())
    return Row(
        f"Peak memory of all web processes, {_PICTURES} pictures of 20 MB at once: {store}{query}",
        f"{peak:.0f} MB",
        result=f"{replies} in {seconds:.0f} s",
    )


def _batch_of_replays() -> str:
    recordings: Any = import_module("tests.solver_core.formats.replays.recordings")
    layout, _, clicks = recordings.random_game(Random(1), 16, 16, 40)
    events = [
        each for at, name, x, y in clicks for each in [(at, name, x, y), *[(at, "mv", x, y)] * _MOVEMENTS]
    ]
    item = {"base64": b64encode(recordings.avf(layout, events)).decode()}
    return json.dumps({"review": [item] * (_BATCH_BYTES // len(item["base64"]))})


def _replays() -> Iterator[Row]:
    long, other = _batch_of_replays(), json.dumps({"solve": ["?" * 200] * 10_000})
    with TemporaryDirectory() as folder, _service(folder, api_keys="one,other") as service:

        def submit(body: str, key: str) -> float:
            start, headers = time.perf_counter(), {"X-API-Key": key}
            reply = requests.post(f"{service.url}/v1/batches", data=body, headers=headers)
            seconds = time.perf_counter() - start
            requests.delete(service.url + reply.headers["Location"], headers=headers)
            return seconds

        alone = submit(other, "other")
        yield Row(f"Submitting {len(long) / 1e6:.0f} MB of recorded games", duration(submit(long, "one")))
        with ThreadPoolExecutor(1) as pool:
            pool.submit(submit, long, "one")
            time.sleep(1)
            beside = submit(other, "other")
    yield Row("Another caller's batch of 2 MB meanwhile", duration(beside), f"alone {duration(alone)}")


def measure() -> Iterator[Row]:
    for store in ("Redis", "embedded"):
        yield _pictures(store, "")
        yield _pictures(store, "?wait=0")
    yield from _replays()
