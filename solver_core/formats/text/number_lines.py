"""The lines of bare numbers that programs and contests put around a layout, or give in place of its rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver_core.board import MAX_SIDE
from solver_core.formats.totals import SIZE_LINE

_MOST_TITLES = _MOST_NOTES = 3
_MOST_LINES = _MOST_TITLES + 1 + _MOST_NOTES + MAX_SIDE
_NUMBER = r"(?:0|[1-9]\d{0,4})"
_PAIR = re.compile(rf"\(?{_NUMBER}(?: ?[,;] ?|[ \t]{{1,8}}){_NUMBER}\)?,?", re.ASCII)
_NOTE = re.compile(rf"{_PAIR.pattern}|{_NUMBER}", re.ASCII)
_HEADINGS = re.compile(r"[a-z]{1,8}[ ,;\t]{1,8}[a-z]{1,8}", re.IGNORECASE)


class RowsAndNotes(NamedTuple):
    size: list[int]
    """The two sides, the shorter first: programs differ on which they give first."""
    board: str
    """The text without the notes."""
    notes: list[str]
    """Lines of one or two numbers, such as a count or the cell at which to start."""


def splits_into_rows_and_notes(text: str) -> Iterator[RowsAndNotes]:
    """Each way to divide the lines under a size into as many rows as it states, and notes."""
    lines = _first_lines(text)
    for above, line in enumerate(lines[: _MOST_TITLES + 1], 1):
        if found := SIZE_LINE.fullmatch(line.strip()):
            size, rest = sorted(map(int, found.group(1, 2))), lines[above:]
            for height in {side for side in size if 0 < len(rest) - side <= _MOST_NOTES}:
                for start in range(len(rest) - height + 1):
                    notes = [note.strip() for note in rest[:start] + rest[start + height :]]
                    if all(map(_NOTE.fullmatch, notes)):
                        yield RowsAndNotes(
                            size, "\n".join([*lines[:above], *rest[start : start + height], ""]), notes
                        )
            return


def is_list_of_cells(text: str) -> bool:
    """Whether it has a pair of coordinates on each line, under any size, count or headings."""
    first, *rest = [line.strip() for line in _first_lines(text)] or [""]
    is_head = _NOTE.fullmatch(first) or SIZE_LINE.fullmatch(first) or _HEADINGS.fullmatch(first)
    return bool(is_head and rest and _PAIR.fullmatch(rest[-1]) and all(map(_NOTE.fullmatch, rest)))


def _first_lines(text: str) -> list[str]:
    lines = text.split("\n", 2 * _MOST_LINES)[: 2 * _MOST_LINES]
    return [line for line in lines if line.strip()]
