"""`python -m benchmarks [TOPIC ...]` prints one Markdown table."""

from importlib import import_module
from pathlib import Path

import click

from benchmarks.plot import plot_speedups
from benchmarks.rows import Row

TOPICS = (
    "generation",
    "repair",
    "difficulty",
    "probabilities",
    "explanations",
    "hints",
    "clicks",
    "review",
    "environment",
    "formats",
    "http",
    "games",
    "batches",
    "crowds",
    "uploads",
)


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
@click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the speed-ups in this file."
)
def main(topics: tuple[str, ...], plot: Path | None) -> None:
    """Times noguess beside its peers, on every topic unless some are named."""
    headings = ("Work", "noguess", "Peer", "Result")
    click.echo(_line(*headings))
    click.echo(_line(*["---"] * len(headings)))
    rows: list[Row] = []
    for topic in topics or TOPICS:
        for row in import_module(f"benchmarks.{topic}").measure():
            click.echo(_line(row.work, row.ours, row.peer, row.result))
            rows.append(row)
    if plot:
        plot_speedups(rows, plot)


if __name__ == "__main__":
    main()
