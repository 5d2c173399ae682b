"""Settles what the network is unsure of throughout a board, as it may be with a strange font or texture."""

import numpy as np

from solver_core.board import HIDDEN, Side
from solver_core.errors import TooHard
from solver_core.formats.pictures.arrays import Integers, Mask, nearest
from solver_core.formats.pictures.cells import Cells
from solver_core.formats.pictures.doubts import LIKELY, TWIN, WORK_PER_CONFLICT, as_position
from solver_core.formats.pictures.glyphs import Glyph
from solver_core.kernels.budget import Budget
from solver_core.solving.solver import fits

FEWEST_TWINS = 3
TEXTURE_CONTRAST = 0.45
"""A texture is fainter than the clues, by at least this factor."""


def _with_twins(cells: Cells, chosen: Mask, among: Mask) -> Mask:
    twins = chosen & (nearest(cells.marks, among) < TWIN) if chosen.any() else chosen
    return twins if (twins | among).sum() >= FEWEST_TWINS else np.zeros_like(twins)


def without_textures(cells: Cells) -> Cells:
    """Takes a faint mark that means nothing, and that is on many cells, for the texture of a blank cell."""
    if not cells.clues.any():
        return cells
    contrast = cells.contrast.reshape(cells.glyphs.shape)
    is_faint = contrast < TEXTURE_CONTRAST * np.median(contrast[cells.clues])
    strange = is_faint & np.isin(cells.glyphs, (Glyph.NOTE, Glyph.OTHER))
    textured = _with_twins(cells, strange, strange | (cells.glyphs == Glyph.BLANK))
    return cells._replace(glyphs=np.where(textured, Glyph.BLANK, cells.glyphs))


def repeated_clues(cells: Cells, doubtful: Mask) -> list[Mask]:
    """The groups of doubtful cells that all show one mark, which is likely to be a certain clue."""
    candidates = doubtful & cells.clues & (cells.sureness >= LIKELY)
    groups = [candidates & (cells.glyphs == clue) for clue in np.unique(cells.glyphs[candidates])]
    return [twins for group in groups if (twins := _with_twins(cells, group, group)).any()]


def only_one_clue_fits(
    values: Integers, group: Mask, ignored: Mask, sides: tuple[Side, ...], budget: Budget
) -> bool:
    """Whether the group's cells fit the rest of the board as they were read, and as no other number."""
    known, allowance = np.where(ignored, HIDDEN, values), Budget(WORK_PER_CONFLICT)
    try:
        fitting = [
            clue
            for clue in range(9)
            if fits(as_position(np.where(group, clue, known), sides), False, allowance)
        ]
    except TooHard:
        fitting = []
    budget.spend(allowance.spent)
    return np.array_equal(fitting, np.unique(values[group]))
