"""Requests a second under wrk, on loopback: `noguess serve` with one web process and its own Redis."""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import requests

import noguess
from benchmarks.figures import Figure, Scale, duration, rate, ratio
from benchmarks.page import Section, paragraph, table
from benchmarks.programs import REDIS, WRK
from benchmarks.servers import running_servers
from benchmarks.topics.dealing import deal
from noguess import PRESETS, Action, Strategy

PROGRAMS = [WRK, REDIS]

ROUNDS = 11
CONNECTIONS = 8
POSITIONS_A_ROUND = 4000
GAMES_A_ROUND = 64
"""With the positions, more than a process gets through in the second that a round lasts."""
MOVES_BEFORE = 100
"""So that each game is measured from its middle."""
SCRIPT = Path(__file__).with_name("http.lua")
CACHED, MOVE = "Cached board", "Move in a hosted game"


class Speed(NamedTuple):
    rate: float
    p99_seconds: float


def measure(scale: Scale) -> Section:
    ours, bare = _speeds(scale(ROUNDS))
    rows = []
    for name, speeds in ours.items():
        own, p99 = _median_rate(speeds), duration(median(speed.p99_seconds for speed in speeds))
        other = _median_rate(ours[CACHED] if name == MOVE else bare[name])
        other_name = "cached board" if name == MOVE else "bare"
        rows.append((name, f"{own} ({ratio(own, other)})", f"{other_name} {other}", p99))
    notes = f"""
        Expert boards and stuck positions, under wrk with {CONNECTIONS} connections: medians of
        {scale(ROUNDS)} one-second rounds. One web process, Redis and wrk share the cores. *Bare* is a Flask
        view that calls the core with no checks, cache, log or metrics. Each move reaches the process that
        took the game's last one, which saves a read of Redis.
    """
    headings = ("Request", "Rate", "Beside", "Our p99")
    return Section("## HTTP", [table(headings, rows), paragraph(notes)])


def _median_rate(speeds: list[Speed]) -> Figure:
    return rate(median(speed.rate for speed in speeds))


def _speeds(rounds: int) -> tuple[dict[str, list[Speed]], dict[str, list[Speed]]]:
    """Ours and the bare view's. They take turns, so that a busy spell of the machine affects all alike."""
    ours, bare, positions = defaultdict(list), defaultdict(list), _distinct_stuck_positions()
    with running_servers() as servers:
        url, bare_url = servers.service().url, servers.gunicorn("benchmarks.topics.bare_flask:app")
        requests.get(f"{bare_url}/v1/generate?seed=warm", timeout=60).raise_for_status()
        file = servers.folder / "requests"
        for number in range(rounds):
            bodies = list(islice(positions, POSITIONS_A_ROUND))
            loads = {
                "Uncached board": [f"/v1/generate?preset=expert&seed={number}-%s"],
                CACHED: ["/v1/generate?preset=expert&seed=42"],
                "Solve without advice": [f"/v1/solve?mines=99&advice=false {body}" for body in bodies],
                "Solve with advice": [f"/v1/solve?mines=99 {body}" for body in bodies],
            }
            for name, lines in loads.items():
                file.write_text("\n".join(lines))
                before = _answers_by_source(url)
                ours[name].append(_wrk(url, file))
                _check_cache(name, before, _answers_by_source(url))
                bare[name].append(_wrk(bare_url, file))
            games = [_moves_of_a_game(url, f"{number}/{each}") for each in range(GAMES_A_ROUND)]
            file.write_text("\n".join(line for lines in zip(*games, strict=False) for line in lines))
            ours[MOVE].append(_wrk(url, file))
    return ours, bare


def _distinct_stuck_positions() -> Iterator[str]:
    """Expert games where logic ran out, with `/` between rows. A repeat would be answered from the cache."""
    seen = set()
    for number in count():
        board = deal(PRESETS["expert"], f"http/{number}", strategy=Strategy.OPENING)
        position = noguess.verify(noguess.VerifyRequest(board.layout, board.first_click)).position
        if position is not None and position not in seen:
            seen.add(position)
            yield "/".join(position.rows)


def _moves_of_a_game(url: str, seed: str) -> list[str]:
    """Creates a game. Gives a path and a body for each of its later moves, all of which change something."""
    request: dict[str, Any] = {"preset": "expert", "seed": seed, "first_click": (15, 8)}
    path = requests.post(f"{url}/v1/games", json=request, timeout=30).headers["Location"] + "/moves"
    game, moves = noguess.Game(noguess.generate(**request).layout), []
    game.open(request["first_click"])
    for cell in ((x, y) for y in range(game.layout.height) for x in range(game.layout.width)):
        action = Action.FLAG if game.layout[cell] else Action.OPEN
        if not game.over and game.play(noguess.GameMove(action, cell)):
            moves.append({"action": action, "cell": cell})
    requests.post(url + path, json={"moves": moves[:MOVES_BEFORE]}, timeout=30).raise_for_status()
    return [f"{path} {json.dumps({'moves': [move]})}" for move in moves[MOVES_BEFORE:-1]]


def _wrk(url: str, requests_file: Path) -> Speed:
    command = [WRK, "-t1", f"-c{CONNECTIONS}", "-d1s", "--latency", "-s", str(SCRIPT), url]
    report = subprocess.check_output([*command, "--", str(requests_file)], text=True)
    found, p99 = re.search(r"Requests/sec:\s+([\d.]+)", report), re.search(r"99%\s+([\d.]+)(\w+)", report)
    if found is None or p99 is None or not float(found[1]) or "Non-2xx" in report:
        raise RuntimeError(f"Requests failed:\n{report}")
    return Speed(float(found[1]), float(p99[1]) * {"us": 1e-6, "ms": 1e-3, "s": 1}[p99[2]])


def _answers_by_source(url: str) -> dict[str, int]:
    answers: dict[str, int] = requests.get(f"{url}/v1/stats", timeout=30).json()["answers"]
    return answers


def _check_cache(name: str, before: dict[str, int], after: dict[str, int]) -> None:
    """The cached board must come from the cache, but for its first requests, and nothing else may."""
    answers = {source: total - before[source] for source, total in after.items()}
    others = sum(answers.values()) - answers["cache"]
    if (others if name == CACHED else answers["cache"]) > 2 * CONNECTIONS:
        raise RuntimeError(f"{name}: the answers came from the wrong source: {answers}.")
