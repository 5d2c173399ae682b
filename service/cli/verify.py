"""`noguess verify`"""

from pathlib import PurePath
from typing import BinaryIO

import click

from service.cli import views
from service.cli.exits import Exit, ended_by_ctrl_c
from service.cli.options import CellType, budget_of, choice, json_option, read_settings
from service.cli.streams import print_json, print_lines, read_input
from solver_core import verification
from solver_core.board import Cell, Layout, Position
from solver_core.formats import READABLE_FORMATS, decode_code, encode_code, first_click_in_name, read_layout
from solver_core.formats.tiles import Tiles, layout_tiles, solution_tiles
from solver_core.logic import Logic
from solver_core.solving import closure
from solver_core.verification import Verification, VerifyRequest
from worker.documents import verification_document

EXAMPLES = """\b
Examples:
  noguess verify examples/layout.txt --first-click 4,4
  noguess verify examples/layout.txt
  noguess verify --code v1BAMAABBApMrtUQ --explain
  sgt-mines --generate 1 9x9n10 | noguess verify
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--code", help="A board's share code, in place of FILE.")
@click.option("--first-click", type=CellType(), help="Default: the one in the layout or in FILE's name.")
@choice("--input-format", READABLE_FORMATS, "Default: detected.")
@click.option("--explain", is_flag=True, help="Give the whole solution, step by step.")
@json_option
@click.pass_context
def verify(
    ctx: click.Context,
    /,
    file: BinaryIO,
    code: str | None,
    first_click: Cell | None,
    input_format: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Check whether the layout in FILE or standard input can be cleared without a guess.

    With no first click, list the cells from which it can. The exit code is 1 if it cannot.
    """
    if code is not None and ctx.get_parameter_source("file") is click.core.ParameterSource.COMMANDLINE:
        raise click.UsageError("Give either FILE or --code.")
    read = read_layout(read_input(file, "a layout"), input_format) if code is None else decode_code(code)
    named_click = first_click_in_name(PurePath(str(getattr(file, "name", ""))).name)
    request = VerifyRequest(read.layout, first_click or read.first_click or named_click, explain)
    with ended_by_ctrl_c():
        result = verification.verify(request, budget_of(read_settings()))
    if as_json:
        print_json(verification_document(request, result))
    else:
        print_lines(*_view(request, result))
    if not (result.no_guess or result.starts):
        ctx.exit(Exit.NO)


def _view(request: VerifyRequest, result: Verification) -> list[str]:
    layout = request.layout
    return [
        views.grid(_tiles(layout, result.position), request.first_click, "first click"),
        views.field("Board", f"{layout.width}x{layout.height} with {views.counted(layout.mines, 'mine')}"),
        views.field("Verdict", _verdict(request, result)),
        views.field("Difficulty", views.stats(result.stats)),
        views.field("Code", encode_code(layout, request.first_click), wrap=False),
        *views.steps(result.steps),
    ]


def _tiles(layout: Layout, stuck: Position | None) -> Tiles:
    if stuck is None:
        return layout_tiles(layout)
    return solution_tiles(stuck, closure(stuck, Logic.MINE_COUNT, layout.mines, trust_flags=False), None)


def _verdict(request: VerifyRequest, result: Verification) -> str:
    if request.first_click is None:
        return (
            f"no guess needed from {views.cells(result.starts)}"
            if result.starts
            else "needs a guess from every cell"
        )
    start = views.cell(request.first_click)
    if request.layout[request.first_click]:
        return f"the first click, {start}, is on a mine"
    return (
        f"no guess needed from {start}"
        if result.no_guess
        else f"needs a guess from {start}; logic ends as shown"
    )
