"""The two grids: a layout says where the mines are, a position says what the player sees."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from solver_core.errors import InvalidRequest, OffBoard, checked_choice
from solver_core.kernels.uncovering import agrees, numbers_of

Cell = tuple[int, int]
"""`(x, y)`, zero-based from the top left."""

MAX_SIDE = 255

HIDDEN = 9
"""The value of a position's cell that is neither opened nor flagged. Opened cells are 0 to 8."""

FLAG = 10
"""The value of a position's cell that the player has flagged."""

VOID = 11
"""The value of a cell that is no part of the board: it is safe, and shows no number."""

VOID_SYMBOL = "~"

MINE = 12
"""The value of a mine in `Layout.numbers`."""

KNOWN_SAFE = 13
"""The value of a position's cell that is known to be safe, and shows no number."""

_GRID_VALUES = (*range(9), None, None, None, -1)
"""What `Layout.grid` has for each value of `Layout.numbers`."""

POSITION_SYMBOLS = b"012345678?F~S"
POSITION_VALUES = bytes([*range(VOID + 1), KNOWN_SAFE])
_TO_SYMBOLS = bytes.maketrans(POSITION_VALUES, POSITION_SYMBOLS)


class Side(StrEnum):
    """A side of a position.

    Attributes:
        LEFT: The column with x = 0.
        TOP: The row with y = 0.
        RIGHT: The last column.
        BOTTOM: The last row.
    """

    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"


class Preset(NamedTuple):
    """A standard size of board. `PRESETS` has one each for beginner, intermediate, expert and evil.

    Attributes:
        width: The number of columns.
        height: The number of rows.
        mines: The number of mines.
    """

    width: int
    height: int
    mines: int


PRESETS = {
    "beginner": Preset(9, 9, 10),
    "intermediate": Preset(16, 16, 40),
    "expert": Preset(30, 16, 99),
    "evil": Preset(30, 20, 130),
}
"""The standard sizes of board, by name."""

# The presets, the beginner's board of early Windows, and Google's three.
_USUAL_GAMES = (*PRESETS.values(), (8, 8, 10), (10, 8, 10), (18, 14, 40), (24, 20, 99))


def usual_total(width: int, height: int) -> int | None:
    """The mines that well-known games put on a board of this size, either way up."""
    return next((mines for *sides, mines in _USUAL_GAMES if sorted(sides) == sorted((width, height))), None)


class InputWarning(NamedTuple):
    """Something that was dropped, assumed or doubted when a board was read.

    Attributes:
        code: A short name for its kind, which stays the same from release to release.
        detail: What it was, and what to do about it.
        cells: The cells that it is about, if any.
    """

    code: str
    detail: str
    cells: tuple[Cell, ...] = ()


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidRequest(f"The board is {width}x{height}; each side must be from 1 to {MAX_SIDE}.")


def checked_voids(width: int, height: int, voids: bytes) -> bytes:
    """A board's shape in the one form that `Layout.voids` has, which is empty if no cell is left out."""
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
class _Grid:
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
    """Where the mines of a board are.

    `layout[x, y]` is 1 for a mine and 0 for a safe cell, counting from 0 at the top left. A cell off the
    board raises an `IndexError`. To make a layout, use `from_mines` or `read_layout`.

    Attributes:
        width: The number of columns, from 1 to 255.
        height: The number of rows, from 1 to 255.
        cells: One byte for each cell, 1 or 0, row by row from the top left.
        voids: Empty for a rectangle. For another shape it is like `cells`, with 1 where there is no cell.
            If it is given as all zeros, it becomes empty.

    Raises:
        InvalidRequest: A side is out of range, `cells` or `voids` has the wrong length or another value,
            a mine lies on a void, or there are only voids.
    """

    voids: bytes = b""

    def __post_init__(self) -> None:
        self._check(b"\0\1", "from 0 to 1")
        if self.voids:
            object.__setattr__(self, "voids", checked_voids(self.width, self.height, self.voids))
        if self.voids and (both := int.from_bytes(self.cells) & int.from_bytes(self.voids)):
            x, y = cells_marked(both.to_bytes(len(self.cells)), 1, self.width)[0]
            raise InvalidRequest(f"The mine at {x},{y} is on a void, which is no part of the board.")

    @classmethod
    def from_mines(cls, width: int, height: int, mine_cells: Iterable[Cell]) -> Self:
        """Returns a layout of the given size, with a mine at each `(x, y)` of `mine_cells`.

        Raises:
            InvalidRequest: A side is not from 1 to 255, or a mine is off the board or listed twice.
        """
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
        """The number of mines."""
        return self.cells.count(1)

    @property
    def mine_cells(self) -> list[Cell]:
        """The `(x, y)` of every mine, in reading order."""
        return cells_marked(self.cells, 1, self.width)

    # `Any` stands for None, so that typed programs which only meet rectangles need not check for it.
    @property
    def grid(self) -> list[list[int | Any]]:
        """The board as rows: `grid[y][x]` is -1 for a mine, None for a void, or else the cell's number."""
        values = [_GRID_VALUES[number] for number in self.numbers]
        return [values[start : start + self.width] for start in range(0, len(values), self.width)]

    @property
    def numbers(self) -> bytes:
        """A byte for each cell, like `cells`: the number of mines around it, 11 for a void, 12 for a mine."""
        return numbers_of(self.cells, self.voids, self.width)

    def symbols(self, safe: str, mine: str, void: str = VOID_SYMBOL) -> str:
        """Returns one of the three ASCII characters for each cell, row by row, with nothing between rows."""
        if not self.voids:
            return self.cells.translate(bytes.maketrans(b"\0\1", (safe + mine).encode())).decode()
        table = bytes.maketrans(bytes(range(MINE + 1)), (safe * VOID + void + mine).encode())
        return self.numbers.translate(table).decode()

    def shows(self, position: "Position") -> bool:
        """Returns whether a player could see `position` on this layout. Flags may be anywhere."""
        return position.width == self.width and agrees(position.cells, self.numbers)


