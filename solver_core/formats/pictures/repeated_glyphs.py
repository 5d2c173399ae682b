"""Decides a mark that the network is unsure of but that many cells repeat, as with an odd font or texture."""

import numpy as np

from solver_core.board import HIDDEN, Side
from solver_core.errors import TooHard
from solver_core.formats.pictures.arrays import Integers, Mask, nearest
from solver_core.formats.pictures.cells import Cells
from solver_core.formats.pictures.doubts import LIKELY, SAME_MARK, WORK_PER_CONFLICT, as_position
from solver_core.formats.pictures.glyphs import Glyph
from solver_core.kernels.budget import Budget
from solver_core.solving.solver import fits

FEWEST_COPIES = 3
TEXTURE_CONTRAST = 0.45
"""A texture is fainter than the clues, by at least this factor."""


def _repeated(cells: Cells, chosen: Mask, among: Mask) -> Mask:
    copies = chosen & (nearest(cells.marks, among) < SAME_MARK) if chosen.any() else chosen
    return copies if (copies | among).sum() >= FEWEST_COPIES else np.zeros_like(copies)


def without_textures(cells: Cells) -> Cells:
    """Takes a faint mark that means nothing, and that is on many cells, for the texture of a blank cell."""
    if not cells.clues.any():
        return cells
    contrast = cells.contrast.reshape(cells.glyphs.shape)
    is_faint = contrast < TEXTURE_CONTRAST * np.median(contrast[cells.clues])
    strange = is_faint & np.isin(cells.glyphs, (Glyph.NOTE, Glyph.OTHER))
    textured = _repeated(cells, strange, strange | (cells.glyphs == Glyph.BLANK))
    return cells._replace(glyphs=np.where(textured, Glyph.BLANK, cells.glyphs))


def repeated_clues(cells: Cells, doubtful: Mask) -> list[Mask]:
    """The groups of doubtful cells that all show one mark, which is likely to be one and the same clue."""
    candidates = doubtful & cells.clues & (cells.sureness >= LIKELY)
    groups = [candidates & (cells.glyphs == clue) for clue in np.unique(cells.glyphs[candidates])]
    return [copies for group in groups if (copies := _repeated(cells, group, group)).any()]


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
