"""Where the cells of a board lie in a picture."""

from math import ceil, floor
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from solver_core.board import Side
from solver_core.formats.box import Box
from solver_core.formats.pictures.arrays import CELLS_AT_ONCE, Floats, Integers

OUTER_LINES: dict[Side, tuple[int | slice, int | slice]] = {
    Side.LEFT: (slice(None), 0),
    Side.TOP: (0, slice(None)),
    Side.RIGHT: (slice(None), -1),
    Side.BOTTOM: (-1, slice(None)),
}
"""The index of each side's cells, in an array of rows."""


def flanks_of(side: Side) -> tuple[Side, Side]:
    """The two sides that meet it."""
    return (Side.TOP, Side.BOTTOM) if side in (Side.LEFT, Side.RIGHT) else (Side.LEFT, Side.RIGHT)


OVERHANG = 0.2
"""How much of a cell may lie outside the picture."""


class Axis(NamedTuple):
    """`cells` cells side by side, each `pitch` pixels long, of which the first begins at `start`."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    @property
    def lines(self) -> Floats:
        return self.start + self.pitch * np.arange(self.cells + 1.0)

    def part(self, first: int, stop: int) -> Self:
        """The cells from `first` up to `stop`. Either may lie beyond the present ones."""
        return self._replace(start=self.start + first * self.pitch, cells=stop - first)

    def widened(self, more: int, length: int) -> Self:
        """With up to `more` cells added at each end, and none that a picture of this length does not hold."""
        before = floor(self.start / self.pitch + OVERHANG)
        after = floor((length - self.end) / self.pitch + OVERHANG)
        return self.part(-min(before, more), self.cells + min(after, more))

    def place_of(self, part: "Axis") -> slice:
        """Which of these cells another axis covers."""
        first = round((part.start - self.start) / self.pitch)
        return slice(max(first, 0), max(min(first + part.cells, self.cells), 0))

    def scaled(self, factor: float, shift: float = 0) -> Self:
        return self._replace(start=self.start * factor + shift, pitch=self.pitch * factor)


class Grid(NamedTuple):
    x: Axis
    y: Axis

    def box(self, size: tuple[int, int]) -> Box:
        """The grid's pixels, in a picture of this size."""
        left, top = max(round(self.x.start), 0), max(round(self.y.start), 0)
        return Box(left, top, min(round(self.x.end), size[0]), min(round(self.y.end), size[1]))

    def holds(self, x: float, y: float) -> bool:
        return self.x.start <= x <= self.x.end and self.y.start <= y <= self.y.end

    def across(self, side: Side) -> Axis:
        """The axis that ends at a side."""
        return self.x if side in ("left", "right") else self.y

    def _with_across(self, side: Side, axis: Axis) -> "Grid":
        return Grid(axis, self.y) if side in ("left", "right") else Grid(self.x, axis)

    def margin(self, side: Side, size: tuple[int, int]) -> float:
        """How far it is from a side to the edge of a picture of this size, in cells."""
        axis = self.across(side)
        pixels = {"right": size[0] - axis.end, "bottom": size[1] - axis.end}.get(side, axis.start)
        return pixels / axis.pitch

    def grown(self, side: Side, lines: int) -> "Grid":
        """With more rows or columns on a side, or fewer."""
        axis = self.across(side)
        first = -lines if side in ("left", "top") else 0
        return self._with_across(side, axis.part(first, first + axis.cells + lines))

    def strip(self, side: Side, near: float, far: float) -> "Grid":
        """One row or column that lies from `near` to `far` cells beyond a side."""
        axis = self.across(side)
        start = axis.start - far * axis.pitch if side in ("left", "top") else axis.end + near * axis.pitch
        return self._with_across(side, Axis(start, (far - near) * axis.pitch, 1))

    def tiles(
        self, picture: Image.Image, side: int, resample: Image.Resampling = Image.Resampling.BILINEAR
    ) -> Integers:
        """Scales each cell to a square of this side. The cells come in reading order."""
        x, y = self
        tiles, rows = np.empty((y.cells, x.cells, side, side, 3), np.uint8), CELLS_AT_ONCE // x.cells + 1
        whole = floor(x.start), floor(y.start), ceil(x.end), ceil(y.end)
        if min(whole[:2]) < 0 or whole[2] > picture.width or whole[3] > picture.height:
            picture = _extended(picture, Box(*whole))
            x, y = x.scaled(1, -whole[0]), y.scaled(1, -whole[1])
        for first in range(0, y.cells, rows):
            part = y.part(first, min(first + rows, y.cells))
            box = x.start, part.start, min(x.end, picture.width), min(part.end, picture.height)
            scaled = np.asarray(picture.resize((x.cells * side, part.cells * side), resample, box))
            tiles[first : first + rows] = scaled.reshape(part.cells, side, x.cells, side, 3).swapaxes(1, 2)
        return tiles.reshape(-1, side, side, 3)


def _extended(picture: Image.Image, box: Box) -> Image.Image:
    """Crops the picture. Where the box lies outside it, its last pixels are repeated."""
    columns = np.arange(box.left, box.right).clip(0, picture.width - 1)
    rows = np.arange(box.top, box.bottom).clip(0, picture.height - 1)
    part = np.asarray(picture.crop((columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)))
    return Image.fromarray(part.take(rows - rows[0], axis=0).take(columns - columns[0], axis=1))
