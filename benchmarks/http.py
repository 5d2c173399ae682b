"""Requests a second under wrk, on loopback: `noguess serve` with one gunicorn process and its own Redis.

`python -m benchmarks.http COMMAND` also measures another build in the same run, given its `noguess` command.
"""

import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import requests

from benchmarks.rows import Row, duration
from solver_core.board import PRESETS
from solver_core.generation import GenerateRequest, Strategy, generate
from solver_core.play.verification import VerifyRequest, verify

ROUNDS = 15
CONNECTIONS = 8
POSITIONS_A_ROUND = 4000
"""More than a process solves in the second that a round lasts."""
SCRIPT = Path(__file__).with_name("http.lua")
OURS, BARE, OTHER = "noguess", "a bare Flask view", "the other build"


class Load(NamedTuple):
    path: str
    """`%s` stands for a text that is new in every request."""
    source: str = "inline"
    """Where `/v1/stats` must say that the answers came from."""


class Speed(NamedTuple):
    rate: float
    p99_seconds: float


LOADS = {
    "uncached board": Load("/v1/generate?preset=expert&seed=%s"),
    "cached board": Load("/v1/generate?preset=expert&seed=42", "cache"),
    "uncached solve": Load("/v1/solve?mines=99&advice=false"),
    "uncached solve with advice": Load("/v1/solve?mines=99"),
}


def measure(other_command: str | None = None) -> Iterator[Row]:
    if shutil.which("wrk") is None:
        yield Row("HTTP", "not measured: install wrk")
        return
    speeds: dict[tuple[str, str], list[Speed]] = defaultdict(list)
    positions = stuck_positions()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        urls = _start_servers(stack, folder, other_command)
        # The loads and the servers take turns, so that a busy spell of the machine falls on all of them.
        for round_number in range(ROUNDS):
            (folder / "positions").write_text("\n".join(islice(positions, POSITIONS_A_ROUND)))
            for name, load in LOADS.items():
                for server, url in urls.items():
                    before = None if server == BARE else _answers(url)
                    speeds[name, server].append(_speed(url, load, folder / "positions", round_number))
                    if before:
                        _check_source(load, before, _answers(url))
    for name, server in speeds:
        if server != OURS:
            ours, theirs = speeds[name, OURS], speeds[name, server]
            ratio = median(one.rate / other.rate for one, other in zip(ours, theirs, strict=True))
            yield Row(f"HTTP, expert: {name}", shown(ours), f"{server} {shown(theirs)}", f"{ratio:.2f}x")


def _start_servers(stack: ExitStack, folder: Path, other_command: str | None) -> dict[str, str]:
    servers: Any = import_module("tests.servers")  # By name, as tests carry no annotations.
    urls = {OURS: stack.enter_context(servers.Service(folder)).url}
    if other_command:
        other = servers.Service(folder, data_dir=folder / "other")
        other.command = [other_command, "serve", "--port", "0"]
        urls[OTHER] = stack.enter_context(other).url
    address = f"127.0.0.1:{servers.free_ports(1)[0]}"
    command = [sys.executable, "-m", "gunicorn", "-k", "gevent", "-b", address, "benchmarks.bare_flask:app"]
    bare = stack.enter_context(servers.Process(folder, [*command, "--no-control-socket"], None))
    servers.wait_until(lambda: "Booting worker" in bare.output())
    requests.get(f"http://{address}/v1/generate?seed=warm", timeout=30).raise_for_status()
    return urls | {BARE: f"http://{address}"}


def stuck_positions() -> Iterator[str]:
    """Expert games where logic ran out, with `/` between rows. No two are alike."""
    seen = set()
    for number in count():
        board = generate(GenerateRequest(*PRESETS["expert"], f"http/{number}", (15, 8), Strategy.OPENING))
        position = verify(VerifyRequest(board.layout, board.first_click)).position
        if position is not None and position not in seen:
            seen.add(position)
            yield "/".join(position.rows)


def _speed(url: str, load: Load, positions_file: Path, round_number: int) -> Speed:
    bodies = [str(positions_file)] if "/solve" in load.path else []
    return speed_under(url, load.path, str(round_number), *bodies)


def speed_under(url: str, *arguments: str) -> Speed:
    """A second of wrk. The arguments are those of http.lua."""
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", "-d1s", "--latency", "-s", str(SCRIPT), url]
    report = subprocess.run([*command, "--", *arguments], capture_output=True, text=True, check=True).stdout
    rate, p99 = re.search(r"Requests/sec:\s+([\d.]+)", report), re.search(r"99%\s+([\d.]+)(\w+)\n", report)
    if rate is None or p99 is None or "Non-2xx" in report:
        raise RuntimeError(f"Requests failed:\n{report}")
    return Speed(float(rate[1]), float(p99[1]) * {"us": 1e-6, "ms": 1e-3, "s": 1}[p99[2]])


def _check_source(load: Load, before: dict[str, int], after: dict[str, int]) -> None:
    answers = {source: total - before[source] for source, total in after.items()}
    if answers[load.source] < 0.85 * sum(answers.values()):
        raise RuntimeError(f"{load.path} was to be answered from {load.source}, but got {answers}.")


def shown(speeds: list[Speed]) -> str:
    rate, p99_seconds = map(median, zip(*speeds, strict=True))
    return f"{rate:,.0f}/s, p99 {duration(p99_seconds)}"


def _answers(url: str) -> dict[str, int]:
    answers: dict[str, int] = requests.get(f"{url}/v1/stats", timeout=30).json()["answers"]
    return answers


if __name__ == "__main__":
    for row in measure(*sys.argv[1:2]):
        print(row.work, row.ours, row.peer, row.result, sep=" | ")
