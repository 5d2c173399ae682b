"""JSMinesweeper's `.mine`: a line `WxHxM`, then the rows. It holds a position or a layout."""

import re
from collections.abc import Set

from solver_core.board import MAX_SIDE, Cell, Layout, check_size
from solver_core.errors import InvalidRequest
from solver_core.formats import grids, text_layouts
from solver_core.formats.grids import Grid
from solver_core.formats.results import LayoutAndClick

_HEADER = re.compile(
    r"^[ \t\"]{0,32}(\d{1,9}) ?x ?(\d{1,9}) ?x ?(\d{1,9})[ \t\",;]*(?:$|/)", re.I | re.M | re.A
)
_MINES = frozenset("fm?")
_SYMBOLS = _MINES | text_layouts.NUMBERS | {"h", "i"}
_HEADER_WITHIN = 2000


def is_mine_file(text: str) -> bool:
    header = _HEADER.search(text[:_HEADER_WITHIN])
    if header is None:
        return False
    if re.search(r"[09]|\d\d", header[0]) and not re.search(r"\b0|x0", header[0], re.I):
        return True
    # Where x is a cell, `1x2x1` may be a row: it is then as long as its fellows.
    before = text[: header.start()].split()
    rows = re.split(r"[\n/]+", text[header.end() :].strip(), maxsplit=MAX_SIDE)
    lengths = [len("".join(row.split())) for row in rows]
    own_length = len(header[0].strip().replace(" ", "").rstrip("/"))
    if before and len(before[-1]) == own_length and "x" in text[header.end() :].lower() + before[-1].lower():
        return False
    width, height = int(header[1]), int(header[2])
    return lengths[:height] == [width] * height or lengths[0] not in (0, own_length)


def split(text: str, symbols: Set[str]) -> tuple[Grid, int]:
    """The grid and the total. Whatever follows the rows is ignored."""
    header = _HEADER.search(text[:_HEADER_WITHIN])
    if header is None:
        raise InvalidRequest(f"A .mine file starts with a line like 30x16x99. {grids.CURL_HINT}")
    width, height, mines = map(int, header.groups())
    check_size(width, height)
    return grids.grid_of_size(text[header.end() :].replace("/", "\n"), width, height, symbols), mines


def read(text: str) -> LayoutAndClick:
    grid, mines = split(text, _SYMBOLS)
    grids.check_symbols(grid, _SYMBOLS, "In a .mine layout, F, M and ? are mines; H, I and numbers are safe.")
    marked = sum(symbol in _MINES for row in grid for symbol in row)
    if marked != mines:
        raise InvalidRequest(
            f"The first line promises {mines} mines, but F, M and ? mark {marked}. Is it a position?"
        )
    return text_layouts.layout_of_grid(grid, _MINES), None


def write(layout: Layout, first_click: Cell | None) -> str:
    header = f"{layout.width}x{layout.height}x{layout.mines}\n"
    return header + text_layouts.write_rows(layout, safe=b"H", mine=b"?")
