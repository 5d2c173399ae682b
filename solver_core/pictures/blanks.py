"""Tells hidden cells from zeros, which are both blank, and which every skin colours in its own way.

A zero never touches a hidden cell, so a region of blank cells is all of one kind. The clues prove some
regions hidden, as they need room for their mines. The rest are judged by whether they look like those, or
like the cells that hold the clues.
"""

from typing import NamedTuple

import numpy as np

from solver_core.pictures.arrays import Floats, Integers, Mask, around, count_around, nearest
from solver_core.pictures.cells import Cells
from solver_core.pictures.glyphs import Glyph
from solver_core.pictures.looks import FACE

SAME_LOOK = 5.0
"""In levels of 255. Looks that are closer than this are alike even in a picture with no noise."""

NOISE_MARGIN = 2.5
CLEARLY_NEARER = 0.65
PROOF_SHARE = 0.12
"""A region is hidden if this share of its border needs it to be. Less may come of one misread clue."""

LONG_BORDER = 12
FEWEST_ALIKE = 3


class Blanks(NamedTuple):
    zeros: Mask
    hidden: Mask
    doubtful: Mask
    tolerance: float
    """How far apart the looks of two cells of one kind may be, in this picture."""


def sort_blanks(cells: Cells, trusted_clues: Mask) -> Blanks:
    blank = cells.glyphs == Glyph.BLANK
    regions, tolerance = _regions(cells.looks, blank)
    needs, border = _needs_and_borders(cells, trusted_clues, regions)
    proved = blank & (needs > PROOF_SHARE * border)
    to_clues = nearest(cells.looks, cells.clues)
    if not cells.clues.any():
        return Blanks(np.zeros_like(blank), blank, np.zeros_like(blank), tolerance)
    if not proved.any():
        proved = _least_like_clues(cells, regions, to_clues)

    covered = proved | np.isin(cells.glyphs, (Glyph.FLAG, Glyph.NOTE))
    to_hidden = _region_medians(nearest(cells.looks, covered), regions)
    to_opened = _region_medians(to_clues, regions)
    zeros = blank & ~proved & (to_opened < CLEARLY_NEARER * to_hidden)
    hidden = proved | (blank & (to_hidden < np.minimum(CLEARLY_NEARER * to_opened, 2 * tolerance)))

    touches_hidden = _region_medians(count_around(hidden | covered).astype(float), regions) > 0
    # Where the two looks are much alike, it tells that a long border of clues has no use for a region.
    zeros |= (
        blank & ~hidden & ~touches_hidden & (needs == 0) & (border >= LONG_BORDER) & (to_opened < to_hidden)
    )
    # Some skins tint a clue's cell, so that zeros have a look of their own. Clues alone surround them.
    apart = blank & ~hidden & ~touches_hidden & (to_hidden > 2 * tolerance) & np.isfinite(to_hidden)
    if not zeros.any() and apart.sum() >= FEWEST_ALIKE:
        zeros = apart & (nearest(cells.looks, apart) < tolerance)

    to_opened, to_hidden = nearest(cells.looks, zeros | cells.clues), nearest(cells.looks, hidden | covered)
    left_over = blank & ~zeros & ~hidden
    zeros |= left_over & (to_opened < to_hidden) & ~touches_hidden
    hidden = blank & ~zeros
    own, other = np.where(zeros, to_opened, to_hidden), np.where(zeros, to_hidden, to_opened)
    # A rim may show a piece of the frame, so a known face will do.
    known_face = nearest(cells.looks[:, FACE], blank & ~left_over) < SAME_LOOK
    unclear = left_over & ((own > CLEARLY_NEARER * other) | ((own > 2 * tolerance) & ~known_face))
    # The only hidden cell has no other to be like.
    misfit = np.isfinite(own) & (other < np.where(proved, CLEARLY_NEARER, 1) * own)
    touching = zeros & (count_around(hidden) > 0) & (own > CLEARLY_NEARER * other)
    return Blanks(zeros, hidden, blank & (unclear | misfit | touching), tolerance)


def _regions(looks: Floats, blank: Mask) -> tuple[Integers, float]:
    """Numbers the regions of touching blank cells that look alike, with -1 elsewhere. Gives the tolerance."""
    numbers = np.where(blank, np.arange(blank.size).reshape(blank.shape), -1)
    earlier = around(numbers, -1)[:4]
    touch = blank & (earlier >= 0)
    one, other = np.broadcast_to(numbers, earlier.shape)[touch], earlier[touch]
    gaps = np.linalg.norm(looks[one] - looks[other], axis=1)
    tolerance = max(SAME_LOOK, NOISE_MARGIN * float(np.quantile(gaps, 0.7)) if len(gaps) else 0)
    one, other = one[gaps < tolerance], other[gaps < tolerance]
    roots = np.arange(blank.size)
    while (roots[one] != roots[other]).any():
        np.minimum.at(roots, np.maximum(roots[one], roots[other]), np.minimum(roots[one], roots[other]))
        while (roots != roots[roots]).any():
            roots = roots[roots]
    return np.where(blank, roots.reshape(blank.shape), -1), tolerance


def _needs_and_borders(cells: Cells, trusted_clues: Mask, regions: Integers) -> tuple[Integers, Integers]:
    """For each cell's region: how many of its contacts with other cells need it to be hidden, and of how many.

    A flag or a mine needs that, and so does a clue that would otherwise have no room for its mines.
    """
    near = around(regions, -1)
    touches = near >= 0
    in_same_region = (near[:, None] == near[None]).sum(axis=1)
    needed = trusted_clues & (cells.glyphs > count_around(~cells.clues) - in_same_region)
    votes = np.bincount(
        near[touches & (needed | np.isin(cells.glyphs, (Glyph.FLAG, Glyph.MINE)))], minlength=regions.size
    )
    border = np.bincount(near[touches & (regions < 0)], minlength=regions.size)
    return votes[regions], border[regions]


def _least_like_clues(cells: Cells, regions: Integers, to_clues: Floats) -> Mask:
    """The blank cells most likely to be hidden, if a clue lacks mines and yet needs no region by itself."""
    blank = regions >= 0
    lacking = cells.clues & (cells.glyphs > count_around(~cells.clues & ~blank))
    beside = blank & (count_around(lacking) > 0)
    if not beside.any():
        return beside
    furthest: Mask = regions == regions[beside][to_clues[beside].argmax()]
    return furthest


def _region_medians(values: Floats, regions: Integers) -> Floats:
    """Gives every cell the median value of its region."""
    order = np.lexsort((values.ravel(), regions.ravel()))
    in_order = regions.ravel()[order]
    middles = (np.searchsorted(in_order, regions) + np.searchsorted(in_order, regions, "right")) // 2
    medians: Floats = values.ravel()[order][middles]
    return medians
