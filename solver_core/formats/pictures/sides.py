"""Says on which sides a board may go on beyond the grid that was found.

A side is the board's end only if a frame or a margin shows it. It continues if lines or cells go on past it,
if the picture ends too near it to tell, or if something such as a taskbar cuts through the frame beside it.
"""

import numpy as np
from PIL import Image

from solver_core.board import Side, usual_total
from solver_core.formats.pictures.arrays import Floats, nearest
from solver_core.formats.pictures.backgrounds import COARSE
from solver_core.formats.pictures.grid import Grid, flanks_of
from solver_core.formats.pictures.grid_growth import lined_and_alike
from solver_core.formats.pictures.lines import level_lines, upright_lines

STRIP_START, STRIP_END = 0.13, 0.45
"""The strip beyond a side in which the board is looked for, in cells."""

NARROWEST_MARGIN = 0.22
"""In cells. A narrower margin may be a frame, or just as well the gap before the next cell."""

CONTINUING_SHARE = 0.25
FAINT_SHARE = 0.3
FAINTEST_LINE = 2
"""A line runs on if it keeps `FAINT_SHARE` of its strength, and at least this many levels of 255."""

NO_STEP = 3
STEPLESS_SHARE = 0.75
LINES_SEARCHED, FEWEST_CELLS_BEYOND = 4, 3
"""So many cells like the board's, within so many lines of a side, show that something covers the rest."""

FLANK_START, FLANK_END, BEFORE_CORNER, PAST_CORNER = 0.2, 1.4, 0.5, 0.35
"""The strip along a neighbouring side in which the frame is followed, and how near the corner, in cells."""

EVEN_FRAME, EVEN_SURROUNDINGS, LEAST_STEP = 6, 12, 8
"""In levels of 255."""

SAME_PART, NOISE_MARGIN = 5, 1.5
"""Parts of cells are alike within so many levels of 255, or so many times what they differ by inside."""


def unseen_ends(picture: Image.Image, grid: Grid, mines: int | None) -> tuple[Side, ...]:
    """The sides that show no frame or margin. `mines` is the caller's total."""
    tight = [side for side in Side if grid.margin(side, picture.size) < NARROWEST_MARGIN]
    beyond = _sides_with_cells_beyond(picture, grid)
    tests = _lines_run_on, _faces_run_on, _ends_in_parts_of_cells
    cut = [
        side
        for side in Side
        if side not in tight and (side in beyond or any(test(picture, grid, side) for test in tests))
    ]
    # The size alone proves nothing, as a crop of a larger board may happen to have it.
    if not cut and mines is not None and mines == usual_total(grid.x.cells, grid.y.cells):
        return ()
    return tuple(side for side in Side if side in cut + tight or not _shows_frame(picture, grid, side))


