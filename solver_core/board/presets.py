"""The sizes of board that well-known games use."""

from typing import NamedTuple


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
