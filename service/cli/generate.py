"""`noguess generate`"""

import sys
from pathlib import Path
from typing import Any

import click

from service.cli import views
from service.cli.exits import ended_by_ctrl_c
from service.cli.options import budget_of, choice, deal_values, generate_options, json_option, read_settings
from service.cli.streams import print_bytes, print_json, print_lines
from solver_core import generation
from solver_core.errors import InvalidRequest
from solver_core.formats import WRITABLE_FORMATS, Written, encode_code, file_name, write_layout
from solver_core.formats.tiles import layout_tiles
from solver_core.generation import Board, GenerateRequest
from worker.documents import board_document

EXAMPLES = """\b
Examples:
  noguess generate --preset expert --seed 42 --first-click 3,3
  noguess generate --width 30 --height 16 --mines 170 --json
  noguess generate --max-logic single --format svg > easy.svg
  noguess generate --preset expert --format mbf --output .
"""


@click.command(epilog=EXAMPLES)
@generate_options
@choice("--format", ["json", *WRITABLE_FORMATS], "Print the board in this format, not as a grid.")
@json_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A new file to write; in a folder, one named after the size and the first click.",
)
def generate(format: str | None, as_json: bool, output: Path | None, **options: Any) -> None:
    """Deal a board. By default it can be cleared from the first click by logic alone."""
    request = GenerateRequest(**deal_values(options))
    with ended_by_ctrl_c():
        board = generation.generate(request, budget_of(read_settings()))
    format = "json" if as_json else format
    if output is not None:
        _save(_written(request, board, format or _format_of(output)), board, output)
    elif format is None:
        print_lines(*_view(request, board))
    elif format == "json":
        print_json(board_document(request, board))
    else:
        data = _written(request, board, format).data
        print_bytes(f"{data.hex(' ')}\n".encode() if format == "mbf" and sys.stdout.isatty() else data)
    if format not in (None, "json") or output:
        click.echo(f"First click {views.cell(board.first_click)}, seed {views.seed(request.seed)}", err=True)


def _format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    return extension if extension in ("json", *WRITABLE_FORMATS) else "text"


def _written(request: GenerateRequest, board: Board, format: str) -> Written:
    if format == "json":
        return Written(board_document(request, board), "application/json", "json")
    return write_layout(board.layout, board.first_click, format)


def _save(written: Written, board: Board, path: Path) -> None:
    if path.is_dir():
        path /= file_name(board.layout, board.first_click, written.extension)
    if path.is_file() and path.stat().st_size and path.read_bytes() != written.data:
        raise InvalidRequest(f"{path} exists and is another file; choose another name, or remove it.")
    path.write_bytes(written.data)
    click.echo(f"Wrote {click.format_filename(path)}", err=True)


def _view(request: GenerateRequest, board: Board) -> list[str]:
    layout, verdict = board.layout, "no guess needed" if board.no_guess else "needs a guess"
    return [
        views.grid(layout_tiles(layout), board.first_click, "first click"),
        views.field("Board", f"{layout.width}x{layout.height} with {views.counted(layout.mines, 'mine')}"),
        views.field("Start", f"{views.cell(board.first_click)}: {verdict}"),
        views.field("Difficulty", views.stats(board.stats)),
        views.field("Seed", views.seed(request.seed), wrap=False),
        views.field("Code", encode_code(layout, board.first_click), wrap=False),
    ]
