"""Boards of a chosen difficulty beside a peer's plain ones, the usual ratings, and how far steering goes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import correlation, mean, median, quantiles
from typing import Any

from benchmarks.peers import TOOLLIB, toollib_uniform
from benchmarks.rows import Row, duration, seconds_each, speedup_row
from solver_core.board import PRESETS, Cell
from solver_core.generation import Board, GenerateRequest, default_first_click, generate
from solver_core.generation.lessons import Pattern
from solver_core.generation.rating import Difficulty
from solver_core.kernels.budget import Budget
from solver_core.kernels.rate.rater import Rater
from solver_core.solving.explanation import explain_layout
from solver_core.solving.logic import Logic

TIMED_BOARDS = 101
USUAL_BOARDS = 20_000
CHANCE_BOARDS = 100_000
EXPLAINED_BOARDS = 2000
STEERED_BOARDS = 10
BAND, BANDS, BOARDS_PER_BAND = 100, 30, 3
CHAIN_KINDS = (2, 3)  # as the kernel numbers them


def measure() -> Iterator[Row]:
    for preset in PRESETS:
        yield from _speed_rows(preset)
        yield _usual_row(preset)
    yield from map(_pattern_row, Pattern)
    yield _agreement_row()
    yield _bands_row()
    yield from _steering_rows()


def _board(preset: str, seed: int, **limits: Any) -> Board:
    width, height, mines = PRESETS[preset]
    click = default_first_click(width, height)
    return generate(GenerateRequest(width, height, mines, f"share/{seed}", click, rate=True, **limits))


def _median_seconds(preset: str, **limits: Any) -> float:
    return median(seconds_each(lambda seed: _board(preset, seed, **limits), range(TIMED_BOARDS)))


def _speed_rows(preset: str) -> Iterator[Row]:
    peer = median(seconds_each(lambda _: toollib_uniform(*PRESETS["expert"], (15, 8)), range(TIMED_BOARDS)))
    for difficulty in Difficulty:
        seconds = _median_seconds(preset, difficulty=difficulty)
        yield speedup_row(f"Median {difficulty} {preset}", seconds, f"{TOOLLIB}, a plain expert board:", peer)


def _pattern_row(pattern: Pattern) -> Row:
    beginner, expert = (_median_seconds(preset, pattern=pattern) for preset in ("beginner", "expert"))
    return Row(
        f"Median with the pattern {pattern}", f"beginner {duration(beginner)}, expert {duration(expert)}"
    )


def _usual_row(preset: str) -> Row:
    stats = [_board(preset, seed).stats for seed in range(USUAL_BOARDS)]
    parts = []
    for difficulty in Difficulty:
        ratings = [found.rating or 0 for found in stats if found.difficulty is difficulty]
        low, *_, high = quantiles(ratings, n=20, method="inclusive")
        parts.append(f"{difficulty} {len(ratings) / len(stats):.1%}, {low:.0f} to {high:.0f}")
    return Row(f"Usual ratings on {preset}: the share, and the middle 90%", "; ".join(parts))


def _agreement_row() -> Row:
    boards = [_board("intermediate", seed) for seed in range(EXPLAINED_BOARDS)]
    paths = (explain_layout(board.layout, board.first_click) for board in boards)
    hard_steps = [sum(step.logic is not Logic.SINGLE for step in path) for path in paths]
    spearman = correlation(_ranks([board.stats.rating or 0 for board in boards]), _ranks(hard_steps))
    return Row(
        "The rating against the hard steps in the explanation: intermediate", f"Spearman {spearman:.2f}"
    )


def _ranks(values: Sequence[int]) -> list[float]:
    """Values that tie share the mean of their ranks."""
    rank_of, below = {}, 0
    for value, times in sorted(Counter(values).items()):
        rank_of[value] = below + (times + 1) / 2
        below += times
    return [rank_of[value] for value in values]


def _bands_row() -> Row:
    wanted = [(low, seed) for low in range(0, BAND * BANDS, BAND) for seed in range(BOARDS_PER_BAND)]
    seconds = seconds_each(
        lambda item: _board("expert", item[1], min_rating=item[0], max_rating=item[0] + BAND - 1), wanted
    )
    return Row(
        f"Expert in every band of {BAND} ratings below {BAND * BANDS:,}",
        f"median {duration(median(seconds))}, slowest {duration(max(seconds))}",
    )


def _steering_rows() -> Iterator[Row]:
    stats = [_board("expert", seed).stats for seed in range(CHANCE_BOARDS)]
    by_chance = max(found.stalls.short_chain + found.stalls.long_chain for found in stats if found.stalls)
    yield Row(
        f"The most among {CHANCE_BOARDS:,} uniform expert boards",
        f"{by_chance} chain stalls; a rating of {max(found.rating or 0 for found in stats):,}",
    )
    boards = [_board("expert", seed, min_rating=BAND * BANDS) for seed in range(STEERED_BOARDS)]
    chains = list(map(_chain_places, boards))
    counts = sorted(map(len, chains))
    yield Row(
        f"Chain stalls on expert with min_rating={BAND * BANDS}",
        f"{counts[0]} to {counts[-1]}, median {median(counts):g}",
        result=f"{median(counts) / by_chance:.1f}x the most by chance",
    )
    regions = [Counter((x // 10, y // 8) for x, y in places) for places in chains]
    yield Row(
        "Their spread over the six 10x8 regions",
        f"in {mean(map(len, regions)):.1f} regions, "
        f"{mean(max(found.values()) / found.total() for found in regions):.0%} in the busiest",
    )


def _chain_places(board: Board) -> list[Cell]:
    """For each chain stall, the middle one of the cells that it proves."""
    stalls = Rater(board.layout, board.first_click, Budget()).stalls()
    return [sorted(cells)[len(cells) // 2] for kind, cells in stalls if kind in CHAIN_KINDS]
