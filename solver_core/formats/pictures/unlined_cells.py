"""Extends a grid past the end of its lines, as some skins draw none between cells of one kind."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from solver_core.board import MAX_SIDE, Side
from solver_core.formats.pictures.arrays import MOST_COMPARED, Floats, Integers, Mask
from solver_core.formats.pictures.glyphs import MIDDLE, TILE, face_colours
from solver_core.formats.pictures.grid import OVERHANG, Grid, flanks_of
from solver_core.formats.pictures.lines import cell_lines
from solver_core.kernels.budget import Budget

PLAIN_SHARE = 0.08
"""A grid is extended if this share of its cells have rims that hardly differ from their faces."""

SAME_COLOUR = 3
CHEQUER = 15
GLYPH_CONTRAST = 40
"""In levels of 255: what counts as no difference, what a chequer may have, and what a glyph has."""

CORNERS = slice(4, None, TILE - 9)
RIM = [0, 1, -2, -1]
MATCHING_SHARE = 0.8
ENDING_SHARE = 0.25
ROUNDS = 3
EDGE_REACH = 0.3
"""How far on either side of its last line, in cells, a board's colour is compared with the page's."""

WORK_PER_CELL = 50_000


class _Palette(NamedTuple):
    faces: Floats
    opened: Floats
    """The usual face of a cell that shows something."""


def add_unlined_cells(picture: Image.Image, grid: Grid, budget: Budget) -> Grid:
    """Adds the rows and columns whose cells have the colours of the board's own."""
    budget.spend(WORK_PER_CELL * grid.x.cells * grid.y.cells)
    tiles = grid.tiles(picture, TILE, Image.Resampling.NEAREST)
    marked = np.ptp(tiles[:, MIDDLE, MIDDLE, 1], axis=(1, 2)) > GLYPH_CONTRAST
    faces = face_colours(tiles)
    # A bevel or noise gives a cell a false face, which a frame might match.
    is_even = _same(tiles[:, CORNERS, CORNERS], faces[:, None, None]).all(axis=(1, 2))
    rims = np.concatenate([tiles[:, :, RIM], tiles[:, RIM].swapaxes(1, 2)], axis=2)[:, MIDDLE].mean(axis=1)
    is_plain = np.abs(rims - faces[:, None]).max(axis=(1, 2)) < CHEQUER
    if is_plain.mean() < PLAIN_SHARE or not marked.any() or not is_even.any():
        return grid
    palette = _Palette(np.unique(faces[is_even], axis=0)[:MOST_COMPARED], np.median(faces[marked], axis=0))
    for _ in range(ROUNDS):
        before = grid
        for side in Side:
            grid = _followed(picture, grid, side, palette, budget)
        if grid == before:
            break
    return grid


def _same(one: Floats | Integers, other: Floats) -> Mask:
    same: Mask = np.abs(one - other).max(axis=-1) <= SAME_COLOUR
    return same


def _followed(picture: Image.Image, grid: Grid, side: Side, palette: _Palette, budget: Budget) -> Grid:
    """Grows a side while the colours match, and keeps as much as ends in an edge or at the picture's own."""
    grown = grid
    while grown.across(side).cells < MAX_SIDE:
        if grown.margin(side, picture.size) < 1 - OVERHANG:
            return grown
        line = grown.strip(side, 0, 1)
        budget.spend(WORK_PER_CELL * line.x.cells * line.y.cells)
        faces = face_colours(line.tiles(picture, TILE, Image.Resampling.NEAREST))
        if _same(faces[:, None], palette.faces).any(axis=1).mean() < MATCHING_SHARE:
            break
        seems_opened = np.abs(np.median(faces, axis=0) - palette.opened).max() < CHEQUER
        if seems_opened and _is_page(picture, line, side, faces):
            break
        grown = grown.grown(side, 1)
        if _ends_here(picture, grown, side):
            grid = grown
    return grid


def _colours(picture: Image.Image, grid: Grid, side: Side, beyond: float) -> Floats:
    """The colour at this many cells beyond a side, at the middle of each of its cells."""
    strip = grid.strip(side, beyond - EDGE_REACH / 6, beyond + EDGE_REACH / 6)
    return strip.tiles(picture, 3, Image.Resampling.BOX)[:, 1, 1].astype(np.float32)


def _is_page(picture: Image.Image, line: Grid, side: Side, faces: Floats) -> bool:
    """Whether a line of cells with these faces is just an even page, which goes on beside it."""
    colour = np.median(faces, axis=0)
    if _same(faces, colour).mean() < MATCHING_SHARE:
        return False
    ends = flanks_of(side)
    goes_on = any(_same(_colours(picture, line, end, EDGE_REACH), colour).all() for end in ends)
    return goes_on and not np.median(cell_lines(picture, line)) > SAME_COLOUR / 2


def _ends_here(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """Whether some of the outermost cells reach their full size, and then give way to another colour."""
    near, far, beyond = (
        _colours(picture, grid, side, at) for at in (EDGE_REACH - 1, -EDGE_REACH, EDGE_REACH)
    )
    return bool(np.mean(_same(near, far) & ~_same(far, beyond)) > ENDING_SHARE)
