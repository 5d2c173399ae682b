"""The time of a no-guess board beside the peers, and of a board with a chosen difficulty."""

from collections.abc import Callable
from functools import partial
from statistics import mean, median
from typing import Any, NamedTuple

import noguess
from benchmarks.figures import Scale, duration, mean_seconds, seconds_each
from benchmarks.page import Section, Speedup, paragraph, table
from benchmarks.peers import TATHAM, TOOLLIB, Deals, tatham_deals, toollib_adjusted, toollib_uniform
from benchmarks.programs import TATHAM_MINES
from noguess import PRESETS, Board, Difficulty, GenerateRequest, Method, Pattern, Preset

PROGRAMS = [TATHAM_MINES]

ROUNDS = 4
"""We and the peers take turns, so that a change in the machine's speed affects all alike."""
HIGH_RATING = 3000


class Trial(NamedTuple):
    size: Preset
    method: Method
    our_boards: int
    peer_boards: int
    """Both counts are for one round."""


TRIALS = {
    "beginner": Trial(PRESETS["beginner"], Method.UNIFORM, 12_000, 1200),
    "intermediate": Trial(PRESETS["intermediate"], Method.UNIFORM, 8000, 400),
    "expert": Trial(PRESETS["expert"], Method.UNIFORM, 2500, 100),
    "evil": Trial(PRESETS["evil"], Method.UNIFORM, 1200, 50),
    "30x16/170": Trial(Preset(30, 16, 170), Method.REPAIR, 500, 25),
    "30x16/240": Trial(Preset(30, 16, 240), Method.REPAIR, 100, 8),
    "100x100/2000": Trial(Preset(100, 100, 2000), Method.REPAIR, 25, 2),
}


def deal(size: Preset, seed: str, **options: Any) -> Board:
    """A board whose first click is the centre."""
    return noguess.generate(GenerateRequest(*size, seed, (size.width // 2, size.height // 2), **options))


def measure(scale: Scale) -> Section:
    speedups = {name: _beside_peers(name, trial, scale) for name, trial in TRIALS.items()}
    rows = [
        (name, pair[0].ours, *(f"{each.peer} ({each.times})" for each in pair))
        for name, pair in speedups.items()
    ]

    def median_seconds(size: Preset, boards: int = 101, **limits: Any) -> float:
        return median(seconds_each(partial(deal, size, **limits), _seeds("limits", scale(boards))))

    by_difficulty = [
        median_seconds(size, difficulty=each) for size in PRESETS.values() for each in Difficulty
    ]
    by_pattern = [median_seconds(size, pattern=each) for size in PRESETS.values() for each in Pattern]
    high = median_seconds(PRESETS["expert"], boards=9, min_rating=HIGH_RATING)
    notes = f"""
        All are no-guess: the presets by `method=uniform` beside `laymine_solvable`, and the rest by `repair`
        beside `laymine_solvable_adjust`. Tatham is Simon Tatham's `sgt-mines --generate`, less its start-up.
        On the presets, the median for a `difficulty` is {duration(min(by_difficulty))} to
        {duration(max(by_difficulty))}, and for a `pattern` {duration(min(by_pattern))} to
        {duration(max(by_pattern))}. For expert with `min_rating={HIGH_RATING}` it is {duration(high)}.
    """
    return Section(
        "## Dealing",
        [table(("Board", "noguess", TOOLLIB, TATHAM), rows), paragraph(notes)],
        [each for pair in speedups.values() for each in pair],
    )


def _seeds(name: object, count: int) -> list[str]:
    return [f"bench/{name}/{index}" for index in range(count)]


def _beside_peers(name: str, trial: Trial, scale: Scale) -> list[Speedup]:
    peers: dict[str, Callable[[Preset, int], Deals]] = {
        TOOLLIB: toollib_uniform if trial.method is Method.UNIFORM else toollib_adjusted,
        TATHAM: tatham_deals,
    }
    (width, height, mines), method = trial.size, trial.method
    centre = width // 2, height // 2
    # Even a brief run needs enough of Tatham's boards to outweigh its start-up.
    peer_boards = scale(trial.peer_boards, least=trial.peer_boards // 10 + 1)
    rounds = [
        (
            # Not through `deal`, whose own cost would show beside a beginner's board.
            mean_seconds(
                lambda seed: noguess.generate(
                    GenerateRequest(width, height, mines, seed, centre, method=method)
                ),
                _seeds(number, scale(trial.our_boards)),
            ),
            *(deals(trial.size, peer_boards)[0] for deals in peers.values()),
        )
        for number in range(scale(ROUNDS))
    ]
    ours, *theirs = (duration(mean(seconds)) for seconds in zip(*rounds, strict=True))
    return [Speedup(f"Dealing {name}", ours, *peer) for peer in zip(peers, theirs, strict=True)]
