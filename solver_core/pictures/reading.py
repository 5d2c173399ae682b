"""Reads a position from a screenshot, and says what is doubtful about it."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from solver_core.board import FLAG, HIDDEN, MAX_SIDE, Cell, Position
from solver_core.errors import InvalidRequest, UnreadablePicture
from solver_core.kernels.budget import Budget
from solver_core.pictures.arrays import Mask, nearest
from solver_core.pictures.blanks import Blanks, sort_blanks
from solver_core.pictures.cells import Cells, measure_cells
from solver_core.pictures.counter import read_counter
from solver_core.pictures.decoding import decode
from solver_core.pictures.doubts import (
    LIKELY,
    as_position,
    covered_over,
    doubtful_glyphs,
    in_conflict,
    on_wrong_face,
)
from solver_core.pictures.glyphs import Glyph
from solver_core.pictures.grid import SIDES, Box, Grid, Side
from solver_core.pictures.guesses import with_guesses
from solver_core.pictures.outline import FEWEST_CELLS
from solver_core.pictures.search import find_grids
from solver_core.pictures.sides import cut_off_sides, is_usual_size

MOST_CELLS_TRIED = 2 * MAX_SIDE * MAX_SIDE
MOST_DOUBT = 0.35
"""A reading is refused if its doubtful cells come to more than this share of the cells that show something."""

DOUBTS_FORGIVEN = 1
LEAST_CONTRAST = 3
"""In levels of 255: how much hidden cells must differ from those with clues. In a table they do not."""

LEAST_RELIEF, MOST_UNEVEN, PAPER = 15, 12, 225
"""In levels of 255: the bevel of a raised cell, less than a chessboard's contrast, and the tone of paper."""

