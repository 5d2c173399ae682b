"""Cells, numbers and clues."""

from functools import cache
from typing import NamedTuple


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines."""

    cells: frozenset
    need: int


def all_cells(width, height, voids=frozenset()):
    return [(x, y) for y in range(height) for x in range(width) if (x, y) not in voids]


def in_reading_order(cells):
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))


@cache
def neighbours(width, height, cell):
    x, y = cell
    square = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
    return frozenset((x, y) for x, y in square if 0 <= x < width and 0 <= y < height)


def number(width, height, layout, cell):
    return len(neighbours(width, height, cell) & layout)


def flood(width, height, layout, cells, opened=frozenset(), voids=frozenset()):
    """The cells that opening `cells` adds to `opened`, as zeros open their neighbours."""
    found, waiting = set(), list(cells)
    while waiting:
        cell = waiting.pop()
        assert cell not in layout, f"opened the mine at {cell}"
        if cell not in found and cell not in opened and cell not in voids:
            found.add(cell)
            if number(width, height, layout, cell) == 0:
                waiting += neighbours(width, height, cell)
    return found


def draw(width, height, layout, opened, flags=frozenset(), voids=frozenset()):
    """The position in which `opened` show their numbers."""

    def symbol(cell):
        if cell in voids:
            return "~"
        if cell in opened:
            return str(number(width, height, layout, cell))
        return "F" if cell in flags else "?"

    return ["".join(symbol((x, y)) for x in range(width)) for y in range(height)]


def size_of(rows):
    return len(rows[0]), len(rows)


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
    hidden = frozenset((x, y) for x, y in neighbours(*size_of(rows), cell) if rows[y][x] in "?F")
    return Clue(hidden, int(rows[y][x]))


def clues_of(rows):
    """Every opened cell's clue, by cell."""
    return {cell: clue_at(rows, cell) for cell in cells_showing(rows, "012345678")}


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
