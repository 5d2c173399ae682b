"""Finds the cells whose reading cannot be trusted: by their glyphs, by their faces, and by logic.

A cell is uncertain if its glyph is unclear or covered, if it is blank and may be hidden or a zero, or if it
has a clue on a hidden cell's face or a flag on an opened one's. So are clues that cannot all be right, with
the opened cells beside them, and a shown mine that the clues prove safe, with those clues.
"""

import numpy as np

from solver_core.board import HIDDEN, Position, Side
from solver_core.errors import TooHard
from solver_core.formats.pictures.arrays import Floats, Integers, Mask, count_around, distances, nearest
from solver_core.formats.pictures.backgrounds import FACE
from solver_core.formats.pictures.blanks import SAME_BACKGROUND, Blanks
from solver_core.formats.pictures.cells import Cells
from solver_core.formats.pictures.glyphs import Glyph
from solver_core.kernels.budget import Budget
from solver_core.solving.conflicts import minimal_conflict

VERY_SURE = 0.98
SURE = 0.9
LIKELY = 0.5
SAME_MARK = 0.3
OUTLIER = 0.6
"""Marks are copies if they are closer than `SAME_MARK`, and unlike if further apart than `OUTLIER`."""

FAINT_MARK, CLEAR_MARK = 12, 45
"""In levels of 255: how much a blank cell may stand out if the network is unsure of it, and if it is sure."""

MOST_BLANKS = 0.8
FEWEST_OF_A_GLYPH = 4
MUCH_NEARER = 0.4
FAINTER_LINES = 0.25
NO_LINE, STRONG_LINE = 2, 20
"""In levels of 255. A skin is lined throughout if even its `FAINTER_LINES` quantile is strong."""

UNLINED_SIDE = 3
"""A cell with this many unlined neighbours may be half under whatever covers them."""

MOST_CONFLICTS = 10
WORK_PER_CONFLICT = 100_000_000


def doubtful_glyphs(cells: Cells) -> Mask:
    """A game draws a glyph alike each time, so a sure copy confirms a cell, and an outlier is in doubt."""
    glyphs, sure = cells.glyphs.ravel(), cells.sureness.ravel() >= SURE
    marked = (glyphs != Glyph.BLANK) & (glyphs != Glyph.OTHER)
    gaps, references = distances(cells.marks[marked], sure[marked])
    agrees = glyphs[marked][:, None] == glyphs[marked][references]
    to_same_glyph = gaps.min(axis=1, initial=np.inf, where=agrees)
    to_other_glyph = gaps.min(axis=1, initial=np.inf, where=~agrees)
    confirmed = (to_same_glyph < SAME_MARK) & (cells.sureness.ravel()[marked] >= LIKELY)
    is_outlier = (
        (to_same_glyph > OUTLIER) & (agrees.sum(axis=1) >= FEWEST_OF_A_GLYPH) & (glyphs[marked] != Glyph.NOTE)
    )
    disputed = to_other_glyph < np.minimum(to_same_glyph, SAME_MARK / 2)
    sure[marked] = (sure[marked] | confirmed) & ~is_outlier & ~disputed
    # Whatever lies on a blank cell, such as a pointer, may hide a clue.
    blank = glyphs == Glyph.BLANK
    if blank.any():
        usual = np.quantile(cells.contrast[blank], MOST_BLANKS)
        stands_out = blank & (cells.contrast >= usual + FAINT_MARK)
        is_clear_mark = cells.contrast >= 2 * usual + CLEAR_MARK
        is_covered = stands_out & (is_clear_mark | (cells.sureness.ravel() < VERY_SURE))
        if is_covered.any():
            # The network may miss a faint flag, but notice another copy of it.
            is_covered |= stands_out & (nearest(cells.marks, is_covered) < SAME_MARK)
        sure[blank] = ~is_covered[blank]
    doubtful: Mask = (~sure | (glyphs == Glyph.OTHER)).reshape(cells.glyphs.shape)
    return doubtful


