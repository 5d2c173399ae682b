"""A cell's background, which is its rim and its face without its glyph, as a vector to compare."""

import numpy as np

from solver_core.formats.pictures.arrays import MOST_COMPARED, Floats, Integers

COARSE = 8
"""Backgrounds are compared at this many pixels a side, which tolerates a grid that is slightly off."""

FACE = slice(-3, None)
"""The part of a background that is the face's colour."""

FACE_WEIGHT = 0.4
_RIM = np.pad(np.zeros((COARSE - 2,) * 2, bool), 1, constant_values=True)
_RIM[:, 2:-2] = False  # A tall digit reaches into the middle of the top and the bottom.


def backgrounds_of(coarse_tiles: Floats | Integers, faces: Floats) -> Floats:
    """A vector for each tile. The distance between two is their typical difference, in levels of 255."""
    rims = coarse_tiles[:, _RIM].reshape(len(faces), -1).astype(np.float32)
    return np.hstack([rims * ((1 - FACE_WEIGHT) / rims.shape[1]) ** 0.5, faces * (FACE_WEIGHT / 3) ** 0.5])


def rough_faces(coarse_tiles: Integers) -> Floats:
    """Each tile's face colour, from the four pixels just inside the corners of its rim."""
    corners = coarse_tiles[:, 1 :: COARSE - 3, 1 :: COARSE - 3]
    faces: Floats = corners.mean(axis=(1, 2), dtype=np.float32)
    return faces


def without_frame(backgrounds: Floats, shape: tuple[int, int]) -> Floats:
    """Corrects the backgrounds of the outer cells, whose outward rims may show the board's frame.

    Each takes that part from the inner cell that is most like it otherwise.
    """
    inner = np.zeros(shape, bool)
    inner[1:-1, 1:-1] = True
    outward = np.zeros((*shape, COARSE, COARSE), bool)
    outward[0, :, 0] = outward[-1, :, -1] = outward[:, 0, :, 0] = outward[:, -1, :, -1] = True
    suspect = np.pad(outward[~inner][:, _RIM].repeat(3, axis=1), ((0, 0), (0, 3)))
    outer, inner_ones = backgrounds[~inner.ravel()], backgrounds[inner.ravel()]
    inner_ones = inner_ones[:: len(inner_ones) // MOST_COMPARED + 1]
    gaps = ~suspect @ (inner_ones**2).T - 2 * (outer * ~suspect) @ inner_ones.T
    mended = backgrounds.copy()
    mended[~inner.ravel()] = np.where(suspect, inner_ones[gaps.argmin(axis=1)], outer)
    return mended
