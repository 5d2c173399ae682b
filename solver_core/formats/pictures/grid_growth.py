"""Grows a grid from a place where edges repeat, for as long as its rows and columns are like the rest."""

import numpy as np
from PIL import Image

from solver_core.board import MAX_SIDE
from solver_core.formats.pictures.arrays import Floats, Mask, nearest, spread
from solver_core.formats.pictures.backgrounds import COARSE, backgrounds_of, rough_faces
from solver_core.formats.pictures.edges import Edges
from solver_core.formats.pictures.grid import Axis, Grid
from solver_core.formats.pictures.lattice import line_edges, refit
from solver_core.formats.pictures.lines import cell_lines
from solver_core.formats.pictures.repeats import Repeat
from solver_core.kernels.budget import Budget

MOST_ROUNDS = 9
FEWEST_CELLS = 3
WORK_PER_PIXEL, WORK_PER_CELL = 15, 4_000

FAINTER_LINES, FAINT_SHARE = 0.2, 0.3
FAINTEST_LINE, CLEAR_LINE = 1.0, 4.0
"""A line needs `FAINT_SHARE` of the strength at the `FAINTER_LINES` quantile, within these bounds."""

SAME_BACKGROUND = 6.0
BACKGROUND_WEIGHT = 0.5
PASS_MARK = 0.78
"""A cell scores 1 for its lines, and `BACKGROUND_WEIGHT` for a match. A row must average more than this."""


def grow_grid(picture: Image.Image, edges: Edges, repeat: Repeat, budget: Budget) -> Grid | None:
    """Returns None if the repeating edges do not make a grid."""
    edges = line_edges(edges, min(repeat.x_pitch, repeat.y_pitch))
    x, y = _around(repeat.x, repeat.side, repeat.x_pitch), _around(repeat.y, repeat.side, repeat.y_pitch)
    grid = refit(edges, Grid(x, y))
    for _ in range(MOST_ROUNDS):
        wider = Grid(_widened(grid.x, picture.width), _widened(grid.y, picture.height))
        if min(wider.x.cells, wider.y.cells) < FEWEST_CELLS:
            return None
        cell_work = WORK_PER_CELL + WORK_PER_PIXEL * wider.x.pitch * wider.y.pitch
        budget.spend(round(cell_work * wider.x.cells * wider.y.cells))
        found = _board_in(picture, wider, grid)
        if found is None or not all(FEWEST_CELLS <= axis.cells <= MAX_SIDE for axis in found):
            return None
        settled = all(
            new.cells == old.cells and abs(new.start - old.start) < 1
            for new, old in zip(found, grid, strict=True)
        )
        grid = refit(edges, found)
        if settled:
            break
    return grid


def _around(middle: float, length: int, pitch: float) -> Axis:
    cells = round(length / pitch)
    return Axis(middle - cells * pitch / 2, pitch, cells)


def _widened(axis: Axis, length: int) -> Axis:
    """Widens it at most threefold, as the pitch is not exact enough for more."""
    return axis.widened(max(axis.cells, FEWEST_CELLS), length)


def lined_and_alike(picture: Image.Image, grid: Grid, core: Mask) -> tuple[Mask, Mask]:
    """Which cells of a grid have lines as its `core` cells do, and which look like one of those."""
    lines = cell_lines(picture, grid)
    lined = lines >= np.clip(FAINT_SHARE * np.quantile(lines[core], FAINTER_LINES), FAINTEST_LINE, CLEAR_LINE)
    if (core & lined).sum() < FEWEST_CELLS:
        return lined, np.zeros_like(lined)
    tiles = grid.tiles(picture, COARSE, Image.Resampling.BOX)
    gaps = nearest(backgrounds_of(tiles, rough_faces(tiles)), core & lined)
    return lined, gaps < max(SAME_BACKGROUND, spread(gaps[core & lined]))


def _board_in(picture: Image.Image, wider: Grid, so_far: Grid) -> Grid | None:
    """The rectangle of `wider` that continues the grid found so far."""
    columns, rows = wider.x.place_of(so_far.x), wider.y.place_of(so_far.y)
    core = np.zeros((wider.y.cells, wider.x.cells), bool)
    core[_inner(rows), _inner(columns)] = True
    if not core.any():
        return None
    lined, alike = lined_and_alike(picture, wider, core)
    scores = lined + BACKGROUND_WEIGHT * alike
    # The first pass is lenient, since part of the grid so far may lie outside the board.
    for pass_mark in (PASS_MARK / 2, PASS_MARK):
        rows = _best_run(scores[:, columns].mean(axis=1) - pass_mark, rows)
        columns = _best_run(scores[rows].mean(axis=0) - pass_mark, columns)
    return Grid(wider.x.part(columns.start, columns.stop), wider.y.part(rows.start, rows.stop))


def _inner(cells: slice) -> slice:
    """Without the outermost cells, which may lie outside the board and yet match each other."""
    return slice(cells.start + 1, cells.stop - 1) if cells.stop - cells.start > FEWEST_CELLS else cells


def _best_run(gains: Floats, within: slice) -> slice:
    """The run of gains that most overlaps `within`. One weak row between good ones is bridged."""
    good = np.pad(gains > 0, 2)
    good[2:-2] |= good[:-4] & good[1:-3] & good[3:-1] & good[4:] & (gains > -PASS_MARK / 2)
    runs = [slice(first, stop) for first, stop in np.flatnonzero(np.diff(good[1:-1])).reshape(-1, 2).tolist()]
    nothing = slice(within.start, within.start + 1)
    return max(
        runs, key=lambda run: min(run.stop, within.stop) - max(run.start, within.start), default=nothing
    )
