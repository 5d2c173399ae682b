"""What share of the boards needs no guess, and what share needs each rule set and has each difficulty."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Scale
from benchmarks.page import Section, paragraph, table
from benchmarks.topics.dealing import deal
from noguess import PRESETS, Difficulty, Logic, Preset, Strategy

PROGRAMS: list[str] = []

BOARDS = 20_000


def measure(scale: Scale) -> Section:
    seeds, rows = [f"share/{index}" for index in range(scale(BOARDS))], defaultdict(list)
    for size in PRESETS.values():
        for name, value in _column(size, seeds):
            rows[name].append(value)
    notes = f"""
        The seeds are `{seeds[0]}` to `{seeds[-1]}`, from the centre. The first rows give the share that needs
        no guess under each `strategy`. The others describe `no_guess` boards, by `logic` and by `difficulty`,
        with the middle 90% of the ratings in brackets.
    """
    shares = table(("Boards", *PRESETS), [(name, *values) for name, values in rows.items()])
    return Section("## Shares of boards", [paragraph(notes), shares])


def _column(size: Preset, seeds: list[str]) -> Iterator[tuple[str, str]]:
    for strategy in Strategy:
        if strategy is not Strategy.NO_GUESS:
            fair = sum(bool(deal(size, seed, strategy=strategy).no_guess) for seed in seeds)
            yield f"`{strategy}`", f"{fair / len(seeds):.1%}"
    stats = [deal(size, seed, rate=True).stats for seed in seeds]
    for logic in Logic:
        yield f"`{logic}`", f"{sum(each.logic is logic for each in stats) / len(seeds):.1%}"
    for difficulty in Difficulty:
        ratings = sorted(each.rating or 0 for each in stats if each.difficulty is difficulty)
        tail = len(ratings) // 20
        usual = f" ({ratings[tail]}-{ratings[-1 - tail]})" if ratings else ""
        yield f"`{difficulty}`", f"{len(ratings) / len(seeds):.1%}{usual}"
    yield "Median 3BV", f"{median(each.three_bv for each in stats):.0f}"
