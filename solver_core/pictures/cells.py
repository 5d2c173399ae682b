"""Measures every cell of a grid: what is drawn on it, and how it looks apart from that."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from solver_core.kernels.budget import Budget
from solver_core.pictures.arrays import Floats, Integers, Mask
from solver_core.pictures.glyphs import GLYPH_COUNT, MIDDLE, TILE, Glyph, face_colours, glyph_chances
from solver_core.pictures.grid import Grid

WORK_PER_CELL = 120_000
TILES_AT_ONCE = 64
EVEN_FACE = 8
"""In levels of 255. A tile whose middle varies less than this is blank, without asking the network."""

COARSE = 8
"""Looks are compared at this many pixels a side, which forgives a grid that is slightly off."""

FACE_WEIGHT = 0.4
_RIM = np.pad(np.zeros((COARSE - 2,) * 2, bool), 1, constant_values=True)


class Cells(NamedTuple):
    """Each array but `glyphs` and `sureness` has one row for each cell, in reading order."""

    glyphs: Integers
    """The likeliest glyph of each cell, by row and column."""
    sureness: Floats
    """That glyph's chance, by row and column."""
    looks: Floats
    """The rim and the face. The distance between two is their typical difference, in levels of 255."""
    marks: Floats
    """The middle less the face. Each has a length of 1, unless it is empty."""
    relief: Floats
    """How much lighter the rim is above and to the left than opposite, as it is on a raised cell."""

    @property
    def clues(self) -> Mask:
        return (self.glyphs >= 1) & (self.glyphs <= 8)


def measure_cells(picture: Image.Image, grid: Grid, budget: Budget) -> Cells:
    shape = grid.y.cells, grid.x.cells
    budget.spend(WORK_PER_CELL * shape[0] * shape[1])
    tiles = grid.tiles(picture, TILE)
    batches = [_measure(tiles[at : at + TILES_AT_ONCE], budget) for at in range(0, len(tiles), TILES_AT_ONCE)]
    chances, looks, marks, relief = map(np.concatenate, zip(*batches, strict=True))
    glyphs, sureness = chances.argmax(axis=1).reshape(shape), chances.max(axis=1).reshape(shape)
    return Cells(glyphs, sureness, looks - looks.mean(axis=0), marks, relief)


def _measure(tiles: Integers, budget: Budget) -> tuple[Floats, Floats, Floats, Floats]:
    budget.spend(0)  # Lets a cancel through.
    faces = face_colours(tiles)
    middles = tiles[:, MIDDLE, MIDDLE] - faces[:, None, None]
    chances = np.zeros((len(tiles), GLYPH_COUNT), np.float32)
    chances[:, Glyph.BLANK] = 1
    if (marked := np.abs(middles).max(axis=(1, 2, 3)) >= EVEN_FACE).any():
        chances[marked] = glyph_chances(tiles[marked])

    coarse = _shrunk(tiles.astype(np.float32), TILE // COARSE)
    rims = coarse[:, _RIM].reshape(len(tiles), -1)
    looks = np.hstack([rims * ((1 - FACE_WEIGHT) / rims.shape[1]) ** 0.5, faces * (FACE_WEIGHT / 3) ** 0.5])
    marks = _shrunk(middles, 2).reshape(len(tiles), -1)
    marks /= np.linalg.norm(marks, axis=1, keepdims=True) + 1
    relief = (coarse[:, 0] + coarse[:, :, 0] - coarse[:, -1] - coarse[:, :, -1]).mean(axis=(1, 2)) / 2
    return chances, looks, marks, relief


def _shrunk(tiles: Floats, by: int) -> Floats:
    rows = np.sum([tiles[:, start::by] for start in range(by)], axis=0)
    sums: Floats = np.sum([rows[:, :, start::by] for start in range(by)], axis=0)
    return sums / by**2
