"""The two grids: a layout says where the mines are, a position says what the player sees."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from solver_core.errors import InvalidRequest, OffBoard

Cell = tuple[int, int]
"""`(x, y)`, zero-based from the top left."""

MAX_SIDE = 255

# A position's cells: 0 to 8 are opened.
HIDDEN = 9
FLAG = 10

_POSITION_SYMBOLS = b"012345678?F"
_POSITION_VALUES = bytes(range(len(_POSITION_SYMBOLS)))
_TO_SYMBOLS = bytes.maketrans(_POSITION_VALUES, _POSITION_SYMBOLS)


class Preset(NamedTuple):
    width: int
    height: int
    mines: int


PRESETS = {
    "beginner": Preset(9, 9, 10),
    "intermediate": Preset(16, 16, 40),
    "expert": Preset(30, 16, 99),
    "evil": Preset(30, 20, 130),
}


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidRequest(f"The board is {width}x{height}; each side must be from 1 to {MAX_SIDE}.")


def check_first_click(width: int, height: int, cell: Cell) -> None:
    x, y = cell
    if not (0 <= x < width and 0 <= y < height):
        raise InvalidRequest(
            f"first_click {x},{y} is off the {width}x{height} board: "
            f"x runs from 0 to {width - 1} and y from 0 to {height - 1}."
        )


@dataclass(frozen=True, slots=True)
class _Grid:
    """One byte a cell, in reading order: the form that the kernels take."""

    width: int
    height: int
    cells: bytes

    def _check(self, values: bytes) -> None:
        check_size(self.width, self.height)
        if len(self.cells) != self.width * self.height:
            raise InvalidRequest(f"{len(self.cells)} cells do not fill a {self.width}x{self.height} board.")
        if strays := self.cells.translate(None, values):
            raise InvalidRequest(f"A cell must be from 0 to {values[-1]}, not {strays[0]}.")

    def __getitem__(self, cell: Cell) -> int:
        """Returns the value at `[x, y]`. Raises `OffBoard`, an `IndexError`, if there is no such cell."""
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise OffBoard(f"The cell {x},{y} is off the {self.width}x{self.height} board.")
        return self.cells[y * self.width + x]

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        x, y = cell
        for near_y in range(max(y - 1, 0), min(y + 2, self.height)):
            for near_x in range(max(x - 1, 0), min(x + 2, self.width)):
                if (near_x, near_y) != cell:
                    yield near_x, near_y


def cells_marked(marks: bytes, mark: int, width: int) -> list[Cell]:
    """The cells whose byte in a grid is `mark`, in reading order."""
    found = []
    index = marks.find(mark)
    while index >= 0:
        found.append((index % width, index // width))
        index = marks.find(mark, index + 1)
    return found


@dataclass(frozen=True, slots=True)
class Layout(_Grid):
    """Where the mines are: a cell is 1 for a mine and 0 for safe."""

    def __post_init__(self) -> None:
        self._check(b"\0\1")

    @classmethod
    def from_mines(cls, width: int, height: int, mine_cells: Iterable[Cell]) -> Self:
        check_size(width, height)
        cells = bytearray(width * height)
        for x, y in mine_cells:
            if not (0 <= x < width and 0 <= y < height):
                raise InvalidRequest(f"The mine at {x},{y} is off the {width}x{height} board.")
            if cells[y * width + x]:
                raise InvalidRequest(f"The mine at {x},{y} is listed twice.")
            cells[y * width + x] = 1
        return cls(width, height, bytes(cells))

    @property
    def mines(self) -> int:
        return self.cells.count(1)

    @property
    def mine_cells(self) -> list[Cell]:
        return cells_marked(self.cells, 1, self.width)

    @property
    def grid(self) -> list[list[int]]:
        """`grid[y][x]` is -1 for a mine, else the cell's number."""
        grid = [[0] * self.width for _ in range(self.height)]
        mine_cells = self.mine_cells
        for mine in mine_cells:
            for x, y in self.neighbours(mine):
                grid[y][x] += 1
        for x, y in mine_cells:
            grid[y][x] = -1
        return grid


@dataclass(frozen=True, slots=True)
class Position(_Grid):
    """What the player sees: a cell is its number from 0 to 8, `HIDDEN` or `FLAG`."""

    def __post_init__(self) -> None:
        self._check(_POSITION_VALUES)

    @property
    def flags(self) -> int:
        return self.cells.count(FLAG)

    @property
    def rows(self) -> list[str]:
        """Digits, `?` for a hidden cell and `F` for a flag."""
        text = self.cells.translate(_TO_SYMBOLS).decode()
        return [text[start : start + self.width] for start in range(0, len(text), self.width)]
