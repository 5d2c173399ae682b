"""Exact probabilities beside ms-toollib, and on positions that no peer answers."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from statistics import mean, median

import ms_toollib

from benchmarks.peers import TOOLLIB
from benchmarks.rows import Row, duration, seconds_each, speedup_row
from solver_core.board import HIDDEN, Position
from solver_core.errors import TooHard
from solver_core.solving.solution import SolveRequest, in_rows
from solver_core.solving.solver import mine_probabilities, solve
from tests.solver_core.solving.positions import lattice_positions, scattered_positions, stuck_positions

PEER_HIDDEN = 10
PEER_PATIENCE = 5.0
"""Seconds. A position that the peer has not answered by then counts as that long, in its favour."""

MEGABYTE = 1_000_000

Timer = Callable[[list[Position], int], list[float]]


def measure() -> Iterator[Row]:
    stuck = stuck_positions(30, 16, 99, 1000)
    peer = mean(_peer_seconds(position, 99) for position in stuck)
    work = "expert where logic ran out"
    yield speedup_row(f"Probabilities, {work}", mean(_our_seconds(stuck, 99)), TOOLLIB, peer)
    whole = _whole_seconds(stuck, 99)
    yield speedup_row("The same with dead cells and 50/50s (`solve`)", mean(whole), TOOLLIB, peer)

    yield _against_peer("100x100/2200 where logic ran out", stuck_positions(100, 100, 2200, 10), 2200)
    yield _against_peer("30x16/99 scattered", scattered_positions(30, 16, 99, 20), 99)
    yield _against_peer("30x16/99, a lattice of clues 2 apart", lattice_positions(30, 16, 99, 3, 2), 99)
    yield _alone("50x50/500 scattered", scattered_positions(50, 50, 500, 100), 500)
    yield _alone("100x100/2000 scattered", scattered_positions(100, 100, 2000, 100), 2000)
    yield _alone("30x30/180, a lattice of clues 2 apart", lattice_positions(30, 30, 180, 10, 2), 180)
    yield _alone("50x50/500, a lattice of clues 2 apart", lattice_positions(50, 50, 500, 10, 2), 500)
    yield from _growth_rows()
    yield _candidates_row(stuck[:100])


def _candidates_row(positions: list[Position]) -> Row:
    best = seconds_each(lambda position: solve(SolveRequest(position, 99)), positions)
    every = seconds_each(lambda position: solve(SolveRequest(position, 99, candidates="all")), positions)
    return Row(
        "`candidates=all`, expert where logic ran out",
        ours=f"mean {duration(mean(every))}, worst {duration(max(every))}",
        result=f"{mean(every) / mean(best):.0f}x the time of the best move alone",
    )


def _our_seconds(positions: list[Position], mines: int) -> list[float]:
    return seconds_each(lambda position: mine_probabilities(position, mines), positions)


def _peer_seconds(position: Position, mines: int) -> float:
    matrix = in_rows([PEER_HIDDEN if cell == HIDDEN else cell for cell in position.cells], position.width)
    start = time.process_time()
    ms_toollib.cal_probability_onboard(matrix, mines)
    return time.process_time() - start


def _peer_seconds_or_patience(position: Position, mines: int) -> float:
    """In a process of its own, because the peer cannot be interrupted."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(_peer_seconds, (position, mines)).get(PEER_PATIENCE)
        except multiprocessing.TimeoutError:
            return PEER_PATIENCE


def _against_peer(work: str, positions: list[Position], mines: int) -> Row:
    ours = mean(_our_seconds(positions, mines))
    peer = mean(_peer_seconds_or_patience(position, mines) for position in positions)
    return speedup_row(f"Probabilities, {work}", ours, TOOLLIB, peer)


def _resident(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith(field))


def _whole_seconds(positions: list[Position], mines: int) -> list[float]:
    return seconds_each(lambda position: solve(SolveRequest(position, mines, advice=False)), positions)


def _solve_all(positions: list[Position], mines: int, timer: Timer) -> tuple[list[float], int, int]:
    """The time of each answer, and the process's memory before them and at its peak."""
    before, durations = _resident("VmRSS"), []
    for position in positions:
        try:
            durations += timer([position], mines)
        except TooHard:
            continue
    return durations, before, _resident("VmHWM")


def _solve_in_new_process(
    positions: list[Position], mines: int, timer: Timer = _our_seconds
) -> tuple[list[float], int, int]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_solve_all, positions, mines, timer).result()


def _alone(work: str, positions: list[Position], mines: int) -> Row:
    durations, _, peak = _solve_in_new_process(positions, mines)
    return Row(
        f"Probabilities, {work}",
        ours=f"median {duration(median(durations))}, worst {duration(max(durations))}",
        result=f"{len(durations)} of {len(positions)} exact, {peak / MEGABYTE:.0f} MB",
    )


def _growth_rows() -> Iterator[Row]:
    makers: dict[str, Callable[[int], list[Position]]] = {
        "where logic ran out": lambda side: stuck_positions(side, side, side**2 // 5, 20),
        "scattered": lambda side: scattered_positions(side, side, side**2 // 5, 20),
        "a lattice of clues 3 apart": lambda side: lattice_positions(side, side, side**2 // 5, 20, 3),
    }
    timers = {"Probabilities": _our_seconds, "A whole `solve`": _whole_seconds}
    for (work, timer), (kind, make) in product(timers.items(), makers.items()):
        (small, *small_memory), (large, *large_memory) = (
            _solve_in_new_process(make(side), side**2 // 5, timer) for side in (81, 255)
        )
        used = [f"{(peak - before) / MEGABYTE:.1f}" for before, peak in (large_memory, small_memory)]
        yield Row(
            f"{work} on 255x255 against 81x81, a fifth mines, {kind}",
            ours=f"{duration(median(large))} and {duration(median(small))}; {' and '.join(used)} MB",
            result=f"{median(large) / median(small):.1f}x the time",
        )
