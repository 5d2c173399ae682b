"""A board to play in a Discord message: every cell a spoiler, but for the first opening."""

from solver_core.board import HIDDEN, Cell, Layout
from solver_core.errors import InvalidRequest
from solver_core.formats.openings import opening_position

MAX_MESSAGE = 2000
# A mine is -1 in a grid, and so picks the last.
_EMOJI = (":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:", ":boom:")


def write(layout: Layout, first_click: Cell | None) -> str:
    seen = opening_position(layout, first_click)
    message = "\n".join(
        "".join(
            f"||{_EMOJI[number]}||" if seen[x, y] == HIDDEN else _EMOJI[number]
            for x, number in enumerate(row)
        )
        for y, row in enumerate(layout.grid)
    )
    if len(message) > MAX_MESSAGE:
        raise InvalidRequest(
            f"This {layout.width}x{layout.height} board takes {len(message):,} characters, but a "
            f"Discord message holds {MAX_MESSAGE:,}. Choose a smaller one, such as 13x13."
        )
    return message + "\n"
