"""What the player sees."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from solver_core.board.grid import MAX_SIDE, Grid, in_rows
from solver_core.errors import InvalidRequest, checked_choice
from solver_core.kernels.cells import FLAG, HIDDEN, KNOWN_SAFE, VOID, Cell

POSITION_SYMBOLS = b"012345678?F~S"
POSITION_VALUES = bytes([*range(VOID + 1), KNOWN_SAFE])
FROM_SYMBOLS = bytes.maketrans(POSITION_SYMBOLS, POSITION_VALUES)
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


@dataclass(frozen=True, slots=True)
class Position(Grid):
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
        return in_rows(self.cells.translate(_TO_SYMBOLS).decode(), self.width)
