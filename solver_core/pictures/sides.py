"""Says on which sides a board may go on beyond the grid that was found."""

import numpy as np
from PIL import Image

from solver_core.board import PRESETS
from solver_core.pictures.edges import BAND, find_edges
from solver_core.pictures.grid import Axis, Grid
from solver_core.pictures.lattice import CLEAR_LINE, line_strengths

USUAL_SIZES = {(preset.width, preset.height) for preset in PRESETS.values()} | {
    (8, 8),
    (10, 8),
    (18, 14),
    (24, 20),
}
"""The presets, the beginner's board of early Windows, and Google's three."""

STRIP_START, STRIP_END = 0.13, 0.45
"""The strip beyond a side in which the board's lines are looked for, in cells."""

NARROWEST_MARGIN = 0.22
"""In cells. A narrower margin may be a frame, or just as well the gap before the next cell."""

CONTINUING_SHARE = 0.3


def is_usual_size(grid: Grid) -> bool:
    return (grid.x.cells, grid.y.cells) in USUAL_SIZES or (grid.y.cells, grid.x.cells) in USUAL_SIZES


def cut_off_sides(picture: Image.Image, grid: Grid) -> list[str]:
    """A side is cut off if the board's lines run on past it, or if the picture ends too soon to tell."""
    x, y = grid
    margins = {
        "left": x.start / x.pitch,
        "top": y.start / y.pitch,
        "right": (picture.width - x.end) / x.pitch,
        "bottom": (picture.height - y.end) / y.pitch,
    }
    tight = [side for side, margin in margins.items() if margin < NARROWEST_MARGIN]
    cut = [
        side for side in margins if side not in tight and _lines_run_on(picture, grid, side, margins[side])
    ]
    # A crop that leaves just a board of a usual size was made along its frame.
    if is_usual_size(grid) and not cut:
        return []
    return [side for side in margins if side in cut + tight]


def _lines_run_on(picture: Image.Image, grid: Grid, side: str, margin: float) -> bool:
    upright = side in ("left", "right")
    across, along = grid if upright else grid[::-1]
    depths = STRIP_START * across.pitch, min(margin, STRIP_END) * across.pitch
    near, far = sorted(
        across.start - depth if side in ("left", "top") else across.end + depth for depth in depths
    )
    near, far = int(near + 0.5), max(int(far + 0.5), int(near + 0.5) + 1)
    if upright:
        strip = picture.crop((near, 0, far, picture.height)).transpose(Image.Transpose.TRANSPOSE)
    else:
        strip = picture.crop((0, near, picture.width, far))
    edges = find_edges(strip.resize((strip.width, BAND), Image.Resampling.BOX)).upright
    on_lines = line_strengths(edges, along, Axis(0, BAND, 1))[0, 1:-1] > CLEAR_LINE
    # Text and photographs have edges everywhere, and so between the lines as well.
    between = line_strengths(edges, along.scaled(1, along.pitch / 2), Axis(0, BAND, 1))[0, :-1] > CLEAR_LINE
    return bool(np.mean(on_lines) - np.mean(between) / 2 >= CONTINUING_SHARE + np.mean(between) / 2)
