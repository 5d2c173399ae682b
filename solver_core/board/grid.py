"""What a layout and a position share: a size, and a byte for each cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from solver_core.errors import InvalidRequest, OffBoard
from solver_core.kernels.cells import Cell

MAX_SIDE = 255
VOID_SYMBOL = "~"

Row = TypeVar("Row", str, bytes, list[Any])


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidRequest(f"The board is {width}x{height}; each side must be from 1 to {MAX_SIDE}.")


def checked_voids(width: int, height: int, voids: bytes) -> bytes:
    """A board's shape as `Layout.voids` holds it: a byte for each cell, or empty if there is no void."""
    if not voids:
        return b""
    if len(voids) != width * height:
        raise InvalidRequest(f"voids has {len(voids)} values, but a {width}x{height} board takes one a cell.")
    if strays := voids.translate(None, b"\0\1"):
        raise InvalidRequest(f"A value of voids must be 0 or 1, not {strays[0]}.")
    if 0 not in voids:
        raise InvalidRequest("The board is all voids; it must have at least one cell.")
    return voids if 1 in voids else b""


def check_first_click(width: int, height: int, cell: Cell, voids: bytes = b"") -> None:
    x, y = cell
    if not (0 <= x < width and 0 <= y < height):
        raise InvalidRequest(
            f"first_click {x},{y} is off the {width}x{height} board: "
            f"x runs from 0 to {width - 1} and y from 0 to {height - 1}."
        )
    if voids and voids[y * width + x]:
        raise InvalidRequest(f"first_click {x},{y} is on a void, which is no part of the board.")


@dataclass(frozen=True, slots=True)
class Grid:
    """One byte a cell, in reading order: the form that the kernels take."""

    width: int
    height: int
    cells: bytes

    def _check(self, values: bytes, described: str) -> None:
        check_size(self.width, self.height)
        if len(self.cells) != self.width * self.height:
            raise InvalidRequest(f"{len(self.cells)} cells do not fill a {self.width}x{self.height} board.")
        if strays := self.cells.translate(None, values):
            raise InvalidRequest(f"A cell must be {described}, not {strays[0]}.")

    def __getitem__(self, cell: Cell) -> int:
        """Returns the value at `[x, y]`. Raises `OffBoard`, an `IndexError`, if there is no such cell."""
        return self.cells[self.index(cell)]

    def has(self, cell: Cell) -> bool:
        """Returns whether `(x, y)` lies within the grid."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def index(self, cell: Cell) -> int:
        """Returns the place of `(x, y)` in `cells`. Raises `OffBoard` if there is no such cell."""
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise OffBoard(f"The cell {x},{y} is off the {self.width}x{self.height} board.")
        return y * self.width + x

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        """Yields the cells that touch `cell`, diagonals included, in reading order."""
        x, y = cell
        for near_y in range(max(y - 1, 0), min(y + 2, self.height)):
            for near_x in range(max(x - 1, 0), min(x + 2, self.width)):
                if (near_x, near_y) != cell:
                    yield near_x, near_y


def in_rows(cells: Row, width: int) -> list[Row]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def cells_marked(marks: bytes, mark: int, width: int) -> list[Cell]:
    """The cells whose byte in a grid is `mark`, in reading order."""
    found = []
    index = marks.find(mark)
    while index >= 0:
        found.append((index % width, index // width))
        index = marks.find(mark, index + 1)
    return found