STRAY_SHARE = 0.5
OUTER_LINES: dict[Side, tuple[int | slice, int | slice]] = {
    "left": (slice(None), 0),
    "top": (0, slice(None)),
    "right": (slice(None), -1),
    "bottom": (-1, slice(None)),
}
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
        position: The best reading. A flag and a shown mine are both `FLAG`; a question mark is `HIDDEN`.
        shown_mines: Those `FLAG` cells that show a mine and not a flag.
        uncertain_cells: The cells that may have been misread, in reading order.
        box: The grid, in pixels of the whole picture once it is upright.
        counter: The number on a seven-segment mine counter, or None unless it is certain. It may be negative.
        cut_off_sides: Those of "left", "top", "right" and "bottom" on which the board may go on unseen.
    """

    position: Position
    shown_mines: list[Cell]
    uncertain_cells: list[Cell]
    box: Box
    counter: int | None
    cut_off_sides: list[str]


def read_picture(
    data: bytes, crop: tuple[int, int, int, int] | None = None, budget: Budget | None = None
) -> PictureReading:
    """Finds the board in a screenshot, and reads its cells.

    Args:
        data: A PNG, JPEG, WebP, GIF or BMP file. Of an animation, the first frame is read.
        crop: The left, top, right and bottom of the part to look in. The default is the whole picture.
        budget: Limits on work, and a way to cancel. The default is `Budget()`.

    Raises:
        UnreadablePicture: The file is damaged, shows no board, or has no reading that can be trusted.
        InvalidRequest: The picture has too many pixels, or the crop is not within it.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """
    budget = budget or Budget()
    picture = decode(data, budget)
    if crop is None:
        return _best_reading(picture, budget)
    left, top, right, bottom = crop
    if not (0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height):
        raise InvalidRequest(
            f"The crop {left},{top},{right},{bottom} is not a part of the {picture.width}x{picture.height} "
            "picture. Give its left, top, right and bottom, in pixels."
        )
    reading = _best_reading(picture.crop(crop), budget)
    box = reading.box
    return replace(reading, box=Box(box.left + left, box.top + top, box.right + left, box.bottom + top))


def _best_reading(picture: Image.Image, budget: Budget) -> PictureReading:
    """The first grid that reads as a game in progress, or else the first that reads as an untouched board."""
    untouched, refusal, cells_tried = None, NO_BOARD, 0
    for grid in find_grids(picture, budget):
        cells_tried += grid.x.cells * grid.y.cells
        if cells_tried > MOST_CELLS_TRIED:
            break
        cells = measure_cells(picture, grid, budget)
        if (trimmed := _without_stray_lines(grid, cells)) != grid:
            grid, cells = trimmed, measure_cells(picture, trimmed, budget)
        if cells.clues.any():
            if reading := _read_grid(picture, grid, cells, budget):
                return reading
            refusal = NO_READING
        elif untouched is None and refusal == NO_BOARD and _looks_untouched(grid, cells):
            untouched = _read_grid(picture, grid, cells, budget)
    if untouched is None:
        raise UnreadablePicture(refusal)
    return untouched


def _without_stray_lines(grid: Grid, cells: Cells) -> Grid:
    """Drops an outer row or column that mostly shows no glyph of the game, such as a line of text."""
    strange = (cells.glyphs == Glyph.OTHER) | (cells.sureness < LIKELY)
    if strange.mean() > MOST_DOUBT:
        return grid
    for side in SIDES:
        if strange[OUTER_LINES[side]].mean() > STRAY_SHARE and grid.across(side).cells > FEWEST_CELLS:
            grid = grid.grown(side, -1)
    return grid


def _looks_untouched(grid: Grid, cells: Cells) -> bool:
    """With no clue to go by, only raised cells or a usual size tell a board from any other empty grid."""
    if np.isin(cells.glyphs, (Glyph.BLANK, Glyph.FLAG)).mean() < 1 - MOST_DOUBT:
        return False
    if np.median(cells.relief) > LEAST_RELIEF:
        return True
    is_even = np.median(np.linalg.norm(cells.looks, axis=1)) < MOST_UNEVEN
    return bool(is_even and is_usual_size(grid) and np.median(cells.tiles) < PAPER)


def _read_grid(picture: Image.Image, grid: Grid, cells: Cells, budget: Budget) -> PictureReading | None:
    """Returns None if the grid has no reading that can be trusted."""
    sides = cut_off_sides(picture, grid)
    border = np.zeros(cells.glyphs.shape, bool)
    for side in sides:
        border[OUTER_LINES[side]] = True
    doubtful = doubtful_glyphs(cells) | covered_over(cells)
    blanks = sort_blanks(cells, cells.clues & ~doubtful & ~border)
    misplaced = on_wrong_face(cells, blanks)
    doubtful |= blanks.doubtful | misplaced
    most_doubts = DOUBTS_FORGIVEN + MOST_DOUBT * np.count_nonzero(cells.glyphs)
    if doubtful.sum() > most_doubts or _is_a_table(cells, blanks):
        return None

    mines = cells.glyphs == Glyph.MINE
    values = np.where((cells.clues & ~misplaced) | blanks.zeros, cells.glyphs, HIDDEN)
    values[mines | (cells.glyphs == Glyph.FLAG)] = FLAG
    suspects = in_conflict(values, doubtful | border, budget)
    if suspects is None or (doubtful | suspects).sum() > most_doubts:
        return None
    values = with_guesses(values, cells, doubtful & ~(misplaced & cells.clues))
    mines &= values == FLAG
    uncertain, counter = _listed(doubtful | suspects), read_counter(picture, grid)
    return PictureReading(
        as_position(values), _listed(mines), uncertain, grid.box(picture.size), counter, [*sides]
    )


def _is_a_table(cells: Cells, blanks: Blanks) -> bool:
    covered = blanks.hidden | (cells.glyphs == Glyph.NOTE)
    if not cells.clues.any() or not covered.any():
        return False
    return bool(np.median(nearest(cells.looks, covered)[cells.clues]) < LEAST_CONTRAST)


def _listed(marked: Mask) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(marked).tolist()]