def _shows_frame(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """Near the picture's edge, where no whole cells could be found, only what is even counts as a frame."""
    margin = grid.margin(side, picture.size)
    depth, limit = (margin, EVEN_FRAME) if margin < 1 else (NARROWEST_MARGIN, EVEN_SURROUNDINGS)
    if margin < 2 and _unevenness(picture, grid.strip(side, STRIP_START, depth), side) > limit:
        return False
    return not _is_covered(picture, grid, side)


def _along(picture: Image.Image, strip: Grid, side: Side) -> Floats:
    """The colours of a strip beyond a side, by the place along that side and then by the distance from it."""
    tiles = strip.tiles(picture, COARSE, Image.Resampling.BOX).astype(np.float32)
    return (tiles if side in (Side.LEFT, Side.RIGHT) else tiles.swapaxes(1, 2)).reshape(-1, COARSE, 3)


def _unevenness(picture: Image.Image, strip: Grid, side: Side) -> float:
    """The largest step in colour along each cell's length, at the middle one of those."""
    steps = np.abs(np.diff(_along(picture, strip, side).mean(axis=1), axis=0)).max(axis=1)
    return float(np.median(np.append(steps, 0).reshape(-1, COARSE).max(axis=1)))


def _is_covered(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """A frame runs on around the board's corners. A taskbar or a window cuts through it too."""
    seen = [flank for flank in flanks_of(side) if grid.margin(flank, picture.size) >= FLANK_START * 2]
    # A header is as wide as the board, so it alone says nothing.
    return seen not in ([], [Side.TOP]) and all(_is_cut_through(picture, grid, side, flank) for flank in seen)


def _is_cut_through(picture: Image.Image, grid: Grid, side: Side, flank: Side) -> bool:
    """Whether what lies along the flank changes all at once, across its whole width, where the side is."""
    beside = grid.strip(flank, FLANK_START, min(FLANK_END, grid.margin(flank, picture.size)))

    def colours(start: float, end: float) -> Floats:
        return _along(picture, beside.strip(side, start, end), flank)

    before = colours(-2, -1)
    usual = np.median(before, axis=0)
    unevenness = np.abs(before - usual).max(axis=(0, 2))
    at_side = colours(-BEFORE_CORNER, min(PAST_CORNER, grid.margin(side, picture.size)))
    changes = np.abs(at_side - usual).max(axis=(0, 2)) > LEAST_STEP + NOISE_MARGIN * unevenness
    is_even = unevenness < LEAST_STEP  # A wallpaper says nothing either way.
    return bool(is_even.any() and changes[is_even].all())


def _sides_with_cells_beyond(picture: Image.Image, grid: Grid) -> list[Side]:
    wider = Grid(
        grid.x.widened(LINES_SEARCHED, picture.width), grid.y.widened(LINES_SEARCHED, picture.height)
    )
    columns, rows = wider.x.place_of(grid.x), wider.y.place_of(grid.y)
    board = np.zeros((wider.y.cells, wider.x.cells), bool)
    board[rows, columns] = True
    like_board = np.logical_and(*lined_and_alike(picture, wider, board))
    parts = (
        like_board[rows, : columns.start],
        like_board[: rows.start, columns],
        like_board[rows, columns.stop :],
        like_board[rows.stop :, columns],
    )
    return [side for side, part in zip(Side, parts, strict=True) if part.sum() >= FEWEST_CELLS_BEYOND]


def _ends_in_parts_of_cells(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """Whether what lies between a side and the picture's edge is like the same part of the board's cells."""
    margin = grid.margin(side, picture.size)
    if margin >= 1:
        return False
    lines = range(0, -min(grid.across(side).cells, LINES_SEARCHED + 1), -1)
    parts = np.concatenate([grid.strip(side, line, line + margin).tiles(picture, COARSE) for line in lines])
    inside = np.arange(len(parts)) >= len(parts) // len(lines)
    gaps = nearest(parts.reshape(len(parts), -1) / np.sqrt(parts[0].size), inside)
    return bool(np.median(gaps[~inside]) < max(SAME_PART, NOISE_MARGIN * float(np.median(gaps[inside]))))


def _crossing_lines(picture: Image.Image, strip: Grid, side: Side, shift: float = 0) -> Floats:
    """The strength of each inner line that crosses a strip, or of what lies `shift` cells along from it."""
    x, y = strip
    if side in ("left", "right"):
        return level_lines(picture, x, y.part(1, y.cells - 1).scaled(1, shift * y.pitch))
    return upright_lines(picture, x.part(1, x.cells - 1).scaled(1, shift * x.pitch), y)


def _lines_run_on(picture: Image.Image, grid: Grid, side: Side) -> bool:
    strip = grid.strip(side, STRIP_START, min(grid.margin(side, picture.size), STRIP_END))
    inside = _crossing_lines(picture, grid.strip(side, -1, 0), side)
    enough = max(FAINT_SHARE * float(np.median(inside)), FAINTEST_LINE)
    # Text and photographs have edges everywhere, and so between the lines as well.
    by_chance = max(
        np.mean(_crossing_lines(picture, strip, side, shift) > enough) for shift in (-1 / 3, 1 / 3)
    )
    return bool(np.mean(_crossing_lines(picture, strip, side) > enough) - 2 * by_chance >= CONTINUING_SHARE)


def _faces_run_on(picture: Image.Image, grid: Grid, side: Side) -> bool:
    """Whether most of the side has no edge at all, as where a skin without lines is cut."""
    strip = grid.strip(side, -NARROWEST_MARGIN, NARROWEST_MARGIN)
    tiles = strip.tiles(picture, COARSE, Image.Resampling.BOX)
    across = tiles[:, COARSE // 2] if side in ("left", "right") else tiles[:, :, COARSE // 2]
    return bool(np.mean(np.ptp(across, axis=1).max(axis=1) < NO_STEP) > STEPLESS_SHARE)
