"""The phrases that steps are built from."""

import re
from collections.abc import Iterable, Sequence

from solver_core.board import Cell
from solver_core.kernels.explain.clue import Clue

MOST_NAMED = 8
"""A sentence counts longer lists of cells or clues instead of naming them."""

_CELL_NAME = re.compile(r"\((-?\d+),(-?\d+)\)")


def in_reading_order(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(cells, key=lambda cell: cell[::-1]))


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def series(phrases: Sequence[str]) -> str:
    return phrases[0] if len(phrases) == 1 else f"{', '.join(phrases[:-1])} and {phrases[-1]}"


def cell_name(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def cells_named_in(text: str) -> tuple[Cell, ...]:
    return in_reading_order({(int(x), int(y)) for x, y in _CELL_NAME.findall(text)})


def with_cells_moved(text: str, right: int, down: int) -> str:
    return _CELL_NAME.sub(lambda name: cell_name((int(name[1]) + right, int(name[2]) + down)), text)


def cell_names(cells: Sequence[Cell]) -> str:
    if len(cells) > MOST_NAMED:
        return f"{cell_name(cells[0])} and {len(cells) - 1} other cells"
    return series([cell_name(cell) for cell in cells])


def clue_name(clue: Clue) -> str:
    return f"the {clue.number} at {cell_name(clue.cell)}"


def clue_names(clues: Sequence[Clue]) -> str:
    if len(clues) > MOST_NAMED:
        return f"{clue_name(clues[0])} and {len(clues) - 1} other clues"
    return series([clue_name(clue) for clue in clues])


def mine_count(count: int, kind: str = "") -> str:
    """`1 mine`, or with a kind, `2 more mines`."""
    return f"{count} {kind}{' ' if kind else ''}{'mine' if count == 1 else 'mines'}"


def needed(clue: Clue) -> str:
    return mine_count(clue.need, "more" if clue.need < clue.number else "")


def state_name(is_mine: bool) -> str:
    return "a mine" if is_mine else "safe"


def verdict(safe_cells: Sequence[Cell], mine_cells: Sequence[Cell]) -> str:
    """`(0,0) is a mine, and (1,0) and (2,0) are safe`."""
    clauses = []
    if mine_cells:
        clauses.append(f"{cell_names(mine_cells)} {'is a mine' if len(mine_cells) == 1 else 'are mines'}")
    if safe_cells:
        clauses.append(f"{cell_names(safe_cells)} {'is' if len(safe_cells) == 1 else 'are'} safe")
    return ", and ".join(clauses)
