"""Uniform no-guess boards beside the peers, and how checking a board grows with its size."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.peers import TATHAM, TOOLLIB, find_tatham, tatham_boards, toollib_uniform
from benchmarks.rows import Row, duration, speedup_row
from solver_core.board import PRESETS
from solver_core.generation import GenerateRequest, Strategy, deal_layout, default_first_click, generate
from solver_core.play.verification import VerifyRequest, verify

ROUNDS = 10
"""We and the peer take turns, so that a change in the machine's speed falls on both."""


class Trial(NamedTuple):
    preset: str
    our_boards: int
    peer_boards: int


TRIALS = [
    Trial("beginner", 50_000, 5000),
    Trial("intermediate", 30_000, 1500),
    Trial("expert", 10_000, 400),
    Trial("evil", 5000, 200),
]


def measure() -> Iterator[Row]:
    for trial in TRIALS:
        yield from _uniform_rows(trial)
    yield _growth_row()


def _uniform_rows(trial: Trial) -> Iterator[Row]:
    width, height, mines = PRESETS[trial.preset]
    click = default_first_click(width, height)
    ours = peer = 0.0
    for turn in range(ROUNDS):
        ours += _seconds_each(
            lambda seed: generate(GenerateRequest(width, height, mines, seed, click)),
            turn,
            trial.our_boards // ROUNDS,
        )
        peer += _seconds_each(
            lambda _: toollib_uniform(width, height, mines, click), turn, trial.peer_boards // ROUNDS
        )
    work = f"Uniform no-guess {trial.preset}"
    yield speedup_row(work, ours / ROUNDS, TOOLLIB, peer / ROUNDS)
    if program := find_tatham():
        seconds, _ = tatham_boards(program, width, height, mines, trial.peer_boards)
        yield speedup_row(work, ours / ROUNDS, TATHAM, seconds)
    else:
        yield Row(work, duration(ours / ROUNDS), f"{TATHAM}: install sgt-puzzles", "not measured")


def _seconds_each(action: Callable[[str], object], turn: int, count: int) -> float:
    """The mean over `count` seeds. One board takes too little time to be clocked alone."""
    seeds = [f"bench/{turn}/{index}" for index in range(count)]
    start = time.process_time()
    for seed in seeds:
        action(seed)
    return (time.process_time() - start) / count


def _growth_row() -> Row:
    small, large = _verify_seconds(81), _verify_seconds(255)
    return Row(
        "Verify 255x255 against 81x81, a sixth mines: ten times the cells",
        ours=f"{duration(large)} and {duration(small)}",
        result=f"{large / small:.1f}x the time",
    )


def _verify_seconds(side: int, count: int = 100) -> float:
    click = default_first_click(side, side)
    deals = (
        GenerateRequest(side, side, side**2 // 6, str(seed), click, Strategy.OPENING) for seed in range(count)
    )
    requests = [VerifyRequest(deal_layout(deal), click) for deal in deals]
    start = time.process_time()
    for request in requests:
        verify(request)
    return (time.process_time() - start) / count
