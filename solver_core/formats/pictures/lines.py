"""Measures how clearly the lines of a grid are drawn, cell by cell."""

import numpy as np
from PIL import Image

from solver_core.formats.pictures.arrays import CELLS_AT_ONCE, Floats
from solver_core.formats.pictures.edges import colour_steps
from solver_core.formats.pictures.grid import Axis, Grid

SLICES = 7
"""A cell's side is measured in this many slices. The first and last are left out, as corners may be round."""

LINE_REACH = 0.13
"""How far, in cells, an edge may lie from a grid line and still belong to it."""

TEXTURE_MARGIN, PEAK_MARGIN = 2.5, 1.5
"""A line must be so many times stronger than the median and the upper quartile of the edges beside it."""


def cell_lines(picture: Image.Image, grid: Grid) -> Floats:
    """How clearly each cell is lined, by row and column."""
    upright, level = upright_lines(picture, *grid), level_lines(picture, *grid).T
    # A cell outside the board shares one line with it, but lacks the two that cross that line.
    strengths: Floats = np.minimum(
        np.maximum(upright[:, :-1], upright[:, 1:]), np.maximum(level[:-1], level[1:])
    )
    return strengths


def upright_lines(picture: Image.Image, x: Axis, y: Axis) -> Floats:
    """For each row and each upright line, by how many levels of 255 the line stands out there."""
    left, right = max(int(x.start - x.pitch / 2), 0), min(int(x.end + x.pitch / 2), picture.width)
    box = left, max(y.start, 0), right, min(y.end, picture.height)
    slices = picture.resize((right - left, y.cells * SLICES), Image.Resampling.BOX, box)
    return _standing_out(slices, x.scaled(1, -left))


def level_lines(picture: Image.Image, x: Axis, y: Axis) -> Floats:
    """The same for each column and each level line."""
    top, bottom = max(int(y.start - y.pitch / 2), 0), min(int(y.end + y.pitch / 2), picture.height)
    box = max(x.start, 0), top, min(x.end, picture.width), bottom
    slices = picture.resize((x.cells * SLICES, bottom - top), Image.Resampling.BOX, box)
    return _standing_out(slices.transpose(Image.Transpose.TRANSPOSE), y.scaled(1, -top))


def _standing_out(slices: Image.Image, axis: Axis) -> Floats:
    width, height, at_once = *slices.size, SLICES * (CELLS_AT_ONCE // axis.cells + 1)
    parts = (slices.crop((0, top, width, min(top + at_once, height))) for top in range(0, height, at_once))
    steps = np.concatenate([*map(colour_steps, parts)]).reshape(-1, SLICES, width + 1)[:, 1:-1]
    # A line runs the whole way along a cell's side, which the edge of a letter does not.
    lasting = np.minimum(steps[:, 1:-1].mean(axis=1), np.minimum(steps[:, 0], steps[:, -1]))
    reach = max(round(LINE_REACH * axis.pitch), 1)
    places = np.rint(axis.lines).astype(int)[:, None]
    on_line = lasting.take(places + np.arange(-reach, reach + 1), axis=1, mode="clip").max(axis=2)
    beside = np.arange(reach + 1, max(round(axis.pitch / 2) + 1, reach + 2))
    off_line = lasting.take(places + np.concatenate([-beside, beside]), axis=1, mode="clip")
    off_line.sort(axis=2)
    usual, high = off_line[:, :, len(beside) - 1], off_line[:, :, 3 * len(beside) // 2 - 1]
    strengths: Floats = (on_line - np.maximum(TEXTURE_MARGIN * usual, PEAK_MARGIN * high)).clip(0)
    return strengths
