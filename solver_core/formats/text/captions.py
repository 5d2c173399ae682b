"""Tells titles and notes from the rows of a grid. A mistyped row must give an error, not pass for a title."""

import re
from collections.abc import Set

from solver_core.errors import InvalidRequest, quoted
from solver_core.formats.context import Context
from solver_core.formats.decoding import UNDECODED
from solver_core.formats.text.grids import MAX_LINE_LENGTH, SEPARATORS, cells_of
from solver_core.formats.text.labels import names_columns
from solver_core.formats.totals import SIZE_LINE, total_in

_WORD = re.compile(f"[^ {SEPARATORS}]+")
_WORD_LETTERS = 3
_LABEL_WITH_A_NINE = re.compile(r"^ *+\|? *+(?:9\d?|\d{1,2}9\d?)(?= *[|;,\t])")
_CELL_OF_AN_ARRAY = re.compile(r"1?\d", re.ASCII)
_LIKE_A_ROW = re.compile(r"(?=.*[0-8?*])[0-8?*.#!_xfhum/-]{2,}|[hf]{2,}|[^\w\x00-\x7f]{2,}[0-8]*")
_PART_OF_A_ROW = re.compile(r"[0-8][?*#][0-8?*#f]|[?*][0-8][0-8?*#f]|[0-8]f[0-8?*#]\W")
_NOT_A_ROW = re.compile(r"\d+[x/.-]\d+(?:[x/.-]\d+)?|#\d+|\*+")


def span_of_rows(lines: list[str], symbols: Set[str]) -> slice:
    """The lines between any titles above the grid and any notes below it."""
    # A row of undecoded bytes must be refused, and not set aside as a title.
    known = "".join(symbols) + SEPARATORS + " /" + UNDECODED
    lines = [_LABEL_WITH_A_NINE.sub("0", line, count=1) for line in lines]
    rows = [index for index, line in enumerate(lines) if cells_of(line) and not line.strip(known)]
    rows = [index for index in rows if not SIZE_LINE.fullmatch(lines[index].strip())] or rows
    rows = rows or [index for index, line in enumerate(lines) if line.strip(" ") and not cells_of(line)]
    if not rows:
        return slice(0, len(lines))
    first_row = lines[rows[0]].partition("/")[0]

    def is_caption(index: int) -> bool:
        return _is_caption(lines[index], known, first_row)

    start = next(filter(is_caption, range(rows[0] - 1, -1, -1)), -1) + 1
    # A number or a size just above is left for `bare_grids`, which compares it with the rows.
    start -= start > 0 and bool(SIZE_LINE.fullmatch(above := lines[start - 1].strip()) or above.isdecimal())
    stop = next(filter(is_caption, range(rows[-1] + 1, len(lines))), len(lines))
    if (between := next(filter(is_caption, range(rows[0], rows[-1])), None)) is not None:
        raise InvalidRequest(
            f"{quoted(lines[between].strip())} stands between two rows, and is not one itself. "
            "Give one board at a time, with any words above or below it."
        )
    return slice(start, stop)


def _is_caption(line: str, known: str, first_row: str) -> bool:
    line = line[:MAX_LINE_LENGTH].strip()
    if not line.strip(known) or _is_row_with_a_word(line, known, first_row):
        return False
    if names_columns(_WORD.findall(line)):  # `without_headings` needs it to recognise the rows' labels.
        return False
    cells = cells_of(line)
    unknown = [symbol for symbol in cells if symbol not in known or symbol == "s"]  # `S` is rarely a cell.
    has_word = len({symbol for symbol in unknown if symbol.isalpha()}) >= _WORD_LETTERS
    if total_in(line):
        return True
    if len(cells) == len(cells_of(first_row)):
        return has_word and (" " in line or 2 * len(unknown) >= len(cells))
    return has_word or bool(re.match(r"\d+x\d+\b", cells)) or 3 * len(unknown) > len(cells)


def _is_row_with_a_word(line: str, known: str, first_row: str) -> bool:
    """A row with a remark after it, or with a word such as `#VALUE!` in one cell, or the 9 of an array."""
    width = len(cells_of(first_row))
    valid_start = line[: len(line) - len(line.lstrip(known))]
    if width > 1 and valid_start.endswith((" ", "\t")) and len(cells_of(valid_start)) == width:
        return not (total_in(line) and line[0].isdecimal() and len(line.split()) == 2)  # But not `10 mines`.
    words, row_words = _WORD.findall(line), _WORD.findall(first_row[:MAX_LINE_LENGTH])
    if len(words) == len(row_words) > 1 and all(map(_CELL_OF_AN_ARRAY.fullmatch, words)):
        return True
    valid = sum(len(word) <= 2 and not word.strip(known) for word in words)
    return len(row_words) > 1 and 2 * valid > max(len(words), len(row_words))


def warn_of_rows_set_aside(context: Context) -> None:
    """A title needs no warning, but what looks like a row may have been meant as one."""
    for line in context.captions:
        if is_like_a_row(line):
            context.warn(
                "ignored_text",
                f"{quoted(line)} looks like a row, but stands apart from the board and was not read. "
                "If it is another board, give one at a time.",
            )
            return


def is_like_a_row(line: str) -> bool:
    cells = cells_of(line.lower())
    is_like_one = _LIKE_A_ROW.fullmatch(cells) or ("=" not in line and _PART_OF_A_ROW.search(line.lower()))
    return bool(is_like_one) and not _NOT_A_ROW.fullmatch(cells) and not SIZE_LINE.fullmatch(line)
