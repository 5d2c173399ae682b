"""Tells a Minesweeper board from the other grids that a screen may show."""

import numpy as np

from solver_core.board import Side, usual_total
from solver_core.formats.pictures.arrays import Mask, nearest
from solver_core.formats.pictures.blanks import Blanks
from solver_core.formats.pictures.cells import Cells
from solver_core.formats.pictures.doubts import LIKELY
from solver_core.formats.pictures.glyphs import Glyph
from solver_core.formats.pictures.grid import OUTER_LINES, Grid
from solver_core.formats.pictures.grid_growth import FEWEST_CELLS

STRAY_SHARE = 0.5
MOST_STRANGE = 0.3
NEARLY_ALL = 0.85

# In levels of 255.
LEAST_RELIEF = 15
MOST_UNEVEN = 20
"""Less than the squares of a chessboard differ from their mean."""
PAPER = 225
UNLIKE_BACKGROUND = 12
LEAST_CONTRAST = 3


def _strange_cells(cells: Cells) -> Mask:
    """Those that show no glyph of the game, or that have poor lines and look like no cell further in."""
    inner = np.pad(np.ones(np.subtract(cells.glyphs.shape, 2), bool), 1)
    is_foreign = (
        ~inner
        & (nearest(cells.backgrounds, inner) > UNLIKE_BACKGROUND)
        & (cells.lines < np.median(cells.lines) / 2)
    )
    strange: Mask = (cells.glyphs == Glyph.OTHER) | (cells.sureness < LIKELY) | is_foreign
    return strange


def without_stray_lines(grid: Grid, cells: Cells) -> Grid:
    """Drops an outer row or column that is mostly strange, such as a line of text or a piece of frame."""
    strange = _strange_cells(cells)
    if strange.mean() > MOST_STRANGE:
        return grid
    for side in Side:
        if strange[OUTER_LINES[side]].mean() > STRAY_SHARE and grid.across(side).cells > FEWEST_CELLS:
            grid = grid.grown(side, -1)
    return grid


def is_untouched_board(grid: Grid, cells: Cells) -> bool:
    """With no clue to go by, only raised cells or a usual size tell a board from any other empty grid."""
    if np.isin(cells.glyphs, (Glyph.BLANK, Glyph.FLAG), invert=True).mean() > MOST_STRANGE:
        return False
    if np.median(cells.relief) > LEAST_RELIEF:
        return True
    is_even = np.quantile(np.linalg.norm(cells.backgrounds, axis=1), NEARLY_ALL) < MOST_UNEVEN
    return bool(is_even and usual_total(grid.x.cells, grid.y.cells) and np.median(cells.tiles) < PAPER)


def is_a_table(cells: Cells, blanks: Blanks) -> bool:
    """In a table or a sudoku, the cells that would have to be hidden look just like those with numbers."""
    covered = blanks.hidden | (cells.glyphs == Glyph.NOTE)
    if not cells.clues.any() or not covered.any():
        return False
    return bool(np.median(nearest(cells.backgrounds, covered)[cells.clues]) < LEAST_CONTRAST)
