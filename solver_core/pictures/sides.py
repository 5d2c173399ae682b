"""Says on which sides a board may go on beyond the grid that was found."""

import numpy as np
from PIL import Image

from solver_core.board import PRESETS
from solver_core.pictures.arrays import Floats
from solver_core.pictures.grid import SIDES, Grid, Side
from solver_core.pictures.lines import level_lines, upright_lines

USUAL_SIZES = {preset[:2] for preset in PRESETS.values()} | {(8, 8), (10, 8), (18, 14), (24, 20)}
"""The presets, the beginner's board of early Windows, and Google's three."""

STRIP_START, STRIP_END = 0.13, 0.45
"""The strip beyond a side in which the board is looked for, in cells."""

NARROWEST_MARGIN = 0.22
"""In cells. A narrower margin may be a frame, or just as well the gap before the next cell."""

CONTINUING_SHARE = 0.25
FAINT_SHARE = 0.3
FAINTEST_LINE = 2
"""A line runs on if it keeps `FAINT_SHARE` of its strength, and at least this many levels of 255."""

NO_STEP = 3


def is_usual_size(grid: Grid) -> bool:
    return (grid.x.cells, grid.y.cells) in USUAL_SIZES or (grid.y.cells, grid.x.cells) in USUAL_SIZES


def cut_off_sides(picture: Image.Image, grid: Grid) -> list[Side]:
    """A side is cut off if the board runs on past it, or if the picture ends too soon to tell."""
    tight = [side for side in SIDES if grid.margin(side, picture.size) < NARROWEST_MARGIN]
    cut = [
        side
        for side in SIDES
        if side not in tight and (_lines_run_on(picture, grid, side) or _faces_run_on(picture, grid, side))
    ]
    # A crop that leaves just a board of a usual size was made along its frame.
    if is_usual_size(grid) and not cut:
        return []
    return [side for side in SIDES if side in cut + tight]


def _crossing_lines(picture: Image.Image, strip: Grid, side: Side, shift: float = 0) -> Floats:
    """The strength of each inner line that crosses a strip, or of what lies `shift` cells along from it."""
    x, y = strip
    if side in ("left", "right"):
        return level_lines(picture, x, y.part(1, y.cells - 1).scaled(1, shift * y.pitch))
    return upright_lines(picture, x.part(1, x.cells - 1).scaled(1, shift * x.pitch), y)


def _lines_run_on(picture: Image.Image, grid: Grid, side: Side) -> bool:
    strip = grid.strip(side, STRIP_START, min(grid.margin(side, picture.size), STRIP_END))
    inside = _crossing_lines(picture, grid.strip(side, -1, 0), side)
    enough = max(FAINT_SHARE * float(np.median(inside)), FAINTEST_LINE)
    # Text and photographs have edges everywhere, and so between the lines as well.
    by_chance = max(
        np.mean(_crossing_lines(picture, strip, side, shift) > enough) for shift in (-1 / 3, 1 / 3)
    )
    return bool(np.mean(_crossing_lines(picture, strip, side) > enough) - 2 * by_chance >= CONTINUING_SHARE)


def _faces_run_on(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """Whether most of the side has no edge at all, as where a skin without lines is cut."""
    strip = grid.strip(side, -NARROWEST_MARGIN, NARROWEST_MARGIN)
    tiles = strip.tiles(picture, 9, Image.Resampling.BOX)
    across = tiles[:, 4] if side in ("left", "right") else tiles[:, :, 4]
    return bool(np.mean(np.ptp(across, axis=1).max(axis=1) < NO_STEP) > 0.75)
