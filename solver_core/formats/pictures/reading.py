"""Reads a position from a screenshot, and says what is doubtful about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from solver_core.board import FLAG, HIDDEN, KNOWN_SAFE, Cell, Position, Side
from solver_core.errors import InvalidRequest, UnreadablePicture
from solver_core.formats.box import Box, BoxLike
from solver_core.formats.pictures.arrays import Mask
from solver_core.formats.pictures.best_matches import with_best_matches
from solver_core.formats.pictures.blanks import sort_blanks
from solver_core.formats.pictures.cells import Cells, measure_cells
from solver_core.formats.pictures.counter import read_counter
from solver_core.formats.pictures.decoding import decode
from solver_core.formats.pictures.doubts import (
    as_position,
    covered_over,
    doubtful_glyphs,
    in_conflict,
    on_wrong_face,
    unreadable_clues,
)
from solver_core.formats.pictures.glyphs import Glyph
from solver_core.formats.pictures.grid import OUTER_LINES, Grid
from solver_core.formats.pictures.plausibility import is_a_table, is_untouched_board, without_stray_lines
from solver_core.formats.pictures.repeated_glyphs import only_one_clue_fits, repeated_clues, without_textures
from solver_core.formats.pictures.search import find_grids
from solver_core.formats.pictures.sides import unseen_ends
from solver_core.kernels.budget import Budget

MOST_DOUBT, DOUBTS_ALLOWED = 0.3, 1
"""A reading is refused if its doubts exceed this share of the cells that are not blank by more than one."""

NO_BOARD = (
    "No Minesweeper board was found in the picture. Crop it to the board, or send the position as text."
)
NO_READING = (
    "The picture has a grid, but its cells cannot be read as a Minesweeper position. "
    "Send a sharper screenshot with nothing over the board, or send the position as text."
)


@dataclass(frozen=True)
class PictureReading:
    """What a screenshot shows.

    Attributes:
        position: The best reading. A flag and a shown mine are both `FLAG`; a question mark is `HIDDEN`;
            a number that cannot be made out is `KNOWN_SAFE`. It `continues` wherever no end is seen.
        shown_mines: Those `FLAG` cells that show a mine and not a flag.
        uncertain_cells: The cells that may have been misread, in reading order.
        box: The grid, in pixels of the whole picture once it is upright.
        counter: The number on a seven-segment mine counter, or None unless it is certain. It may be negative.
    """

    position: Position
    shown_mines: list[Cell]
    uncertain_cells: list[Cell]
    box: Box
    counter: int | None


SidesOf = Callable[[Image.Image, Grid], tuple[Side, ...]]


def read_picture(
    data: bytes,
    crop: BoxLike | None = None,
    budget: Budget | None = None,
    *,
    continues: tuple[Side, ...] | None = None,
    mines: int | None = None,
) -> PictureReading:
    """Finds the board in a screenshot, and reads its cells.

    Args:
        data: A PNG, JPEG, WebP, GIF, BMP or AVIF file. Of an animation, the first frame is read.
        crop: The left, top, right and bottom of the part to look in. The default is the whole picture.
        budget: Limits on work, and a way to cancel. The default is `Budget()`.
        continues: The sides past which the board goes on, if the caller knows them.
        mines: The board's total, if the caller knows it. If it is the usual one, a tight crop is whole.

    Raises:
        UnreadablePicture: The file is damaged, shows no board, or has no reading that can be trusted.
        InvalidRequest: The picture has too many pixels, or the crop is not within it.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """

    def sides_of(picture: Image.Image, grid: Grid) -> tuple[Side, ...]:
        return unseen_ends(picture, grid, mines) if continues is None else continues

    budget = budget or Budget()
    picture = decode(data, budget)
    if crop is None:
        return _best_reading(picture, sides_of, budget)
    left, top, right, bottom = crop
    if not (0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height):
        raise InvalidRequest(
            f"The crop {left},{top},{right},{bottom} is not a part of the {picture.width}x{picture.height} "
            "picture. Give its left, top, right and bottom, in pixels."
        )
    reading = _best_reading(picture.crop(crop), sides_of, budget)
    box = reading.box
    return replace(reading, box=Box(box.left + left, box.top + top, box.right + left, box.bottom + top))


def _best_reading(picture: Image.Image, sides_of: SidesOf, budget: Budget) -> PictureReading:
    """The first grid that reads as a game in progress, or else the first that reads as an untouched board."""
    untouched, refusal = None, NO_BOARD
    for grid in find_grids(picture, budget):
        cells = measure_cells(picture, grid, budget)
        if (trimmed := without_stray_lines(grid, cells)) != grid:
            grid, cells = trimmed, measure_cells(picture, trimmed, budget)
        if cells.clues.any():
            if reading := _read_grid(picture, grid, without_textures(cells), sides_of, budget):
                return reading
            refusal = NO_READING
        elif untouched is None and refusal == NO_BOARD and is_untouched_board(grid, cells):
            untouched = _read_grid(picture, grid, cells, sides_of, budget)
    if untouched is None:
        raise UnreadablePicture(refusal)
    return untouched


def _read_grid(
    picture: Image.Image, grid: Grid, cells: Cells, sides_of: SidesOf, budget: Budget
) -> PictureReading | None:
    """Returns None if the grid has no reading that can be trusted."""
    most_doubts = DOUBTS_ALLOWED + MOST_DOUBT * np.count_nonzero(cells.glyphs)
    unsure = doubtful_glyphs(cells)
    groups = repeated_clues(cells, unsure)
    grouped = np.any([np.zeros_like(unsure), *groups], axis=0)
    doubtful = (unsure & ~grouped) | covered_over(cells)
    if doubtful.sum() > most_doubts:
        return None

    # A clue on such a side may count mines that the picture does not show, so it needs no blank cell.
    sides = sides_of(picture, grid)
    border = np.zeros_like(doubtful)
    for side in sides:
        border[OUTER_LINES[side]] = True
    blanks = sort_blanks(cells, ~doubtful & ~(border & cells.clues))
    misplaced = on_wrong_face(cells, blanks)
    doubtful |= blanks.doubtful | misplaced
    if doubtful.sum() > most_doubts or is_a_table(cells, blanks):
        return None

    # A number on a hidden cell's face is a solver's odds, not a clue.
    odds, mines = misplaced & cells.clues, cells.glyphs == Glyph.MINE
    values = np.where((cells.clues & ~odds) | blanks.zeros, cells.glyphs, HIDDEN)
    values[mines | (cells.glyphs == Glyph.FLAG)] = FLAG
    for group in groups:
        if not only_one_clue_fits(values, group & ~doubtful, doubtful | grouped, sides, budget):
            doubtful |= group
    suspects = in_conflict(values, mines, doubtful, sides, budget)
    if suspects is None or (doubtful | suspects).sum() > most_doubts:
        return None
    values = with_best_matches(values, cells, doubtful & ~odds)
    values[unreadable_clues(cells, blanks, doubtful)] = KNOWN_SAFE
    return PictureReading(
        as_position(values, sides),
        shown_mines=_listed(mines & (values == FLAG)),
        uncertain_cells=_listed(doubtful | suspects),
        box=grid.box(picture.size),
        counter=read_counter(picture, grid),
    )


def _listed(marked: Mask) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(marked).tolist()]
