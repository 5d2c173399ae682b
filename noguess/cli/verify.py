"""`noguess verify`"""

from typing import Any, BinaryIO

import click

from noguess.cli import views
from noguess.cli.exits import Exit
from noguess.cli.options import json_option, options_of
from noguess.cli.running import run_task
from noguess.cli.streams import print_json, print_lines, with_board
from noguess.operations.verify import VerifyTask
from solver_core.board import Layout, Position
from solver_core.board.codes import encode_code
from solver_core.formats.drawing.tiles import Tiles, layout_tiles, solution_tiles
from solver_core.play.clicks import Clicks
from solver_core.play.verification import Verification, VerifyRequest
from solver_core.solving.logic import Logic
from solver_core.solving.solver import closure

EXAMPLES = """\b
Examples:
  noguess verify examples/layout.txt --first-click 4,4
  noguess verify examples/layout.txt
  noguess verify --code v1BAMAABBApMrtUQ --explain
  sgt-mines --generate 1 9x9n10 | noguess verify
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.File("rb"), default="-")
@options_of(VerifyTask.parameters)
@json_option
@click.pass_context
def verify(ctx: click.Context, /, file: BinaryIO, as_json: bool, **options: Any) -> None:
    """Check whether the layout in FILE or standard input can be cleared without a guess.

    The first click is --first-click, else the one in the layout, else the one in the file's name. With none,
    list the cells from which it can. The exit code is 1 if it cannot.

    The input may also be a JSON body for /v1/verify.
    """
    task, result = run_task(VerifyTask, with_board(options, file, "a layout"))
    if as_json:
        print_json(task.answer(result).document)
    else:
        print_lines(*_view(task.request, result))
    if not (result.no_guess or result.starts):
        ctx.exit(Exit.NO)


def _view(request: VerifyRequest, result: Verification) -> list[str]:
    layout = request.layout
    return [
        views.grid(_tiles(layout, result.position), request.first_click, "first click"),
        views.field("Board", views.size(layout)),
        views.field("Verdict", _verdict(request, result)),
        *views.difficulty(result.stats),
        *([views.field("Clicks", _clicks(result.clicks))] if result.clicks else []),
        *views.code(encode_code(layout, request.first_click)),
        *views.steps(result.steps),
    ]


def _clicks(clicks: Clicks) -> str:
    fewest = f"the fewest is {clicks.fewest}" if clicks.proved else f"the fewest found is {clicks.fewest}"
    return f"ZiNi {clicks.zini}, human ZiNi {clicks.human_zini}; {fewest}"


def _tiles(layout: Layout, stuck: Position | None) -> Tiles:
    if stuck is None:
        return layout_tiles(layout)
    return solution_tiles(stuck, closure(stuck, Logic.MINE_COUNT, layout.mines, trust_flags=False), None)


def _verdict(request: VerifyRequest, result: Verification) -> str:
    if request.first_click is None:
        starts = result.starts
        return f"no guess needed from {views.cells(starts)}" if starts else "needs a guess from every cell"
    start = views.cell(request.first_click)
    if request.layout[request.first_click]:
        return f"the first click, {start}, is on a mine"
    if result.no_guess:
        return f"no guess needed from {start}"
    return f"needs a guess from {start}; logic ends as shown"
