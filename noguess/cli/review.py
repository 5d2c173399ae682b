"""`noguess review`"""

from typing import Any, BinaryIO

import click

from noguess.cli.options import json_option, options_of
from noguess.cli.review_report import report
from noguess.cli.running import run_task
from noguess.cli.streams import print_json, print_lines, with_board
from noguess.operations.review import ReviewTask

EXAMPLES = """\b
Examples:
  noguess review examples/game.rawvf
  noguess review examples/game.rawvf --explain --json
  echo '{"board": "*./..", "moves": [{"action": "open", "cell": [1, 1]}]}' | noguess review
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", type=click.File("rb"), default="-")
@options_of(ReviewTask.parameters)
@json_option
def review(file: BinaryIO, as_json: bool, **options: Any) -> None:
    """Grade every move of the game in FILE or standard input, and tell what was better.

    It is a replay (RAWVF, AVF, EVF, RMV or MVF), or JSON with moves and a code or a board.
    """
    task, result = run_task(ReviewTask, with_board(options, file, "a game"))
    if as_json:
        print_json(task.answer(result).document)
    else:
        print_lines(*report(task.request, result))
