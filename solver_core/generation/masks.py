"""A board's shape, given as rows in which `#` is a cell and `.` is a void."""

from functools import lru_cache
from typing import NamedTuple

from solver_core.board import Cell
from solver_core.errors import InvalidRequest
from solver_core.kernels.square.deal.shape_parts import ShapeParts

Rows = tuple[str, ...]

_TO_VOIDS = bytes.maketrans(b"#.", b"\0\1")
_INVERTED = bytes.maketrans(b"\0\1", b"\1\0")


def checked_mask(rows: object, width: int, height: int) -> Rows | None:
    """Returns the rows as a request holds them, which is None if they have no void."""
    if not isinstance(rows, tuple | list) or not all(isinstance(row, str) for row in rows):
        raise InvalidRequest("mask must be a list of rows, each a string in which # is a cell and . is not.")
    if len(rows) != height or set(map(len, rows)) != {width}:
        raise InvalidRequest(f"mask must have {height} rows of {width}, as the board is {width}x{height}.")
    symbols = "".join(rows)
    if strays := symbols.replace("#", "").replace(".", ""):
        raise InvalidRequest(f"mask holds {strays[0]!r}; write # for a cell and . where there is none.")
    if "#" not in symbols:
        raise InvalidRequest("mask has no cell; write # for each one.")
    return tuple(rows) if "." in symbols else None


def voids_of(mask: Rows) -> bytes:
    return "".join(mask).encode().translate(_TO_VOIDS)


class MainPart(NamedTuple):
    """The part of a shape that holds the first click. The cells of any other part are cut off.

    Attributes:
        voids: The `Layout.voids` of the main part as a board of its own.
        cells: The number of its cells.
        outline: The number of its cells' sides that face a void or the outside.
        cut_off: A byte for each cell, which is 1 if the cell is cut off.
        cut_off_cells: The number of those cells.
        cut_off_parts: The number of parts that they make.
    """

    voids: bytes
    cells: int
    outline: int
    cut_off: bytes
    cut_off_cells: int
    cut_off_parts: int


@lru_cache(maxsize=8)  # a batch asks about the same shape for every board
def main_part_of(mask: Rows, first_click: Cell) -> MainPart:
    voids = voids_of(mask)
    shape = ShapeParts(len(mask[0]), len(mask), voids)
    marks, outline = shape.part_around(*first_click)
    beyond = marks.translate(_INVERTED)
    cut_off = (int.from_bytes(beyond) ^ int.from_bytes(voids)).to_bytes(len(voids))
    return MainPart(beyond, marks.count(1), outline, cut_off, cut_off.count(1), shape.parts - 1)