@dataclass(frozen=True, slots=True)
class Position(_Grid):
    """What the player sees of a board during a game.

    `position[x, y]` is the number of an opened cell, from 0 to 8; `HIDDEN` (9) for a cell that is neither
    opened nor flagged; `FLAG` (10) for a flagged one; `VOID` (11) where a shaped board has no cell; or
    `KNOWN_SAFE` (13) for a safe cell that shows no number. Cells count from 0 at the top left, and one off
    the board raises an `IndexError`. To make a position from text, use `read_position`.

    Attributes:
        width: The number of columns, from 1 to 255.
        height: The number of rows, from 1 to 255.
        cells: One byte for each cell, with the values above, row by row from the top left.
        continues: The sides past which the board goes on. Their clues also count cells that are out of sight.
        uncertain_cells: `HIDDEN` cells that could not be made out, and so may be open. None is ever advised.

    Raises:
        InvalidRequest: A side is out of range, `cells` has the wrong length or another value, or an uncertain
            cell is not `HIDDEN`.
    """

    continues: tuple[Side, ...] = ()
    uncertain_cells: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        self._check(POSITION_VALUES, "from 0 to 11, or 13")
        if self.continues:
            self._check_sides()
        if self.uncertain_cells and (
            shown := [cell for cell in self.uncertain_cells if self[cell] != HIDDEN]
        ):
            raise InvalidRequest(f"The cell {min(shown)} is uncertain, so it must be hidden.")

    def _check_sides(self) -> None:
        given = {checked_choice("A side", side, Side) for side in self.continues}
        object.__setattr__(self, "continues", tuple(side for side in Side if side in given))
        left, top, right, bottom = (side in given for side in Side)
        if max(left + self.width + right, top + self.height + bottom) > MAX_SIDE:
            raise InvalidRequest(
                f"A board has at most {MAX_SIDE} cells a side, so this {self.width}x{self.height} one cannot "
                "go on. If it is whole, give continues=none."
            )

    @property
    def is_fully_seen(self) -> bool:
        """Whether it is a whole board, on which no cell is uncertain and every safe one shows its number."""
        return not (self.continues or self.uncertain_cells or KNOWN_SAFE in self.cells)

    def with_cells(self, cells: Iterable[Cell], value: int) -> Self:
        """Returns a copy in which these cells have that value, and are not uncertain."""
        changed, values = set(cells), bytearray(self.cells)
        for cell in changed:
            values[self.index(cell)] = value
        return replace(self, cells=bytes(values), uncertain_cells=frozenset(self.uncertain_cells) - changed)

    @property
    def flags(self) -> int:
        """The number of flagged cells."""
        return self.cells.count(FLAG)

    @property
    def rows(self) -> list[str]:
        """The rows as text: a digit is an opened cell, `?` a hidden one, `F` a flag, `~` a void, `S` safe."""
        text = self.cells.translate(_TO_SYMBOLS).decode()
        return [text[start : start + self.width] for start in range(0, len(text), self.width)]
