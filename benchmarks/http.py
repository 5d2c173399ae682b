"""Requests a second under wrk, on loopback: `noguess serve` with one gunicorn process and its own Redis."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import requests

from benchmarks.rows import Row
from solver_core.board import PRESETS
from solver_core.generation import GenerateRequest, Strategy, generate
from solver_core.verification import VerifyRequest, verify

ROUNDS = 9
SECONDS = 1
CONNECTIONS = 8
CACHED_POSITIONS = 10
"""The cached load goes round a few, so that its replies are of the usual size."""
SCRIPT = Path(__file__).with_name("http.lua")


class Load(NamedTuple):
    path: str
    """`%s` stands for a text that is new in every request."""
    body: str = ""
    """`same` or `fresh`, for a position."""
    source: str = ""
    """Where `/v1/stats` must say that the answers came from."""


_SOLVE = "/v1/solve?mines=99&advice=false"
LOADS = {
    "/healthz": Load("/healthz"),
    "cached board": Load("/v1/generate?preset=expert&seed=42", source="cache"),
    "uncached board": Load("/v1/generate?preset=expert&seed=%s", source="inline"),
    "cached solve": Load(_SOLVE, "same", "cache"),
    "uncached solve": Load(_SOLVE, "fresh", "inline"),
}
COMPARISONS = [
    ("uncached board", "cached board", 0.6),
    ("uncached solve", "cached solve", 0.6),
    ("cached board", "/healthz", 0.5),
    ("cached solve", "/healthz", 0.5),
]


def measure() -> Iterator[Row]:
    if shutil.which("wrk") is None:
        yield Row("HTTP", "", "install wrk", "not measured", "", None)
        return
    rates: dict[str, list[float]] = {name: [] for name in LOADS}
    positions = stuck_positions()
    servers = import_module("tests.servers")  # By name, as tests carry no annotations.
    with tempfile.TemporaryDirectory() as folder, servers.Service(Path(folder)) as service:
        positions_file = Path(folder) / "positions.txt"
        # The loads take turns, so that a busy spell of the machine falls on all of them.
        for round_number in range(ROUNDS):
            for name, load in LOADS.items():
                # No load outruns /healthz by much, so the fresh positions last.
                wanted = (
                    int(1.5 * SECONDS * max(rates["/healthz"])) if load.body == "fresh" else CACHED_POSITIONS
                )
                positions_file.write_text("\n".join(islice(positions, wanted)))
                rates[name].append(requests_a_second(service.url, load, positions_file, round_number))
    for ours, peer, target in COMPARISONS:
        share = median(rate / other for rate, other in zip(rates[ours], rates[peer], strict=True))
        yield Row(
            f"HTTP, expert: {ours}",
            ours=f"{median(rates[ours]):,.0f}/s",
            peer=f"{peer} {median(rates[peer]):,.0f}/s",
            result=f"{share:.0%}",
            target=f"{target:.0%}",
            met=share >= target,
        )


def stuck_positions() -> Iterator[str]:
    """Expert games where logic ran out, with `/` between rows. No two are alike."""
    seen = set()
    for number in count():
        board = generate(GenerateRequest(*PRESETS["expert"], f"http/{number}", (15, 8), Strategy.OPENING))
        position = verify(VerifyRequest(board.layout, board.first_click)).position
        if position is not None and position not in seen:
            seen.add(position)
            yield "/".join(position.rows)


def requests_a_second(url: str, load: Load, positions_file: Path, round_number: int) -> float:
    before = _answers(url)
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", "-s", str(SCRIPT), url]
    arguments = [load.path, str(round_number), *([str(positions_file)] if load.body else [])]
    report = subprocess.run([*command, "--", *arguments], capture_output=True, text=True, check=True).stdout
    rate = re.search(r"Requests/sec:\s+([\d.]+)", report)
    if rate is None or "Non-2xx" in report:
        raise RuntimeError(f"Requests to {load.path} failed:\n{report}")
    answers = {source: total - before[source] for source, total in _answers(url).items()}
    if load.source and answers[load.source] < 0.95 * sum(answers.values()):
        raise RuntimeError(f"{load.path} was to be answered from {load.source}, but got {answers}.")
    return float(rate[1])


def _answers(url: str) -> dict[str, int]:
    answers: dict[str, int] = requests.get(f"{url}/v1/stats", timeout=30).json()["answers"]
    return answers
