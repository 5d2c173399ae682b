"""ZiNi and the fewest clicks, beside ms-toollib. Its nearest to the fewest is the best of 100 random runs."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import mean, median

import ms_toollib

from benchmarks.peers import TOOLLIB
from benchmarks.rows import Row, duration, seconds_each, speedup_row
from solver_core.board import Layout
from solver_core.kernels.budget import Budget
from solver_core.kernels.square.clicks.counter import ClickCounter
from solver_core.play.clicks import Clicks, count_clicks

RANDOM_RUNS = 100


def measure() -> Iterator[Row]:
    experts = _layouts(30, 16, 99, 1000)
    yield from _zini_rows(experts)
    yield from _fewest_rows(experts[:200])
    for width, height, mines, count in ((30, 20, 130, 50), (100, 100, 2000, 3), (255, 255, 13000, 1)):
        found, seconds = _timed_clicks(_layouts(width, height, mines, count))
        saved = 1 - sum(clicks.fewest for clicks in found) / sum(clicks.zini for clicks in found)
        yield Row(
            f"Fewest clicks, {width}x{height}/{mines}, median",
            ours=duration(median(seconds)),
            result=f"{_proved(found)}, {saved:.1%} under ZiNi",
        )


def _zini_rows(layouts: list[Layout]) -> Iterator[Row]:
    grids = [layout.grid for layout in layouts]
    for name, human in (("Greedy", False), ("Human", True)):
        ours = partial(_zini, human=human)
        peer: Callable[..., int] = ms_toollib.cal_hzini if human else ms_toollib.cal_zini
        if list(map(ours, layouts)) != list(map(peer, grids)):
            raise RuntimeError(f"{name} ZiNi differs from {TOOLLIB}'s")
        seconds, peer_seconds = mean(seconds_each(ours, layouts)), mean(seconds_each(peer, grids))
        yield speedup_row(f"{name} ZiNi, expert", seconds, TOOLLIB, peer_seconds)


def _fewest_rows(layouts: list[Layout]) -> Iterator[Row]:
    found, seconds = _timed_clicks(layouts)
    theirs: list[int] = []
    peer_seconds = seconds_each(
        lambda grid: theirs.append(ms_toollib.cal_rzini(grid, RANDOM_RUNS)), (each.grid for each in layouts)
    )
    yield speedup_row("Fewest clicks, expert, median", median(seconds), TOOLLIB, median(peer_seconds))
    yield Row(
        "Fewest clicks, expert, mean count",
        ours=f"{mean(clicks.fewest for clicks in found):.1f}",
        peer=f"{TOOLLIB} {mean(theirs):.1f}",
        result=f"{_proved(found)}, the slowest in {duration(max(seconds))}",
    )


def _layouts(width: int, height: int, mines: int, count: int) -> list[Layout]:
    rng, cells = Random(1), [(x, y) for y in range(height) for x in range(width)]
    return [Layout.from_mines(width, height, rng.sample(cells, mines)) for _ in range(count)]


def _zini(layout: Layout, human: bool) -> int:
    return ClickCounter(layout.numbers, layout.width, Budget()).zini(human)


def _timed_clicks(layouts: list[Layout]) -> tuple[list[Clicks], list[float]]:
    found: list[Clicks] = []
    return found, seconds_each(lambda layout: found.append(count_clicks(layout)), layouts)


def _proved(found: list[Clicks]) -> str:
    return f"{sum(clicks.proved for clicks in found)} of {len(found)} proved"