def on_wrong_face(cells: Cells, blanks: Blanks) -> Mask:
    """Clues on what look like hidden cells, and flags and notes on what look like opened ones."""
    notes = cells.glyphs == Glyph.NOTE
    covered = notes | (cells.glyphs == Glyph.FLAG)
    to_hidden = nearest(cells.backgrounds, blanks.hidden | notes)
    to_opened = nearest(cells.backgrounds, blanks.zeros | (cells.glyphs == 1))
    on_hidden = _is_much_nearer(to_hidden, to_opened, blanks.tolerance)
    on_opened = _is_much_nearer(to_opened, to_hidden, blanks.tolerance)
    on_opened |= (to_opened < to_hidden) & np.isfinite(to_hidden) & (cells.sureness < VERY_SURE)
    wrong: Mask = (cells.clues & on_hidden) | (covered & on_opened)
    return wrong


def unreadable_clues(cells: Cells, blanks: Blanks, doubtful: Mask) -> Mask:
    """The doubtful cells that surely hold some number: a digit on a clue's face, and not a solver's odds."""
    to_opened = nearest(cells.backgrounds, cells.clues & ~doubtful)
    to_hidden = nearest(cells.backgrounds, blanks.hidden | np.isin(cells.glyphs, (Glyph.FLAG, Glyph.NOTE)))
    is_opened = _is_much_nearer(to_opened, to_hidden, blanks.tolerance)
    unreadable: Mask = doubtful & is_opened & (cells.clue_chance >= VERY_SURE)
    return unreadable


def _is_much_nearer(to_one: Floats, to_other: Floats, tolerance: float) -> Mask:
    """Where a cell is like one kind of cell, and clearly unlike another kind that the board has."""
    return (to_one < tolerance) & (to_one < MUCH_NEARER * to_other) & np.isfinite(to_other)


def covered_over(cells: Cells) -> Mask:
    """The cells under a dialog or another window, which hides the lines too, and the cells at its edges."""
    unlined: Mask = (cells.lines < NO_LINE) & (cells.glyphs == Glyph.BLANK)
    if not unlined.any():
        return unlined
    typical_lines = cells.lines[cells.clues] if cells.clues.any() else cells.lines
    if np.quantile(typical_lines, FAINTER_LINES) < STRONG_LINE:
        # The skin itself may lack lines here, but then the cell has one of the skin's colours.
        in_the_clear = ~unlined & (count_around(unlined) < UNLINED_SIDE)
        of_the_skin = cells.clues | (cells.glyphs == Glyph.FLAG) | in_the_clear
        unlined &= nearest(cells.backgrounds[:, FACE], of_the_skin) > SAME_BACKGROUND
        # If no other blank cell differs from the clues, these are the hidden cells.
        unlike_clues = nearest(cells.backgrounds[:, FACE], cells.clues) > SAME_BACKGROUND
        unlined &= (in_the_clear & unlike_clues & (cells.glyphs == Glyph.BLANK)).any()
    unlined &= count_around(unlined) > 0
    return unlined | (count_around(unlined) > 0)


def as_position(values: Integers, sides: tuple[Side, ...]) -> Position:
    return Position(values.shape[1], values.shape[0], values.astype(np.uint8).tobytes(), sides)


def in_conflict(
    values: Integers, mines: Mask, ignored: Mask, sides: tuple[Side, ...], budget: Budget
) -> Mask | None:
    """The clues that cannot all be right and the opened cells beside them, or None if there are too many.

    The cells beside them count, as a clue lacks room just as well if a hidden neighbour was read as opened.
    Shown `mines` are opened cells, which the clues must agree with. The `ignored` cells are taken as hidden.
    """
    opened = ((values < HIDDEN) | mines) & ~ignored
    suspects = np.zeros_like(opened)
    for _ in range(MOST_CONFLICTS):
        allowance = Budget(WORK_PER_CONFLICT)
        try:
            trusted = as_position(np.where(opened & ~suspects, values, HIDDEN), sides)
            conflict = minimal_conflict(trusted, True, allowance)
        except TooHard:
            # Clues that clash nearby are found cheaply, so this position is hard and not misread.
            conflict = []
        budget.spend(allowance.spent)
        if not conflict:
            return suspects
        clashing = np.zeros_like(opened)
        clashing[[y for _, y in conflict], [x for x, _ in conflict]] = True
        suspects |= opened & (clashing | (count_around(clashing) > 0))
    return None
