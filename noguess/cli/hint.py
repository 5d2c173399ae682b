"""`noguess hint`"""

from typing import Any, BinaryIO

import click

from noguess.cli import views
from noguess.cli.options import json_option, options_of
from noguess.cli.running import run_task
from noguess.cli.streams import print_json, print_lines, with_board
from noguess.operations.hint import HintTask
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
    task, result = run_task(HintTask, with_board(options, file, "a position"))
    if as_json:
        print_json(task.answer(result).document)
    else:
        print_lines(*views.topology(task.request.position.topology), *hint_view(result))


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
