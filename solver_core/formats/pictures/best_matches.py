"""Gives each doubtful cell the value of the sure cell that it most resembles. It stays uncertain."""

import numpy as np

from solver_core.board import HIDDEN
from solver_core.formats.pictures.arrays import MOST_COMPARED, Integers, Mask, count_around
from solver_core.formats.pictures.cells import Cells
from solver_core.formats.pictures.doubts import SURE
from solver_core.formats.pictures.glyphs import Glyph

MOST_MATCHED = 30
CLEAR_DIFFERENCE = 40
"""In levels of 255. A larger difference counts no more, so that a pointer does not outweigh the rest."""

WORST_MATCH = 0.5
GLYPH_PENALTY = 0.03
"""Any glyph matches some of a stray mark by chance, so it must match better than a blank cell does."""


def with_best_matches(values: Integers, cells: Cells, doubtful: Mask) -> Integers:
    """Reads a cell that a pointer or a hint partly covers as the sure cell that it most resembles.

    A possible clue that the board shows nowhere else has nothing to resemble, and is left as it was read.
    """
    has_room = cells.glyphs <= count_around((values >= HIDDEN) | doubtful)
    is_new_clue = cells.clues & has_room & ~np.isin(cells.glyphs, cells.glyphs[~doubtful])
    references = np.flatnonzero(~doubtful)
    references = references[:: len(references) // (2 * MOST_COMPARED) + 1]
    matched = values.copy()
    for cell in np.flatnonzero(doubtful & ~is_new_clue & (cells.glyphs != Glyph.BLANK))[:MOST_MATCHED]:
        differences = np.abs(cells.tiles[references].astype(np.int16) - cells.tiles[cell])
        mismatches = np.minimum(differences, CLEAR_DIFFERENCE).mean(axis=(1, 2, 3)) / CLEAR_DIFFERENCE
        mismatches += GLYPH_PENALTY * (cells.glyphs.flat[references] != Glyph.BLANK)
        if mismatches.min(initial=1) < WORST_MATCH:
            matched.flat[cell] = values.flat[references[mismatches.argmin()]]
        elif cells.sureness.flat[cell] < SURE:
            matched.flat[cell] = HIDDEN
    return matched
