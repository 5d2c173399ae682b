"""Grows a grid from a place where edges repeat: fits its lines exactly, and follows them while they last."""

from itertools import pairwise

import numpy as np

from solver_core.board import MAX_SIDE
from solver_core.pictures.arrays import Floats
from solver_core.pictures.edges import BAND, Edges, long_edges, profile
from solver_core.pictures.grid import Axis, Grid
from solver_core.pictures.repeats import Repeat

HARMONICS = np.arange(1, 5)
PITCHES_TRIED = 25
LINE_REACH = 0.13
"""How far, in cells, an edge may lie from a grid line and still belong to it."""

SIDE_PARTS = np.array([0.14, 0.34, 0.66, 0.86])
"""Where the side of a cell is cut into parts, leaving out the corners, which may be round."""

OVERHANG = 0.2
"""How much of a cell may lie outside the picture."""

MOST_ROUNDS = 10
FEWEST_CELLS = 3
LINED_SHARE = 0.5
"""A row belongs to the board if this share of its cells have lines."""

FAINT_SHARE = 0.35
CLEAR_LINE = 0.3


def grow_grid(edges: Edges, repeat: Repeat) -> Grid | None:
    """Returns None if the lines do not make a grid."""
    width, height = edges.upright.shape[1] - 1, edges.level.shape[1] - 1
    bands = 2 ** max(int(np.log2(0.6 * min(repeat.x_pitch, repeat.y_pitch) / BAND)), 1)
    long = Edges(long_edges(edges.upright, bands), long_edges(edges.level, bands))
    x, y = _around(repeat.x, repeat.side, repeat.x_pitch), _around(repeat.y, repeat.side, repeat.y_pitch)
    grid = refit(long, Grid(x, y))
    for _ in range(MOST_ROUNDS):
        wider = Grid(_widened(grid.x, width), _widened(grid.y, height))
        if min(wider.x.cells, wider.y.cells) < FEWEST_CELLS:
            return None
        found = _lined_part(edges, wider, grid)
        if not (FEWEST_CELLS <= found.x.cells <= MAX_SIDE and FEWEST_CELLS <= found.y.cells <= MAX_SIDE):
            return None
        settled = np.allclose(found, grid, atol=0.5)
        grid = refit(long, found)
        if settled:
            break
    return grid


def _around(middle: float, length: int, pitch: float) -> Axis:
    cells = round(length / pitch)
    return Axis(middle - cells * pitch / 2, pitch, cells)


def refit(edges: Edges, grid: Grid) -> Grid:
    x, y = grid
    return Grid(
        _fitted(profile(edges.upright, y.start, y.end), x), _fitted(profile(edges.level, x.start, x.end), y)
    )


def _fitted(strengths: Floats, axis: Axis) -> Axis:
    """Moves an axis to the pitch that best fits the edges within it, and its lines to the edges' middle."""
    # The outer lines are left out: a frame lies beside them, and would pull them outward.
    places = np.arange(
        max(round(axis.start + axis.pitch / 2), 0), min(round(axis.end - axis.pitch / 2), len(strengths))
    )
    if len(places) < 1.5 * axis.pitch:
        return axis
    weights = strengths[places] ** 2
    weights = weights - weights.mean()
    middle = (axis.start + axis.end) / 2
    pitch, slack = axis.pitch, max(0.3 * axis.pitch / axis.cells, 3 / axis.cells)
    for reach in (slack, 2 * slack / PITCHES_TRIED):
        pitches = pitch + np.linspace(-reach, reach, PITCHES_TRIED)
        angles = (2 * np.pi * (places - middle) * HARMONICS[:, None, None] / pitches[:, None]).astype(
            np.float32
        )
        waves = np.cos(angles) @ weights + 1j * (np.sin(angles) @ weights)
        best = int((np.abs(waves) ** 2).sum(axis=0).argmax())
        pitch = float(pitches[best])
    line = middle + pitch * float(np.angle(waves[0, best])) / (2 * np.pi)
    start = middle - pitch * axis.cells / 2
    return Axis(line + pitch * round((start - line) / pitch), pitch, axis.cells)


def room_around(axis: Axis, length: int) -> tuple[int, int]:
    """How many more whole cells the picture has room for, before the axis and after it."""
    before, after = axis.start / axis.pitch, (length - axis.end) / axis.pitch
    return int(np.floor(before + OVERHANG)), int(np.floor(after + OVERHANG))


def _widened(axis: Axis, length: int) -> Axis:
    before, after = room_around(axis, length)
    more = max(axis.cells, FEWEST_CELLS)
    return axis.part(-min(before, more), axis.cells + min(after, more))


def line_strengths(edges: Floats, along: Axis, across: Axis) -> Floats:
    """For each row of `across` and each line of `along`, how far the line stands out from the cells by it."""
    # A line runs the whole way along a cell's side, which the edge of a letter does not.
    cuts = across.lines[:-1, None] + SIDE_PARTS * across.pitch
    parts = [[profile(edges, start, end) for start, end in pairwise(row)] for row in cuts.tolist()]
    rows = np.min(parts, axis=1)
    reach = max(round(LINE_REACH * along.pitch), 1)
    places = np.rint(along.lines).astype(int)[:, None]
    last = rows.shape[1] - 1
    on_line = rows[:, (places + np.arange(-reach, reach + 1)).clip(0, last)].max(axis=2)
    beside = np.arange(reach + 1, max(round(along.pitch / 2), reach + 2))
    off_line = rows[:, (places + np.concatenate([-beside, beside])).clip(0, last)]
    quiet = np.sort(off_line, axis=2)[:, :, len(beside) // 2]
    strengths: Floats = (on_line - quiet).clip(0)
    return strengths


def _lined_part(edges: Edges, wider: Grid, core: Grid) -> Grid:
    """The rectangle of `wider`, around the core, whose cells have lines between them."""
    upright = line_strengths(edges.upright, wider.x, wider.y)
    level = line_strengths(edges.level, wider.y, wider.x).T
    # A cell outside the board shares one line with it, but lacks the two that cross that line.
    lined = np.minimum(np.maximum(upright[:, :-1], upright[:, 1:]), np.maximum(level[:-1], level[1:]))
    columns, rows = _place_in(wider.x, core.x), _place_in(wider.y, core.y)
    if not lined[rows, columns].size:
        return Grid(wider.x.part(0, 0), wider.y.part(0, 0))
    enough = min(max(FAINT_SHARE * float(np.median(lined[rows, columns])), 0.05), CLEAR_LINE)
    gains = (lined > enough) - LINED_SHARE
    for _ in range(2):
        rows = _best_run(gains[:, columns].mean(axis=1), rows)
        columns = _best_run(gains[rows].mean(axis=0), columns)
    return Grid(wider.x.part(columns.start, columns.stop), wider.y.part(rows.start, rows.stop))


def _place_in(whole: Axis, part: Axis) -> slice:
    first = round((part.start - whole.start) / whole.pitch)
    return slice(max(first, 0), max(min(first + part.cells, whole.cells), 0))


def _best_run(gains: Floats, within: slice) -> slice:
    """The unbroken run of gains that has the most in common with `within`."""
    bounds = np.flatnonzero(np.diff(np.concatenate([[False], gains > 0, [False]]))).reshape(-1, 2)
    runs = [slice(int(first), int(stop)) for first, stop in bounds]
    nothing = slice(within.start, within.start + 1)
    return max(
        runs, key=lambda run: min(run.stop, within.stop) - max(run.start, within.start), default=nothing
    )
