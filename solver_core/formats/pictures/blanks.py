"""Tells hidden cells from zeros, which are both blank, and which every skin colours in its own way.

A zero never touches a hidden cell, so a region of blank cells is all of one kind. The clues prove some
regions hidden, as they need room for their mines. The rest are judged by whether they look like those, or
like the cells that hold the clues.
"""

from typing import NamedTuple

import numpy as np

from solver_core.formats.pictures.arrays import Floats, Integers, Mask, around, count_around, nearest, spread
from solver_core.formats.pictures.backgrounds import FACE
from solver_core.formats.pictures.cells import Cells
from solver_core.formats.pictures.glyphs import Glyph

SAME_BACKGROUND = 5.0
"""In levels of 255. Backgrounds that are closer than this are alike even in a picture with no noise."""

CLEARLY_NEARER = 0.65
PROOF_SHARE = 0.12
"""A region is hidden if this share of its border needs it to be. Less may come of one misread clue."""

LONG_BORDER = 12
FEWEST_ALIKE = 3
FEW_TOUCHING = 8
MOST_HIDDEN = 0.75
DOUBTFUL_SHARE = 0.25
"""A region is all of one kind, so it is all in doubt if this share of it is."""


class Blanks(NamedTuple):
    zeros: Mask
    hidden: Mask
    doubtful: Mask
    tolerance: float
    """How far apart the backgrounds of two cells of one kind may be, in this picture."""


def sort_blanks(cells: Cells, trusted: Mask) -> Blanks:
    """Only the `trusted` cells serve as evidence."""
    blank = cells.glyphs == Glyph.BLANK
    regions, tolerance = _regions(cells.backgrounds, blank)
    if not cells.clues.any():
        return Blanks(np.zeros_like(blank), blank, np.zeros_like(blank), tolerance)
    to_clues = nearest(cells.backgrounds, cells.clues)
    # A flag on a clue's face is likely to be a misread clue.
    trusted = trusted & (cells.clues | (to_clues > SAME_BACKGROUND) | (cells.glyphs == Glyph.MINE))
    marks = trusted & np.isin(cells.glyphs, (Glyph.FLAG, Glyph.NOTE))

    # First by logic.
    needs, border = _needs_and_borders(cells, trusted, regions, ~cells.clues)
    proved = blank & (needs > PROOF_SHARE * border)
    if not proved.any():
        proved = _least_like_clues(cells, regions, to_clues)
    enclosed = blank & ~proved & ~_regions_with(count_around(proved | marks) > 0, regions)
    unneeded = enclosed & (needs == 0) & (border >= LONG_BORDER)

    # Then by background, a region at a time.
    to_hidden = _region_medians(
        nearest(cells.backgrounds, _typical(cells, proved | marks, tolerance)), regions
    )
    to_opened = _region_medians(to_clues, regions)
    zeros = blank & ~proved & (to_opened < np.where(unneeded, 1, CLEARLY_NEARER) * to_hidden)
    hidden = proved | (blank & ~zeros & (to_hidden < np.minimum(CLEARLY_NEARER * to_opened, 2 * tolerance)))
    # Some skins tint a clue's cell, so that zeros have a background of their own.
    apart = enclosed & (to_hidden > 2 * tolerance) & np.isfinite(to_hidden)
    if not zeros.any() and apart.sum() >= FEWEST_ALIKE:
        zeros = apart & (nearest(cells.backgrounds, apart) < tolerance)

    # Last, the rest go with the cells that they are most like.
    to_opened, to_hidden = (
        nearest(cells.backgrounds, zeros | cells.clues),
        nearest(cells.backgrounds, _typical(cells, hidden | marks, tolerance)),
    )
    left_over = blank & ~zeros & ~hidden
    zeros |= left_over & (to_opened < to_hidden) & (count_around(hidden | marks) == 0)
    blanks = Blanks(zeros, blank & ~zeros, left_over, tolerance)
    # With the zeros known, the clues have less room, and so prove more.
    needs, _ = _needs_and_borders(cells, trusted, regions, ~cells.clues & ~zeros)
    by_logic = np.where(zeros, unneeded, needs > PROOF_SHARE * border)
    useless = blanks.hidden & unneeded & (needs == 0)
    doubtful = useless | _doubtful(cells, blanks, by_logic, to_opened, to_hidden)
    if blanks.hidden.any():
        # Zeros that were taken for hidden match each other, but are far more like clues than the rest are.
        usual = float(np.quantile(to_clues[blanks.hidden], MOST_HIDDEN))
        doubtful |= blanks.hidden & (to_clues < min(2 * SAME_BACKGROUND, CLEARLY_NEARER**2 * usual))
    sizes, doubts = (np.bincount(regions[part], minlength=regions.size) for part in (blank, doubtful))
    return blanks._replace(
        doubtful=doubtful | (blank & ~by_logic & (doubts > DOUBTFUL_SHARE * sizes)[regions])
    )


