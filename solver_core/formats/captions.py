"""What people put around a grid: titles, notes and numbered headings. A mistyped row is never one."""

import re
from collections.abc import Sequence, Set
from string import ascii_lowercase

SEPARATORS = "|;,\t"
MAX_LINE_LENGTH = 8192

_PUNCTUATION = str.maketrans("", "", SEPARATORS + " ")
_WORD = re.compile(f"[^ {SEPARATORS}]+")
_SIZE_IN_NUMBERS = re.compile(r"(\d{1,3}) (\d{1,3})(?: \d{1,5})? ?")
_WORD_LETTERS = 3
_MIN_HEADINGS = 4


def cells_of(line: str) -> str:
    return line[:MAX_LINE_LENGTH].translate(_PUNCTUATION)


def without_captions(lines: list[str], symbols: Set[str]) -> list[str]:
    """Drops titles above the grid and notes below it."""
    known = "".join(symbols) + SEPARATORS + " /"
    lines = _without_row_like_title(lines, known)
    rows = [index for index, line in enumerate(lines) if cells_of(line) and not line.strip(known)]
    if not rows:
        return lines
    start, stop = rows[0], rows[-1] + 1
    first_row = lines[start].partition("/")[0]

    def kept(outer: list[str]) -> list[str]:
        """Of lines that lead away from the grid, those before the first caption."""
        captions = (index for index, line in enumerate(outer) if _is_caption(line, known, first_row))
        return outer[: next(captions, len(outer))]

    return kept(lines[:start][::-1])[::-1] + lines[start:stop] + kept(lines[stop:])


def _without_row_like_title(lines: list[str], known: str) -> list[str]:
    """Drops the two kinds of title that could pass for a row: an underline of dashes, and a size."""
    if len(lines) > 2 and lines[0].strip(known) and set(lines[1].strip()) == {"-"}:
        is_row = len(cells_of(lines[1])) == len(cells_of(lines[2]))
        return lines if is_row else [lines[0], *lines[2:]]
    return lines[1:] if lines and _states_size(lines[0], lines[1:]) else lines


def _states_size(line: str, rest: list[str]) -> bool:
    """`4x3` or `4 3` is made of a position's symbols, but is no row if it is the size of what follows."""
    rows = [cells for line in rest if (cells := cells_of(line))]
    if not rows:
        return False
    width, height = str(len(rows[0])), str(len(rows))
    if numbers := _SIZE_IN_NUMBERS.fullmatch(line):
        may_be_row = len(rows[0]) in (len(line), len(cells_of(line)), len(line.split()))
        return numbers.groups() in ((width, height), (height, width)) and not may_be_row
    has_x = any("x" in row for row in rows)
    return cells_of(line) in (f"{width}x{height}", f"{height}x{width}") and not has_x


def _is_caption(line: str, known: str, first_row: str) -> bool:
    line = line[:MAX_LINE_LENGTH].strip()
    if not line.strip(known) or _is_row_with_a_word(line, known, first_row):
        return False
    if _names_columns(_WORD.findall(line)):  # Left for `without_headings`: it vouches for the rows' numbers.
        return False
    cells = cells_of(line)
    strangers = [symbol for symbol in cells if symbol not in known]
    has_word = len({symbol for symbol in strangers if symbol.isalpha()}) >= _WORD_LETTERS
    if len(cells) == len(cells_of(first_row)):
        return has_word and (" " in line or 2 * len(strangers) >= len(cells))
    return has_word or bool(re.match(r"\d+x\d+\b", cells)) or 3 * len(strangers) > len(cells)


def _is_row_with_a_word(line: str, known: str, first_row: str) -> bool:
    """A row with a remark after it, or with a word such as `#VALUE!` in one cell."""
    width = len(cells_of(first_row))
    valid_start = line[: len(line) - len(line.lstrip(known))]
    if width > 1 and valid_start.endswith((" ", "\t")) and len(cells_of(valid_start)) == width:
        return True
    words, row_words = _WORD.findall(line), _WORD.findall(first_row[:MAX_LINE_LENGTH])
    valid = sum(len(word) <= 2 and not word.strip(known) for word in words)
    return len(row_words) > 1 and 2 * valid > max(len(words), len(row_words))


def without_headings(grid: list[list[str]]) -> list[list[str]]:
    """Drops the names of columns and rows. No board's edge counts up from 0 or 1 as far as they do."""
    top, *body = grid
    has_corner = top[:1] == [""] or all(len(row) in (2, len(top) + 1) for row in body)
    names = top[1:] if top[:1] == [""] else top
    has_top = bool(body) and (_names_columns(names) or (len(names) >= _MIN_HEADINGS and _counts_up(names)))
    rows = body if has_top else grid
    may_have_side = (has_top and has_corner) or len(rows) >= _MIN_HEADINGS
    if may_have_side and all(len(row) > 1 for row in rows) and _counts_up([row[0] for row in rows]):
        return [row[1:] for row in rows]
    return rows


def _names_columns(cells: list[str]) -> bool:
    return len(cells) >= _WORD_LETTERS and cells == list(ascii_lowercase[: len(cells)])


def _counts_up(cells: Sequence[str]) -> bool:
    return any(all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1))
