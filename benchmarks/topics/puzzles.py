"""The time of a clue puzzle beside the peer's, at each difficulty and on a large board."""

from functools import partial
from statistics import mean, median

from benchmarks import puzzle_peer
from benchmarks.figures import Scale, duration, mean_seconds, ratio, seconds_each
from benchmarks.page import Section, Speedup, paragraph, table
from benchmarks.programs import MICROMAMBA
from benchmarks.puzzle_peer import VARIANTS
from noguess import Difficulty, Preset, Puzzle, PuzzleRequest, puzzle

PROGRAMS = [MICROMAMBA]

SMALL, LARGE = Preset(8, 8, 26), Preset(50, 50, 800)
ROUNDS = 6
"""We and the peer take turns, so that a change in the machine's speed affects both alike."""
SMALL_PUZZLES, LARGE_PUZZLES = 100, 3
"""For each difficulty in a round."""


def measure(scale: Scale) -> Section:
    puzzle_peer.install()
    commands, start_ups = [], []
    small: dict[Difficulty | None, list[float]] = {each: [] for each in (None, *Difficulty)}
    large: dict[Difficulty | None, list[float]] = {each: [] for each in small}
    for number in range(scale(ROUNDS)):
        start_ups.append(puzzle_peer.start_up_seconds())
        commands.append(puzzle_peer.puzzle_seconds(SMALL.width, SMALL.mines))
        seeds = [f"bench/{number}/{index}" for index in range(scale(SMALL_PUZZLES))]
        for each in small:
            small[each].append(mean_seconds(partial(_make, SMALL, each), seeds))
            large[each] += seconds_each(partial(_make, LARGE, each), seeds[:LARGE_PUZZLES])

    whole, work = duration(mean(commands)), duration(mean(commands) - mean(start_ups))
    means = {each: duration(mean(seconds)) for each, seconds in small.items()}
    medians = {each: duration(median(seconds)) for each, seconds in large.items()}
    rows = [
        (
            f"`{each}`" if each else "none",
            means[each],
            ratio(whole, means[each]),
            ratio(work, means[each]),
            f"{medians[each]} ({ratio(work, medians[each])})",
        )
        for each in small
    ]
    headings = (
        "`difficulty`",
        "8x8/26",
        "Against the peer's command",
        "Less its start-up",
        "50x50/800, median",
    )
    notes = f"""
        The peer is `{VARIANTS} {puzzle_peer.arguments(SMALL.width, SMALL.mines)}`, version
        {puzzle_peer.VERSION} on Python 3.13, which makes one 8x8/26 puzzle of no chosen difficulty. Over
        {len(commands)} runs its threads took a mean of {whole} in all, from {duration(min(commands))} to
        {duration(max(commands))}. Less its start-up, which is the same command on 2x2/1, that is {work}. The
        last column's ratio is to that 8x8 figure too. Our times have no start-up in them.
    """
    speedup = Speedup("Puzzle 8x8/26", means[None], VARIANTS, work)
    return Section("## Puzzles", [table(headings, rows), paragraph(notes)], [speedup])


def _make(size: Preset, difficulty: Difficulty | None, seed: str) -> Puzzle:
    return puzzle(PuzzleRequest(*size, seed, difficulty))
