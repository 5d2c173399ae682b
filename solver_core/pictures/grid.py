"""Where the cells of a board lie in a picture."""

from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from solver_core.pictures.arrays import Floats, Integers


class Box(NamedTuple):
    """A rectangle of pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int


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

    def tiles(self, picture: Image.Image, side: int) -> Integers:
        """Scales each cell to a square of this side. The cells come in reading order."""
        box, padding = self._padded(picture)
        size = self.x.cells * side, self.y.cells * side
        scaled = np.asarray(padding.resize(size, Image.Resampling.BILINEAR, box))
        return (
            scaled.reshape(self.y.cells, side, self.x.cells, side, 3)
            .swapaxes(1, 2)
            .reshape(-1, side, side, 3)
        )

    def _padded(self, picture: Image.Image) -> tuple[tuple[float, float, float, float], Image.Image]:
        """The grid's corners and a picture that holds them, whose last pixels are repeated if need be."""
        x, y = self
        left, top = max(int(np.ceil(-x.start)), 0), max(int(np.ceil(-y.start)), 0)
        right, bottom = (
            max(int(np.ceil(x.end)) - picture.width, 0),
            max(int(np.ceil(y.end)) - picture.height, 0),
        )
        if left or top or right or bottom:
            picture = Image.fromarray(np.pad(picture, ((top, bottom), (left, right), (0, 0)), "edge"))
        return (x.start + left, y.start + top, x.end + left, y.end + top), picture
