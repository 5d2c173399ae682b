"""Win rates. `measure` plays a sample; `python -m benchmarks.play` plays the full table of docs/solver.md."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from benchmarks.rows import Row, duration
from solver_core.board import PRESETS, Cell
from solver_core.generation import Strategy
from solver_core.play.simulation import Policy, SimulationRequest, Tally, play_games, summarise

SEED = "report"
"""No weight was fitted, and no setting chosen, on its games."""

SAMPLE = 5000
CHUNK = 1000
USUAL_GAMES = 100_000

OPENING_CLICKS: dict[str, Cell] = {
    "beginner": (2, 2),
    "intermediate": (2, 2),
    "expert": (3, 3),
    "evil": (3, 3),
}
EXPERT_GAMES = {Strategy.SAFE: 1_000_000, Strategy.OPENING: 300_000}


def _request(preset: str, strategy: Strategy, policy: Policy) -> SimulationRequest:
    first_click = OPENING_CLICKS[preset] if strategy == Strategy.OPENING else (0, 0)
    return SimulationRequest(*PRESETS[preset], SEED, first_click, strategy, policy)


def _timed_games(request: SimulationRequest, games: int, start: int) -> tuple[Tally, float]:
    began = time.process_time()
    return play_games(request, start, start + games), time.process_time() - began


def _rate(tally: Tally) -> str:
    result = summarise(tally)
    return f"{result.win_rate:.2%} ± {(result.interval[1] - result.interval[0]) * 50:.2f}"


def measure() -> Iterator[Row]:
    for strategy in EXPERT_GAMES:
        request = _request("expert", strategy, Policy.BEST)
        tally, seconds = _timed_games(request, SAMPLE, 0)
        work = f"An expert game by `best`, `{strategy}` at {request.first_click}"
        yield Row(work, duration(seconds / SAMPLE), result=f"wins {_rate(tally)} of {SAMPLE:,}")


def _play_all(pool: ProcessPoolExecutor, request: SimulationRequest, games: int) -> tuple[Tally, float]:
    chunks = list(pool.map(partial(_timed_games, request, CHUNK), range(0, games, CHUNK)))
    return sum((tally for tally, _ in chunks), Tally()), sum(seconds for _, seconds in chunks)


@click.command()
@click.argument("presets", nargs=-1, type=click.Choice(list(PRESETS)))
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one a core]")
def main(presets: tuple[str, ...], jobs: int | None) -> None:
    """Prints a Markdown row for each preset and first click. They take about three hours of one core."""
    with ProcessPoolExecutor(jobs) as pool:
        for preset in presets or PRESETS:
            for strategy, expert_games in EXPERT_GAMES.items():
                games = expert_games if preset == "expert" else USUAL_GAMES
                safest, _ = _play_all(pool, _request(preset, strategy, Policy.SAFEST), games)
                best, seconds = _play_all(pool, request := _request(preset, strategy, Policy.BEST), games)
                x, y = request.first_click
                cells = (
                    preset,
                    f"`{strategy}` {x},{y}",
                    f"{games:,}",
                    f"{summarise(best).no_guess_rate:.2%}",
                    *(f"{_rate(tally)} | {tally.guesses / games:.2f}" for tally in (safest, best)),
                    duration(seconds / games),
                )
                click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
