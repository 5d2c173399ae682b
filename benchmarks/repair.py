"""Dense and huge no-guess boards beside the peers: speed, looks, growth and memory."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from benchmarks.peers import TATHAM, TOOLLIB, find_tatham, layout_of_grid, tatham_boards, toollib_adjusted
from benchmarks.rows import Row, duration, seconds_each, speedup_row
from solver_core.board import Layout
from solver_core.formats import read_layout
from solver_core.generation import GenerateRequest, Method, default_first_click, generate
from tests.solver_core.generation.quality import buried_share, clumping

TURNS = 4
"""We and the peers take turns, so that a change in the machine's speed falls on all."""


class Size(NamedTuple):
    width: int
    height: int
    mines: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"


class Trial(NamedTuple):
    size: Size
    our_boards: int
    peer_boards: int


TRIALS = [
    Trial(Size(30, 16, 170), 2000, 100),
    Trial(Size(30, 16, 240), 400, 32),
    Trial(Size(100, 100, 2000), 100, 8),
]


@dataclass
class Sample:
    """One generator's times and boards."""

    seconds: list[float] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)

    def average(self, quality: Callable[[Layout], float]) -> float:
        return mean(map(quality, self.layouts))


def measure() -> Iterator[Row]:
    for trial in TRIALS:
        yield from _trial_rows(trial)
    yield _growth_row(percent=20)
    yield _growth_row(percent=35)
    yield _memory_row(Size(255, 255, 13000))


def _trial_rows(trial: Trial) -> Iterator[Row]:
    ours, peers = _take_turns(trial)
    work = f"No-guess {trial.size}"
    for name, peer in peers.items():
        yield speedup_row(work, mean(ours.seconds), name, mean(peer.seconds))
    if TATHAM not in peers:
        yield Row(work, duration(mean(ours.seconds)), f"{TATHAM}: install sgt-puzzles", "not measured")
    for title, quality, style in (("clumping", clumping, ".2f"), ("buried mines", buried_share, ".1%")):
        theirs = ", ".join(f"{name} {peer.average(quality):{style}}" for name, peer in peers.items())
        yield Row(f"{work}: {title}", f"{ours.average(quality):{style}}", theirs)


def _take_turns(trial: Trial) -> tuple[Sample, dict[str, Sample]]:
    ours, peers = Sample(), {TOOLLIB: Sample()}
    for turn in range(TURNS):
        _sample_ours(
            ours, trial.size, [f"bench/{turn}/{index}" for index in range(trial.our_boards // TURNS)]
        )
        _sample_toollib(peers[TOOLLIB], trial.size, trial.peer_boards // TURNS)
        if program := find_tatham():
            _sample_tatham(
                peers.setdefault(TATHAM, Sample()), program, trial.size, trial.peer_boards // TURNS
            )
    return ours, peers


def _sample_ours(sample: Sample, size: Size, seeds: list[str]) -> None:
    click = default_first_click(size.width, size.height)

    def deal(seed: str) -> None:
        sample.layouts.append(generate(GenerateRequest(*size, seed, click, method=Method.REPAIR)).layout)

    sample.seconds += seconds_each(deal, seeds)


def _sample_toollib(sample: Sample, size: Size, count: int) -> None:
    """A call in which it reports failure is timed as if it had given a board."""
    click = default_first_click(size.width, size.height)
    grids = []
    sample.seconds += seconds_each(lambda _: grids.append(toollib_adjusted(*size, click)), range(count))
    sample.layouts += [layout_of_grid(grid) for grid in grids if grid]


def _sample_tatham(sample: Sample, program: str, size: Size, count: int) -> None:
    seconds, game_ids = tatham_boards(program, *size, count)
    sample.seconds.append(seconds)
    sample.layouts += [read_layout(game_id).layout for game_id in game_ids]


def _growth_row(percent: int) -> Row:
    small, large = Sample(), Sample()
    for index in range(60):
        for sample, side in ((small, 81), (large, 255)):
            _sample_ours(sample, Size(side, side, side**2 * percent // 100), [f"bench/{index}"])
    return Row(
        f"No-guess 255x255 against 81x81, {percent}% mines: ten times the cells",
        ours=f"{duration(mean(large.seconds))} and {duration(mean(small.seconds))}",
        result=f"{mean(large.seconds) / mean(small.seconds):.1f}x the time",
    )


# Linux's own figure: getrusage would report the peak of the process that this one was forked from.
_PEAK_MEMORY = """
from solver_core.generation import GenerateRequest, generate
for seed in range(20):
    generate(GenerateRequest({0}, {1}, {2}, str(seed), (0, 0), method="repair"))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def _memory_row(size: Size) -> Row:
    work = f"No-guess {size}: peak memory of the whole process"
    if sys.platform != "linux":
        return Row(work, "measured on Linux only")
    kilobytes = subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY.format(*size)])
    return Row(work, f"{int(kilobytes) / 1024:.0f} MB")


def _print_densities() -> None:
    """The table of docs/repair.md: the time of a board and its share of buried mines."""
    for width, height, boards in ((9, 9, 200), (16, 16, 100), (30, 16, 50), (100, 100, 4), (255, 255, 1)):
        columns = [f"{width}x{height}"]
        for percent in (30, 40, 45, 50, 55, 70):
            sample, size = Sample(), Size(width, height, width * height * percent // 100)
            _sample_ours(sample, size, [f"bench/{index}" for index in range(boards)])
            columns.append(f"{duration(mean(sample.seconds))}, {sample.average(buried_share):.0%}")
        print("|", " | ".join(columns), "|")


if __name__ == "__main__":
    _print_densities()
