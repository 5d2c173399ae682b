"""Pads a position that is not fully seen into a whole one for the kernels, and crops their answers.

Past a side that continues lie hidden cells, as far as a clue reaches, which the clues count like any others.
If the board ends there after all, that is the layout in which those cells have no mine, so whatever is proved
holds either way. To the kernels, a safe cell without a number is a void.
"""

from collections.abc import Iterable, Sequence

from solver_core.board import HIDDEN, KNOWN_SAFE, VOID, Cell, Position, cells_marked, in_rows
from solver_core.solving.solution import Verdict

_AS_VOID = bytes.maketrans(bytes([KNOWN_SAFE]), bytes([VOID]))


class Part:
    """`whole` is fully seen, and has the position's top left cell at `(left, top)`."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.left, self.top, self.right, self.bottom = position.margins
        self.whole = Position(
            self.left + position.width + self.right,
            self.top + position.height + self.bottom,
            self.padded(position.cells.translate(_AS_VOID), HIDDEN),
            topology=position.topology,
        )

    def padded(self, grid: bytes, filling: int) -> bytes:
        """A grid of the position, as one of `whole`."""
        width, cell = self.position.width, bytes([filling])
        rows = in_rows(grid, width)
        line = cell * (self.left + width + self.right)
        middle = b"".join(cell * self.left + row + cell * self.right for row in rows)
        return line * self.top + middle + line * self.bottom

    def cropped(self, grid: bytes) -> bytes:
        """A grid of `whole`, with any number of bytes a cell, as one of the position."""
        size = len(grid) // len(self.whole.cells)
        starts = (self.whole.index(self.in_whole((0, y))) * size for y in range(self.position.height))
        return b"".join(grid[start : start + self.position.width * size] for start in starts)

    def verdicts(self, of_whole: bytes) -> bytes:
        """An uncertain cell that is safe may well be open already, so it counts as that."""
        position, verdicts = self.position, bytearray(self.cropped(of_whole))
        safe_doubts = [
            cell for cell in position.uncertain_cells if verdicts[position.index(cell)] == Verdict.SAFE
        ]
        for cell in safe_doubts + cells_marked(position.cells, KNOWN_SAFE, position.width):
            verdicts[position.index(cell)] = Verdict.OPENED
        return bytes(verdicts)

    def in_whole(self, cell: Cell) -> Cell:
        return cell[0] + self.left, cell[1] + self.top

    def in_sight(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        """Those cells of `whole` that the position has, by its own coordinates."""
        return tuple(filter(self.position.has, ((x - self.left, y - self.top) for x, y in cells)))

    def clearly_seen(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        """The cells that are `in_sight`, less the uncertain ones."""
        return tuple(cell for cell in self.in_sight(cells) if cell not in self.position.uncertain_cells)

    def groups(self, groups: Iterable[Sequence[Cell]]) -> tuple[tuple[Cell, ...], ...]:
        """The groups that are clearly seen in full. A clue that is out of sight might settle any other."""
        return tuple(seen for group in groups if len(seen := self.clearly_seen(group)) == len(group))


def whole_of(position: Position) -> Position:
    return position if position.is_fully_seen else Part(position).whole
