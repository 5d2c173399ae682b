from solver_core.board import Cell

class ShapeParts:
    """The parts of a shaped board, which are its groups of touching cells. Diagonals touch."""

    def __init__(self, width: int, height: int, voids: bytes) -> None: ...
    @property
    def parts(self) -> int: ...
    def roomiest_cell(self) -> Cell:
        """The default first click. In a largest part; then most neighbours; then nearest the centre."""

    def part_around(self, x: int, y: int) -> tuple[bytes, int]:
        """1 for each cell of this cell's part, and the length of the part's outline in sides of a cell."""
