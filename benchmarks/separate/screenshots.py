"""Measures the picture reader: `python -m benchmarks.pictures FOLDER...`.

Each folder holds screenshots, and for each a `.txt` label of the same name. Drawn skins and pictures with
no board are added. A picture is "silently wrong" if a wrong cell is not listed as uncertain, or if its grid
has the wrong size and no side is reported as cut off.
"""

import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import median

import click

from solver_core.errors import UnreadablePicture
from solver_core.formats.pictures.isolated import read_picture
from solver_core.formats.pictures.reading import PictureReading
from training.screenshots.lettering import fonts_in
from training.screenshots.shots import WEAR, Shot, drawn, in_folder, without_board, worn

COLUMNS = ["Pictures", "Wholly right", "Wrong, and said so", "Refused", "Silently wrong", "Cells", "Listed"]


def verdict(shot: Shot, reading: PictureReading | None) -> str:
    if reading is None:
        return "Refused"
    rows = [list(row) for row in reading.position.rows]
    for x, y in reading.shown_mines:
        rows[y][x] = "*"
    if not shot.rows or (len(rows), len(rows[0])) != (len(shot.rows), len(shot.rows[0])):
        return "Wrong, and said so" if shot.rows and reading.position.continues else "Silently wrong"
    wrong = {
        (x, y) for y, row in enumerate(shot.rows) for x, symbol in enumerate(row) if symbol != rows[y][x]
    }
    if not wrong:
        return "Wholly right"
    return "Wrong, and said so" if wrong <= set(reading.uncertain_cells) else "Silently wrong"


def report(title: str, shots: Iterable[Shot]) -> None:
    counts: Counter[str] = Counter()
    seconds = []
    for shot in shots:
        started = time.perf_counter()
        try:
            reading = read_picture(shot.data)
        except UnreadablePicture:
            reading = None
        seconds.append(time.perf_counter() - started)
        counts.update(["Pictures", outcome := verdict(shot, reading)])
        if reading:
            counts.update(Cells=len(reading.position.cells), Listed=len(reading.uncertain_cells))
        if outcome == "Silently wrong":
            click.echo(f"Silently wrong: {shot.name}", err=True)
    figures = " | ".join(f"{counts[column]:,}" for column in COLUMNS)
    click.echo(f"| {title} | {figures} | {1000 * median(seconds):.0f} |")


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--fonts", multiple=True, type=click.Path(exists=True, path_type=Path), help="For drawn skins.")
@click.option("--skins", default=60, help="How many skins to draw.")
@click.option("--copies", default=1, help="How many copies of a picture to wear in each way.")
def main(folders: tuple[Path, ...], fonts: tuple[Path, ...], skins: int, copies: int) -> None:
    click.echo(f"| Set | {' | '.join(COLUMNS)} | Median ms |\n|---|{'--:|' * (len(COLUMNS) + 1)}")
    sets = {folder.name: in_folder(folder) for folder in folders} | {
        "drawn skins": drawn(skins, fonts_in(fonts))
    }
    for title, shots in sets.items():
        report(title, shots)
        report(f"{title}, worn", (shot for wear in WEAR for shot in worn(shots, wear, copies)))
    report("no board", without_board(rounds=10))


if __name__ == "__main__":
    main()
