"""How the time of each operation grows with the number of cells."""

from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any, NamedTuple

import noguess
from benchmarks.figures import Scale, duration, ratio, seconds_each
from benchmarks.page import Section, paragraph, table
from benchmarks.topics.dealing import deal
from noguess import GenerateRequest, Preset, SolveRequest, VerifyRequest
from tests.solver_core.play.games import careless_game
from tests.solver_core.solving.positions import scattered_positions

PROGRAMS: list[str] = []


class Work(NamedTuple):
    operation: Callable[[Any], object]
    requests: Callable[[Preset, int], list[Any]]
    """Makes a number of requests for a board of some size."""
    sample_size: int


def _deals(size: Preset, count: int) -> list[GenerateRequest]:
    return [GenerateRequest(*size, index, (size.width // 2, size.height // 2)) for index in range(count)]


def _paths(size: Preset, count: int) -> list[VerifyRequest]:
    boards = (deal(size, f"path/{index}") for index in range(count))
    return [VerifyRequest(board.layout, board.first_click, explain=True) for board in boards]


def _solves(size: Preset, count: int) -> list[SolveRequest]:
    return [SolveRequest(each, size.mines, advice=False) for each in scattered_positions(*size, count)]


def _games(order: str) -> Callable[[Preset, int], list[Any]]:
    return lambda size, count: [careless_game(Random(seed), size.width, order) for seed in range(count)]


WORK = {
    "Dealing": Work(noguess.generate, _deals, 60),
    "Solution path": Work(noguess.verify, _paths, 5),
    "`solve` without advice, scattered": Work(noguess.solve, _solves, 20),
    "Review with `explain`, played by rows": Work(noguess.review, _games("by rows"), 3),
    "The same, played all over the board": Work(noguess.review, _games("at random"), 1),
}


def measure(scale: Scale) -> Section:
    sizes = [Preset(side, side, side**2 // 5) for side in ((13, 41) if scale.brief else (81, 255))]
    rows = []
    for name, (operation, requests, count) in WORK.items():
        small, large = (
            duration(median(seconds_each(operation, requests(size, scale(count))))) for size in sizes
        )
        rows.append((name, small, f"{large} ({ratio(large, small)})"))
    notes = (
        f"Medians for {(sizes[1].width / sizes[0].width) ** 2:.1f} times the cells, a fifth of them mines."
    )
    headings = ("Work", *(f"{size.width}x{size.height}" for size in sizes))
    return Section("## Growth", [paragraph(notes), table(headings, rows)])
