"""RAWVF, the text form of recorded games. Only the board is read."""

import re

from solver_core.board import Layout, check_size
from solver_core.errors import InvalidRequest
from solver_core.formats import grids
from solver_core.formats.results import LayoutAndClick

PATTERN = re.compile(r"^[ \t]{0,32}(?:width|rawvf_version)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_BOARD = re.compile(r"^[ \t]{0,32}board[ \t]*:", re.IGNORECASE | re.MULTILINE)
_SYMBOLS = frozenset("*0")


def read(text: str) -> LayoutAndClick:
    board = _BOARD.search(text)
    if board is None:
        raise InvalidRequest(f"The RAWVF file has no `Board:` line. {grids.CURL_HINT}")
    width, height, mines = (_field(text[: board.start()], name) for name in ("Width", "Height", "Mines"))
    check_size(width, height)
    grid = grids.grid_of_size(text[board.end() :], width, height, _SYMBOLS)
    grids.check_symbols(grid, _SYMBOLS, "In RAWVF, * is a mine and 0 any safe cell.")
    layout = Layout(width, height, bytes(symbol == "*" for row in grid for symbol in row))
    if layout.mines != mines:
        raise InvalidRequest(f"The RAWVF file says `Mines: {mines}`, but its board has {layout.mines}.")
    return layout, None


def _field(header: str, name: str) -> int:
    found = re.search(
        rf"^[ \t]{{0,32}}{name}[ \t]*:[ \t]*(\d{{1,9}})\b", header, re.IGNORECASE | re.MULTILINE
    )
    if found is None:
        raise InvalidRequest(f"The RAWVF file has no `{name}:` line with a number before `Board:`.")
    return int(found[1])