def _doubtful(cells: Cells, blanks: Blanks, by_logic: Mask, to_opened: Floats, to_hidden: Floats) -> Mask:
    """Clears those of `blanks.doubtful` whose kind is clear, and adds cells that look out of place."""
    zeros, hidden, left_over, tolerance = blanks
    own, other = np.where(zeros, to_opened, to_hidden), np.where(zeros, to_hidden, to_opened)
    is_close_call = own > CLEARLY_NEARER * other
    # A rim may show a piece of something else, so a known face will do.
    has_known_face = nearest(cells.backgrounds[:, FACE], (zeros | hidden) & ~left_over) < SAME_BACKGROUND
    doubtful = left_over & (is_close_call | ((own > 2 * tolerance) & ~has_known_face))
    # The only hidden cell has no other to be like.
    doubtful |= np.isfinite(own) & (other < np.where(by_logic, CLEARLY_NEARER, 1) * own)
    # No game leaves a zero beside a hidden cell, though a position made in an editor may do so throughout.
    touching = zeros & (count_around(hidden) > 0)
    doubtful |= touching & (is_close_call | (touching.sum() <= FEW_TOUCHING))
    if zeros.any() and np.median(to_hidden[zeros]) < max(SAME_BACKGROUND, tolerance / 2):
        doubtful |= ~by_logic
    return doubtful & (zeros | hidden)


def _typical(cells: Cells, chosen: Mask, tolerance: float) -> Mask:
    """Leaves out a cell that is like no other, as one is when the pointer lights it up."""
    typical = chosen & (nearest(cells.backgrounds, chosen) < 2 * tolerance)
    return typical if typical.sum() >= FEWEST_ALIKE else chosen


def _regions_with(marked: Mask, regions: Integers) -> Mask:
    return np.isin(regions, regions[marked])


def _regions(backgrounds: Floats, blank: Mask) -> tuple[Integers, float]:
    """Numbers the regions of touching blank cells that look alike, with -1 elsewhere. Gives the tolerance."""
    numbers = np.where(blank, np.arange(blank.size).reshape(blank.shape), -1)
    earlier = around(numbers, -1)[:4]
    touch = blank & (earlier >= 0)
    one, other = np.broadcast_to(numbers, earlier.shape)[touch], earlier[touch]
    gaps = np.linalg.norm(backgrounds[one] - backgrounds[other], axis=1)
    tolerance = max(SAME_BACKGROUND, spread(gaps))
    one, other = one[gaps < tolerance], other[gaps < tolerance]
    roots = np.arange(blank.size)
    while (roots[one] != roots[other]).any():
        np.minimum.at(roots, np.maximum(roots[one], roots[other]), np.minimum(roots[one], roots[other]))
        while (roots != roots[roots]).any():
            roots = roots[roots]
    return np.where(blank, roots.reshape(blank.shape), -1), tolerance


def _needs_and_borders(
    cells: Cells, trusted: Mask, regions: Integers, room: Mask
) -> tuple[Integers, Integers]:
    """Counts, for each cell's region, the contacts that need it to be hidden, and all its contacts.

    A flag or a mine needs that, and so does a clue that would otherwise have too little `room`.
    """
    near = around(regions, -1)
    touches = near >= 0
    in_same_region = (near[:, None] == near[None]).sum(axis=1)
    trusted_clues, mined = trusted & cells.clues, trusted & np.isin(cells.glyphs, (Glyph.FLAG, Glyph.MINE))
    needed = trusted_clues & (cells.glyphs > count_around(room) - in_same_region)
    votes = np.bincount(near[touches & (needed | mined)], minlength=regions.size)
    border = np.bincount(near[touches & (trusted_clues | mined)], minlength=regions.size)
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
