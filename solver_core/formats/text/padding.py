"""Tells a position's cells from what surrounds them: a spreadsheet's empty cells, or a frame of `#`."""

from collections.abc import Set

from solver_core.formats.context import Legend
from solver_core.formats.text import grids, legends
from solver_core.formats.text.grids import EMPTY, Grid
from solver_core.formats.text.legends import AMBIGUOUS


def with_and_without_padding(grid: Grid, settled: Legend, neighbours_touch: bool) -> list[tuple[Grid, str]]:
    """Each grid that may be meant, the likeliest first, with the words that describe it in a warning.

    Wholly empty rows and columns are cells, unless they can be neither zeros nor hidden.
    """
    symbols = grids.symbols_in(grid)
    if EMPTY not in symbols or EMPTY in settled:
        return [(grid, "")]
    written = symbols - {EMPTY}
    meanings = {settled.get(symbol) for symbol in written}
    dots = {symbol for symbol in written - settled.keys() if "zero" in AMBIGUOUS.get(symbol, ())}
    hidden = {symbol for symbol in written if settled.get(symbol, symbol) in ("hidden", "x")}
    # An empty cell is a zero or hidden. Each dot stands for one of those two meanings as well.
    if len(dots) + ["zero" in meanings, bool(hidden)].count(True) < 2:
        inner = _without_margins(grid, hidden)
        if neighbours_touch:
            return [(inner, "")]
        return [(grid, "with its margins as cells"), (inner, "without its margins")]
    trimmed = grids.without_padding(grid)
    if not legends.has_reading({*written, EMPTY}, settled):
        return [(trimmed, "")]
    if EMPTY in grids.symbols_in(trimmed):
        return [(grid, "")]
    # An x may be a flag, which leaves the empty cells to be the hidden ones.
    return [(trimmed, "without its empty rows and columns"), (grid, "with its empty cells as hidden ones")]


def without_frame(grid: Grid) -> Grid:
    """A border of `#` is not one of hidden cells if those inside it have another symbol."""
    inside = [row[1:-1] for row in grid[1:-1]]
    border = {*grid[0], *grid[-1], *(row[x] for row in grid for x in (0, -1))}
    written = grids.symbols_in(inside)
    return inside if border == {"#"} and "#" not in written and written & {"?", "h", "u"} else grid


def _without_margins(grid: Grid, hidden: Set[str]) -> Grid:
    """A game opens all around a zero, so a margin beside a hidden cell is not made of zeros."""
    for _side in range(4):
        depth = next((depth for depth, row in enumerate(grid) if any(row)), 0)
        if not hidden.isdisjoint(grid[depth]):
            grid = grid[depth:]
        grid = grids.transposed(grid[::-1])
    return grid
