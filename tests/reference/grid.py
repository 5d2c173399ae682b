"""Cells, their neighbours, numbers and clues."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

DIGITS = "0123456789abcdefg"


@dataclass(frozen=True, eq=False)  # Hashing by identity keeps the cache of `neighbours` quick.
class Tiling:
    """Which cells are neighbours: give one of `name`, `offsets` and `neighbours`, as the API has them."""

    name: str | None = None
    wrap: bool = False
    offsets: list | None = None
    neighbours: list | None = None

    @property
    def is_square(self):
        return self.name == "square" and not self.wrap

    @property
    def as_json(self):
        """The value of `topology`."""
        return self.name or ({"offsets": self.offsets} if self.offsets else {"neighbours": self.neighbours})


SQUARE = Tiling("square")


class Rows(list):
    """A position that knows its tiling. A plain list of rows is on squares."""

    def __init__(self, rows, tiling):
        super().__init__(rows)
        self.tiling = tiling

    def __repr__(self):
        return super().__repr__() if self.tiling is SQUARE else f"Rows({list(self)}, {self.tiling})"


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines."""

    cells: frozenset
    need: int


def all_cells(width, height, voids=frozenset()):
    return [(x, y) for y in range(height) for x in range(width) if (x, y) not in voids]


def in_reading_order(cells):
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))


@lru_cache(maxsize=200_000)
def neighbours(width, height, cell, tiling=SQUARE):
    """Voids are among them. Where two steps reach one cell it counts once, and a cell is not its own."""
    x, y = cell
    if tiling.neighbours is not None:
        return frozenset((index % width, index // width) for index in tiling.neighbours[y * width + x])
    reached = [(x + dx, y + dy) for dx, dy in tiling.offsets or _steps_from(x, y, tiling.name)]
    if tiling.wrap:
        return frozenset((x % width, y % height) for x, y in reached) - {cell}
    return frozenset((x, y) for x, y in reached if 0 <= x < width and 0 <= y < height)


def _steps_from(x, y, name):
    if name == "hex":
        return [(0, -1), (0, 1), *product((-1, 1), (0, 1 if x % 2 else -1))]
    if name == "triangle":
        tip = -1 if (x + y) % 2 else 1
        in_its_row = product((-2, -1, 1, 2), [0])
        return [*in_its_row, *product(range(-2, 3), [-tip]), *product((-1, 0, 1), [tip])]
    if name == "knight":
        return [*product((-1, 1), (-2, 2)), *product((-2, 2), (-1, 1))]
    assert name == "square"
    return [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def number(width, height, layout, cell, tiling=SQUARE):
    return len(neighbours(width, height, cell, tiling) & layout)


def flood(width, height, layout, cells, opened=frozenset(), voids=frozenset(), tiling=SQUARE):
    """The cells that opening `cells` adds to `opened`, as zeros open their neighbours."""
    found, waiting = set(), list(cells)
    while waiting:
        cell = waiting.pop()
        assert cell not in layout, f"opened the mine at {cell}"
        if cell not in found and cell not in opened and cell not in voids:
            found.add(cell)
            if number(width, height, layout, cell, tiling) == 0:
                waiting += neighbours(width, height, cell, tiling)
    return found


def draw(width, height, layout, opened, flags=frozenset(), voids=frozenset(), tiling=SQUARE):
    """The position in which `opened` show their numbers."""

    def symbol(cell):
        if cell in voids:
            return "~"
        if cell in opened:
            return DIGITS[number(width, height, layout, cell, tiling)]
        return "F" if cell in flags else "?"

    return Rows(("".join(symbol((x, y)) for x in range(width)) for y in range(height)), tiling)


def size_of(rows):
    return len(rows[0]), len(rows)


def tiling_of(rows):
    return rows.tiling if isinstance(rows, Rows) else SQUARE


def neighbours_in(rows, cell):
    return neighbours(*size_of(rows), cell, tiling_of(rows))


def with_symbols(rows, symbols):
    """The position on the same tiling, with the cells of a dict changed."""
    changed = ("".join(symbols.get((x, y), old) for x, old in enumerate(row)) for y, row in enumerate(rows))
    return Rows(changed, tiling_of(rows))


def cells_showing(rows, symbols):
    return [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in symbols]


def hidden_cells(rows):
    """In reading order, flagged ones too."""
    return cells_showing(rows, "?F")


def given_mines(rows, trust_flags):
    """The verdicts that hold before any reasoning."""
    return dict.fromkeys(cells_showing(rows, "F") if trust_flags else [], True)


def clue_at(rows, cell):
    x, y = cell
    hidden = frozenset((x, y) for x, y in neighbours_in(rows, cell) if rows[y][x] in "?F")
    return Clue(hidden, DIGITS.index(rows[y][x]))


def clues_of(rows):
    """Every opened cell's clue, by cell."""
    return {cell: clue_at(rows, cell) for cell in cells_showing(rows, DIGITS)}


def subtract(clue, verdicts):
    """What a clue says of its undecided cells."""
    decided = [cell for cell in clue.cells if cell in verdicts]
    return Clue(clue.cells.difference(decided), clue.need - sum(verdicts[cell] for cell in decided))


def orientations(rows):
    """A grid's eight turns and mirror images, each as a list of strings."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield rows
        yield rows[::-1]
