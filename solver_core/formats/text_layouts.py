"""A layout as a grid of symbols: `*` a mine, `.` or the cell's number safe."""

from collections.abc import Sequence, Set
from itertools import chain

from solver_core.board import Cell, Layout
from solver_core.errors import InvalidRequest
from solver_core.formats import grids
from solver_core.formats.grids import EMPTY, Grid
from solver_core.formats.mistakes import refuse_file_name
from solver_core.formats.results import LayoutAndClick

NUMBERS = frozenset("012345678")
_MINES = frozenset(["*", "-1"])
_SYMBOLS = _MINES | NUMBERS | {".", EMPTY}
_ADVICE = "In a layout, * or -1 is a mine, and . or the cell's number is safe."


def read(text: str) -> LayoutAndClick:
    refuse_file_name(text)
    grids.check_line_ends(text)
    # A row of a position must not pass for a title, so its symbols count as known until the check below.
    return _layout_of_symbols(grids.grid_of_text(text, _SYMBOLS | {"?", "f"})), None


def read_list(items: Sequence[object]) -> Layout:
    return _layout_of_symbols(grids.grid_of_list(items, _SYMBOLS))


def _layout_of_symbols(grid: Grid) -> Layout:
    grids.check_symbols(grid, _SYMBOLS, _ADVICE)
    written = grids.symbols_in(grid)
    if EMPTY in written and written & {".", "0"}:
        grid = grids.without_padding(grid)
    return layout_of_grid(grid, _MINES)


def layout_of_grid(grid: Grid, mine_symbols: Set[str]) -> Layout:
    """Numbers are checked against the mines."""
    cells = bytes(symbol in mine_symbols for symbol in chain.from_iterable(grid))
    layout = Layout(len(grid[0]), len(grid), cells)
    if grids.symbols_in(grid) & NUMBERS:
        for y, (row, numbers) in enumerate(zip(grid, layout.grid, strict=True)):
            for x, (symbol, number) in enumerate(zip(row, numbers, strict=True)):
                if symbol in NUMBERS and int(symbol) != number:
                    raise InvalidRequest(
                        f"Row {y + 1} has a {symbol} at {x},{y}, but the mines around it make {number}. "
                        + _ADVICE
                    )
    return layout


def write_rows(layout: Layout, safe: bytes, mine: bytes) -> str:
    text = layout.cells.translate(bytes.maketrans(b"\0\1", safe + mine)).decode()
    return "".join(text[start : start + layout.width] + "\n" for start in range(0, len(text), layout.width))


def write(layout: Layout, first_click: Cell | None) -> str:
    return write_rows(layout, safe=b".", mine=b"*")
