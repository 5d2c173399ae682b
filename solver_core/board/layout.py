"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from solver_core.board.grid import VOID_SYMBOL, Grid, cells_marked, in_rows
from solver_core.board.position import Position
from solver_core.board.topology import Topology, rectangle
from solver_core.errors import InvalidRequest
from solver_core.kernels.cells import CLUES, MINE, VOID, Cell
from solver_core.kernels.uncovering import agrees, numbers_of
from solver_core.parameters import Converted

_GRID_VALUES = {value: number for number, value in enumerate(CLUES)} | {VOID: None, MINE: -1}
"""What `Layout.grid` has for each value of `Layout.numbers`."""


@dataclass(frozen=True, slots=True)
class Layout(Grid):
    """Where the mines of a board are.

    `layout[x, y]` is 1 for a mine and 0 for a safe cell, counting from 0 at the top left. A cell off the
    board raises an `IndexError`. To make a layout, use `from_mines` or `read_layout`.

    Attributes:
        width: The number of columns, from 1 to 255.
        height: The number of rows, from 1 to 255.
        cells: One byte for each cell, 1 or 0, row by row from the top left.
        voids: Empty for a rectangle. For another shape it is like `cells`, with 1 where there is no cell.
            If it is given as all zeros, it becomes empty. By default it is the topology's.
        topology: Which cells are neighbours. By default the board is of squares.

    Raises:
        InvalidRequest: A side is out of range, `cells` or `voids` has the wrong length or another value,
            a mine lies on a void, or there are only voids.
    """

    voids: Converted[bytes, None] = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self._fit_topology(getattr(self.topology, "voids", b"") if self.voids is None else self.voids)
        object.__setattr__(self, "voids", self.topology.voids)
        if strays := self.cells.translate(None, b"\0\1"):
            raise InvalidRequest(f"A cell must be from 0 to 1, not {strays[0]}.")
        if self.voids and 0 not in self.voids:
            raise InvalidRequest("The board is all voids; it must have at least one cell.")
        if self.voids and (both := int.from_bytes(self.cells) & int.from_bytes(self.voids)):
            x, y = cells_marked(both.to_bytes(len(self.cells)), 1, self.width)[0]
            raise InvalidRequest(f"The mine at {x},{y} is on a void, which is no part of the board.")

    @classmethod
    def on(cls, topology: Topology, cells: bytes) -> Self:
        """Returns the layout with these `cells`, and the size and voids of a topology."""
        return cls(topology.width, topology.height, cells, topology.voids, topology=topology)

    @classmethod
    def from_mines(
        cls, width: int, height: int, mine_cells: Iterable[Cell], topology: Topology | None = None
    ) -> Self:
        """Returns a layout of the given size, with a mine at each `(x, y)` of `mine_cells`.

        Raises:
            InvalidRequest: A side is not from 1 to 255, or a mine is off the board or listed twice.
        """
        plain = rectangle(width, height)
        cells = bytearray(width * height)
        for x, y in mine_cells:
            if not (0 <= x < width and 0 <= y < height):
                raise InvalidRequest(f"The mine at {x},{y} is off the {width}x{height} board.")
            if cells[y * width + x]:
                raise InvalidRequest(f"The mine at {x},{y} is listed twice.")
            cells[y * width + x] = 1
        return cls(width, height, bytes(cells), topology=topology or plain)

    @property
    def mines(self) -> int:
        """The number of mines."""
        return self.cells.count(1)

    @property
    def mine_cells(self) -> list[Cell]:
        """The `(x, y)` of every mine, in reading order."""
        return cells_marked(self.cells, 1, self.width)

    @property
    def grid(self) -> list[list[int | None]]:
        """The board as rows: `grid[y][x]` is -1 for a mine, None for a void, or else the cell's number."""
        return in_rows([_GRID_VALUES[number] for number in self.numbers], self.width)

    @property
    def numbers(self) -> bytes:
        """A byte for each cell, like `cells`: its clue as in `Position`, 11 for a void, 12 for a mine."""
        return numbers_of(self.cells, self.topology.adjacency)

    def symbols(self, safe: str, mine: str, void: str = VOID_SYMBOL) -> str:
        """Returns one of the three ASCII characters for each cell, row by row, with nothing between rows."""
        if not self.voids:
            return self.cells.translate(bytes.maketrans(b"\0\1", (safe + mine).encode())).decode()
        table = bytes.maketrans(CLUES + bytes([VOID, MINE]), (safe * len(CLUES) + void + mine).encode())
        return self.numbers.translate(table).decode()

    def shows(self, position: Position) -> bool:
        """Returns whether a player could see `position` on this layout. Flags may be anywhere."""
        return position.topology == self.topology and agrees(position.cells, self.numbers)
