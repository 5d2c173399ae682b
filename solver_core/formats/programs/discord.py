"""A board to play in a Discord message: every cell a spoiler, but for the first opening."""

import re
from contextlib import suppress

from solver_core.board import HIDDEN, VOID, VOID_SYMBOL, Cell, Layout, Position, cells_marked
from solver_core.board.game import opening_position
from solver_core.errors import InvalidRequest, quoted
from solver_core.formats.context import Context
from solver_core.formats.decoding import SNIFFED_CHARACTERS
from solver_core.formats.results import LayoutAndClick, Reading
from solver_core.formats.text import text_layouts, text_positions
from solver_core.formats.text.lines import MAX_LINES
from solver_core.formats.totals import Stated

MAX_MESSAGE = 2000
MAX_ELEMENTS = 199
"""Of emoji and spoilers together. Discord takes a message with more, but does not show the rest."""
# A mine is -1 in a grid, and so picks the last.
_EMOJI = (":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:", ":boom:")
# Discord trims and narrows spaces, so a void is an emoji too: one that is mostly blank, and looks like `~`.
_VOID_EMOJI, _VOID_CHARACTER = ":wavy_dash:", "〰"
_SYMBOLS = {
    _VOID_EMOJI: VOID_SYMBOL,
    **dict(zip(_EMOJI, "012345678*", strict=True)),
    **dict.fromkeys([":bomb:", ":collision:"], "*"),
    **dict.fromkeys([":triangular_flag_on_post:", ":triangular_flag:", ":flag_black:"], "🚩"),
    **dict.fromkeys([":question:", ":grey_question:"], "❓"),
    **dict.fromkeys([":white_large_square:", ":white_medium_square:"], "⬜"),
    **dict.fromkeys([":black_large_square:", ":black_medium_square:"], "⬛"),
    **{":blue_square:": "🟦", ":green_square:": "🟩", ":brown_square:": "🟫", ":x:": "x"},
}
_NAME = re.compile(r":[a-z_]{1,30}:", re.IGNORECASE)
_SPOILER = re.compile(r"\|\| ?([^|\s]{1,32}) ?\|\|")
_SIGNATURE = re.compile(rf"{'|'.join(_SYMBOLS)}|{_SPOILER.pattern}", re.IGNORECASE)
_CELL = re.compile(rf"{'|'.join(_EMOJI[:-1])}|{_SPOILER.pattern}", re.IGNORECASE)
_STRAY = re.compile(r"(?:\||:[a-z]|[a-z]:\S)\S*", re.IGNORECASE)
_ONLY_SPOILERS = re.compile(r"\|\| ?\|\||^\s*\|\|[^|]+\|\|\s*$|[^\x00-\x7f]\|\|", re.MULTILINE)


def is_message(text: str) -> bool:
    """A table with bars and empty cells has `||` too, but it has lone bars as well."""
    head = text[:SNIFFED_CHARACTERS]
    if not _SIGNATURE.search(head):
        return False
    rows = [
        line for line in head.split("\n")[: -1 if len(text) > len(head) else None] or [head] if "||" in line
    ]
    if not rows or _NAME.search("".join(rows)):
        return len(_NAME.findall(head)) > 1 or bool(_NAME.fullmatch(_SPOILER.sub(r"\1", head.strip())))
    return bool(_ONLY_SPOILERS.search(head)) and not any("|" in _SPOILER.sub("", row) for row in rows)


def read_layout(text: str, context: Context) -> LayoutAndClick:
    layout, _ = text_layouts.read(_as_rows(text, r"\1"), context)
    return layout, _first_click(layout, _uncovered(text, context)) if _SPOILER.search(text) else None


def read_position(text: str, context: Context) -> Reading:
    """Spoilers are hidden cells, unless every cell is one."""
    seen = _uncovered(text, context) if _SPOILER.search(text) else None
    if seen is None or set(seen.cells) <= {HIDDEN, VOID}:
        return text_positions.read(_as_rows(text, r"\1"), context)
    reading = text_positions.read(_as_rows(text, "?"), context)
    with suppress(InvalidRequest):
        layout, _ = text_layouts.read(_as_rows(text, r"\1"), Context())
        return reading._replace(stated=(Stated(layout.mines),))
    return reading


def _as_rows(text: str, for_a_spoiler: str) -> str:
    lines = []
    for line in text.replace(_VOID_CHARACTER, VOID_SYMBOL).split("\n", MAX_LINES):
        bare = _NAME.sub(
            lambda name: _SYMBOLS.get(name[0].lower(), name[0]), _SPOILER.sub(for_a_spoiler, line)
        )
        # A damaged row must not pass for a title.
        if len(_CELL.findall(line)) > 1 and (stray := _STRAY.search(bare)):
            raise InvalidRequest(f"A row of the Discord message has {quoted(stray[0])}, which is no cell.")
        lines.append(bare)
    return "\n".join(lines) + "\n"


def _uncovered(text: str, context: Context) -> Position | None:
    with suppress(InvalidRequest):
        return text_positions.read(_as_rows(text, "?"), Context(budget=context.budget)).position
    return None


def _first_click(layout: Layout, seen: Position | None) -> Cell | None:
    """A cell that opens just what is uncovered. Any zero of an opening is as good as another."""
    if (
        seen is None
        or (seen.width, seen.height) != (layout.width, layout.height)
        or min(seen.cells) >= HIDDEN
    ):
        return None
    cell = cells_marked(seen.cells, min(seen.cells), seen.width)[0]
    return cell if opening_position(layout, cell) == seen else None


def write(layout: Layout, first_click: Cell | None) -> str:
    seen = opening_position(layout, first_click)
    if (elements := len(seen.cells) + seen.cells.count(HIDDEN)) > MAX_ELEMENTS:
        raise _too_large(layout, f"{elements:,} emoji and spoilers", MAX_ELEMENTS)
    message = "\n".join(
        "".join(_cell(number, seen[x, y] == HIDDEN) for x, number in enumerate(row))
        for y, row in enumerate(layout.grid)
    )
    if len(message) > MAX_MESSAGE:
        raise _too_large(layout, f"{len(message):,} characters", MAX_MESSAGE)
    return message + "\n"


def _too_large(layout: Layout, taken: str, most: int) -> InvalidRequest:
    return InvalidRequest(
        f"This {layout.width}x{layout.height} board takes {taken}, but a Discord message holds {most:,}. "
        "Choose a smaller one: 10x10 fits if its first click is safe."
    )


def _cell(number: int | None, is_hidden: bool) -> str:
    emoji = _VOID_EMOJI if number is None else _EMOJI[number]
    return f"||{emoji}||" if is_hidden else emoji
