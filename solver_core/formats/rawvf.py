"""RAWVF, the text form of recorded games. Only the board is read."""

import re

from solver_core.board import Layout, check_size
from solver_core.errors import InvalidRequest
from solver_core.formats import grids, typed_grids
from solver_core.formats.context import Context
from solver_core.formats.decoding import SNIFFED_CHARACTERS
from solver_core.formats.headers import number_in_header
from solver_core.formats.results import LayoutAndClick

_FLAGS = re.IGNORECASE | re.MULTILINE
_VERSION = re.compile(r"^[ \t]{0,32}rawvf_version[ \t]*:", _FLAGS)
_WIDTH = re.compile(r"^[ \t]{0,32}width[ \t]*:", _FLAGS)
_BOARD = re.compile(r"^[ \t]{0,32}board[ \t]*:", _FLAGS)
_ROWS = re.compile(r"[*0\s]+(?:^[ \t]*[a-z#]|\Z)", _FLAGS)
_SYMBOLS = frozenset("*0")


def is_rawvf(text: str) -> bool:
    """With no version, its rows must show it: someone may type such a header above a position."""
    if _VERSION.search(text, 0, SNIFFED_CHARACTERS):
        return True
    board = _BOARD.search(text) if _WIDTH.search(text, 0, SNIFFED_CHARACTERS) else None
    return bool(board and _ROWS.match(text, board.end()))


def read(text: str, context: Context) -> LayoutAndClick:
    board = _BOARD.search(text)
    if board is None:
        raise InvalidRequest(f"The RAWVF file has no `Board:` line. {grids.CURL_HINT}")
    header = text[: board.start()]
    width, height, mines = (number_in_header(header, key, "RAWVF") for key in ("Width", "Height", "Mines"))
    check_size(width, height)
    grid = typed_grids.grid_of_size(text[board.end() :], width, height, _SYMBOLS, context)
    grids.check_symbols(grid, _SYMBOLS, "In RAWVF, * is a mine and 0 any safe cell.")
    layout = Layout(width, height, bytes(symbol == "*" for row in grid for symbol in row))
    if layout.mines != mines:
        raise InvalidRequest(f"The RAWVF file says `Mines: {mines}`, but its board has {layout.mines}.")
    return layout, None
