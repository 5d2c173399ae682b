"""The two conversions on the path of every request, beside the standard library doing a like job."""

import json
import random
from collections.abc import Callable, Iterator

from benchmarks.rows import Row, seconds_each, speedup_row
from solver_core.board import HIDDEN, Layout, Position
from solver_core.board.codes import encode_code
from solver_core.formats import read_position

_CALLS = 2000
_ROUNDS = 9


def _seconds(action: Callable[[], object]) -> float:
    return min(seconds_each(lambda _: [action() for _ in range(_CALLS)], range(_ROUNDS))) / _CALLS


def measure() -> Iterator[Row]:
    mines = random.Random(1).sample(range(30 * 16), 99)
    layout = Layout.from_mines(30, 16, [divmod(index, 16) for index in mines])
    grid = layout.grid
    position = Position(30, 16, bytes(HIDDEN if number < 0 else number for row in grid for number in row))
    text, matrix = "\n".join(position.rows).encode(), json.dumps(grid)
    yield speedup_row(
        "Read an expert position",
        _seconds(lambda: read_position(text)),
        "json.loads of its matrix",
        _seconds(lambda: json.loads(matrix)),
    )
    yield speedup_row(
        "Encode an expert share code",
        _seconds(lambda: encode_code(layout, (3, 3))),
        "json.dumps of its matrix",
        _seconds(lambda: json.dumps(grid)),
    )
