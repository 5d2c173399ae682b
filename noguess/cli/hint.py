"""`noguess hint`"""

from typing import Any, BinaryIO

import click

from noguess.cli import views
from noguess.cli.options import json_option, options_of
from noguess.cli.running import run_task
from noguess.cli.streams import print_json, print_lines, with_board
from noguess.operations.hint import HintTask
from solver_core.board import HIDDEN
from solver_core.solving.hints import Hint

EXAMPLES = """\b
Examples:
  noguess hint examples/position.txt --level area
  noguess hint examples/screenshot.png
  noguess puzzle --format text | noguess hint --puzzle
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.File("rb"), default="-")
@options_of(HintTask.parameters)
@json_option
def hint(file: BinaryIO, as_json: bool, **options: Any) -> None:
    """Point to the easiest way to a safe cell in the position in FILE or standard input.

    The position is written as for `noguess solve`. In a puzzle, mark cells S and F as you decide them; the
    next step may then find a mine.
    """
    task, result = run_task(HintTask, with_board(options, file, "a position"))
    if as_json:
        print_json(task.answer(result).document)
    else:
        position = task.request.position
        print_lines(*views.topology(position.topology), *hint_view(result, HIDDEN not in position.cells))


def hint_view(given: Hint, is_all_marked: bool = False) -> list[str]:
    lines = [views.field("Hint", _outlook(given, is_all_marked))]
    if given.area:
        left, top, right, bottom = given.area
        lines.append(views.field("Look", f"from {views.cell((left, top))} to {views.cell((right, bottom))}"))
    if given.clues:
        lines.append(views.field("Clues", views.cells(given.clues)))
    if given.best_move:
        lines.append(views.field("Best move", given.best_move.text))
    return lines + views.steps(given.steps)


def _outlook(given: Hint, is_all_marked: bool) -> str:
    if given.mine_move is None:
        outlook = "There is a safe cell." if given.safe_move else "No cell is proved safe."
        return f"{outlook} A flag is wrong." if given.wrong_flag else outlook
    if given.wrong_flag:
        return "A mark is wrong."
    if given.safe_move or given.mine_move:
        return "No mark is found wrong, and another cell can be decided."
    return "The puzzle is solved." if is_all_marked else "No other cell can be decided."
