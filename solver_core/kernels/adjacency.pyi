from collections.abc import Sequence

from solver_core.kernels.cells import Cell

class Adjacency:
    """A board's cells and their neighbours, in the form that the kernels take. It never changes."""

    def __init__(self, width: int, height: int, voids: bytes = b"", rows: bytes | None = None) -> None:
        """`rows` is from `rows_of_steps` or `rows_of_lists`, or is None for the square grid."""

    def neighbours_of(self, cell: int) -> list[int]:
        """Cells are indexes in reading order, and so is the list. A void has no neighbour, and is none."""

    def roomiest_cell(self) -> Cell:
        """In a largest part; then with the most neighbours; then nearest the centre; then the first."""

    def part_around(self, x: int, y: int) -> tuple[bytes, int]:
        """1 for each cell of this cell's part, and the number of the other parts."""

def rows_of_steps(
    width: int, height: int, even: Sequence[Cell], odd: Sequence[Cell], by_rows: bool, wrap: bool
) -> bytes:
    """A cell takes the `odd` steps if its x is odd or, `by_rows`, if its x + y is. They must be mutual."""

def rows_of_lists(width: int, lists: Sequence[Sequence[int]]) -> tuple[bytes, int]:
    """Also gives the length of the longest list. Raises `InvalidRequest`, naming a cell that is at fault."""

def lists_of_rows(rows: bytes) -> list[list[int]]: ...
