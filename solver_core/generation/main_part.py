"""The part of a board that holds the first click. A *part* is a group of cells linked as neighbours."""

from functools import lru_cache
from typing import NamedTuple

from solver_core.board import Cell, Topology, in_rows

_INVERTED = bytes.maketrans(b"\0\1", b"\1\0")


class MainPart(NamedTuple):
    """The cells of any other part are cut off.

    Attributes:
        topology: The main part as a board of its own.
        outline: On squares, the number of its cells' sides that face a void or the outside.
        cut_off: A byte for each cell, which is 1 if the cell is cut off.
        cut_off_cells: The number of those cells.
        cut_off_parts: The number of parts that they make.
    """

    topology: Topology
    outline: int
    cut_off: bytes
    cut_off_cells: int
    cut_off_parts: int

    @property
    def cells(self) -> int:
        return self.topology.cell_count


@lru_cache(maxsize=8)  # a batch asks about the same shape for every board
def main_part_of(topology: Topology, first_click: Cell) -> MainPart:
    marks, other_parts = topology.adjacency.part_around(*first_click)
    beyond = marks.translate(_INVERTED)
    cut_off = (int.from_bytes(beyond) ^ int.from_bytes(topology.voids)).to_bytes(len(marks))
    alone = topology.with_voids(beyond) if other_parts else topology
    return MainPart(alone, _outline(marks, topology.width), cut_off, cut_off.count(1), other_parts)


def _outline(marks: bytes, width: int) -> int:
    """Each row or column that enters the cells also leaves them."""
    lines = [*in_rows(marks, width), *(marks[x::width] for x in range(width))]
    return 2 * b"\0".join([*lines, b""]).count(b"\1\0")
