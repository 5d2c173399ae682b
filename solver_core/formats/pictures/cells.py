"""Measures every cell of a grid: what is drawn on it, and its background."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from solver_core.formats.pictures.arrays import Floats, Integers, Mask
from solver_core.formats.pictures.backgrounds import COARSE, backgrounds_of, without_frame
from solver_core.formats.pictures.glyphs import GLYPH_COUNT, MIDDLE, TILE, Glyph, face_colours, glyph_chances
from solver_core.formats.pictures.grid import Grid
from solver_core.formats.pictures.lines import cell_lines
from solver_core.kernels.budget import Budget

WORK_PER_CELL = 120_000
TILES_AT_ONCE = 64
EVEN_FACE = 8
"""In levels of 255. A tile whose middle varies less than this is blank, without asking the network."""


class Cells(NamedTuple):
    """The first four arrays have the grid's shape. The others have a row for each cell, in reading order."""

    glyphs: Integers
    """The likeliest glyph of each cell, by row and column."""
    sureness: Floats
    """That glyph's chance, by row and column."""
    clue_chance: Floats
    """The chance of any number from 1 to 8, by row and column."""
    lines: Floats
    """How clearly lines part each cell from its neighbours, by row and column."""
    tiles: Integers
    """The pixels, scaled to half of `TILE` a side."""
    backgrounds: Floats
    """As `backgrounds_of` gives them, less their mean."""
    marks: Floats
    """The middle less the face. Each has a length of 1, unless it is empty."""
    contrast: Floats
    """By how many levels of 255 the middle departs from the face, at most."""
    relief: Floats
    """How much lighter the rim is above and to the left than opposite, as it is on a raised cell."""

    @property
    def clues(self) -> Mask:
        return (self.glyphs >= 1) & (self.glyphs <= 8)


def measure_cells(picture: Image.Image, grid: Grid, budget: Budget) -> Cells:
    shape = grid.y.cells, grid.x.cells
    budget.spend(WORK_PER_CELL * shape[0] * shape[1])
    lines = cell_lines(picture, grid)  # First, as on a huge board it needs as much memory as the tiles.
    tiles = grid.tiles(picture, TILE)
    batches = [_measure(tiles[at : at + TILES_AT_ONCE], budget) for at in range(0, len(tiles), TILES_AT_ONCE)]
    tiles = tiles[:, ::2, ::2].copy()
    chances, backgrounds, marks, contrast, relief = map(np.concatenate, zip(*batches, strict=True))
    del batches
    glyphs, sureness = chances.argmax(axis=1).reshape(shape), chances.max(axis=1).reshape(shape)
    return Cells(
        glyphs,
        sureness,
        chances[:, 1:9].sum(axis=1).reshape(shape),
        lines,
        tiles,
        without_frame(backgrounds - backgrounds.mean(axis=0), shape),
        marks,
        contrast,
        relief,
    )


def _measure(tiles: Integers, budget: Budget) -> tuple[Floats, ...]:
    """Returns the tiles' chances of each glyph, and their backgrounds, marks, contrast and relief."""
    budget.spend(0)  # Lets a cancel through.
    faces = face_colours(tiles)
    middles = tiles[:, MIDDLE, MIDDLE] - faces[:, None, None]
    chances = np.zeros((len(tiles), GLYPH_COUNT), np.float32)
    chances[:, Glyph.BLANK] = 1
    contrast = np.abs(middles).max(axis=(1, 2, 3))
    if (marked := contrast >= EVEN_FACE).any():
        chances[marked] = glyph_chances(tiles[marked])

    coarse = _shrunk(tiles.astype(np.float32), TILE // COARSE)
    marks = _shrunk(middles, 2).reshape(len(tiles), -1)
    marks /= np.linalg.norm(marks, axis=1, keepdims=True) + 1
    relief = (coarse[:, 0] + coarse[:, :, 0] - coarse[:, -1] - coarse[:, :, -1]).mean(axis=(1, 2)) / 2
    return chances, backgrounds_of(coarse, faces), marks, contrast, relief


def _shrunk(tiles: Floats, by: int) -> Floats:
    rows = np.sum([tiles[:, start::by] for start in range(by)], axis=0)
    sums: Floats = np.sum([rows[:, :, start::by] for start in range(by)], axis=0)
    return sums / by**2
