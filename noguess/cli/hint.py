"""`noguess hint`"""

from typing import Any, BinaryIO

import click

from noguess.cli import views
from noguess.cli.exits import ended_by_ctrl_c
from noguess.cli.options import json_option, options_of, read_settings
from noguess.cli.streams import print_json, print_lines, print_warnings, read_upload
from noguess.operations.hint import HintTask
from noguess.schemas.parameters import without_nulls
from solver_core.solving.hints import Hint

EXAMPLES = """\b
Examples:
  noguess hint examples/position.txt --level area
  noguess hint examples/screenshot.png
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.File("rb"), default="-")
@options_of(HintTask.parameters)
@json_option
def hint(file: BinaryIO, as_json: bool, **options: Any) -> None:
    """Point to the easiest way to a safe cell in the position in FILE or standard input.

    The position is written as for `noguess solve`.
    """
    given, settings = {"board": read_upload(file, "a position"), **without_nulls(options)}, read_settings()
    with ended_by_ctrl_c():
        task = HintTask.load(given, settings)
        print_warnings(task.warnings)
        result = task.compute(settings.job_budget())
    if as_json:
        print_json(task.answer(result).document)
    else:
        print_lines(*hint_view(result))


def hint_view(given: Hint) -> list[str]:
    outlook = "There is a safe cell." if given.safe_move else "No cell is proved safe."
    lines = [views.field("Hint", f"{outlook} A flag is wrong." if given.wrong_flag else outlook)]
    if given.area:
        left, top, right, bottom = given.area
        lines.append(views.field("Look", f"from {views.cell((left, top))} to {views.cell((right, bottom))}"))
    if given.clues:
        lines.append(views.field("Clues", views.cells(given.clues)))
    if given.best_move:
        lines.append(views.field("Best move", given.best_move.text))
    return lines + views.steps(given.steps)
