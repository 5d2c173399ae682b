"""The ways in which typed rows may split into cells."""

import re
from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from solver_core.formats.text import grids
from solver_core.formats.text.aligned_rows import Spacing, lined_up
from solver_core.formats.text.grids import EMPTY, MAX_LINE_LENGTH, SEPARATORS, Grid, Split, is_even, symbol_of
from solver_core.formats.text.labels import without_headings
from solver_core.formats.text.staggered_rows import refuse_staggered

_ROWS_IN_A_LINE = "with spaces between its rows"
_SIDE_BY_SIDE = (
    "several_boards",
    "A gap runs down the rows, which may be two boards. They were read as one.",
)
_NUMBER = re.compile(r"-?\d\d?(?:\.\d+)?", re.ASCII)


class Alphabet(NamedTuple):
    symbols: Set[str]
    allows_empty: Callable[[Set[str]], bool] = lambda written: False
    """Whether, beside these symbols, a meaning is left for an empty cell."""
    may_be_staggered: bool = False
    """Whether people might type these cells in rows that do not line up."""


def splits_of(rows: Sequence[str], alphabet: Alphabet, *, is_exact: bool = False) -> list[Split]:
    """Lists the likeliest first. Rows are exact if no editor can have indented or padded them."""
    splits = _splits_of(rows, alphabet, is_exact)
    if alphabet.may_be_staggered:
        refuse_staggered(rows, splits)
    return splits


def _splits_of(rows: Sequence[str], alphabet: Alphabet, is_exact: bool) -> list[Split]:
    for number, row in enumerate(rows, 1):
        if len(row) > MAX_LINE_LENGTH:
            raise grids.too_wide(number, len(rows))
    filled = [row for row in rows if row.strip()]
    separator = next((each for each in SEPARATORS if any(each in row.strip() for row in filled)), None)
    if not separator and _are_tabs_cells(rows):
        separator = "\t"
    if separator:
        return _splits_at(separator, rows, alphabet)
    plain = _without_spaces(filled, alphabet, is_alone=len(rows) == 1)
    may_be_cells = alphabet.allows_empty(set("".join(filled)) - {" ", "\t"})
    is_settled = plain.manner == _ROWS_IN_A_LINE and is_even(plain.grid)
    is_settled |= _is_own_array(plain.grid, alphabet)
    if (not may_be_cells and is_even(plain.grid)) or is_settled or _are_columns_of_codes(filled, alphabet):
        return [plain]
    aligned = lined_up(rows)
    return Spacing(aligned, plain, is_exact).splits() if aligned else [plain]


def _are_tabs_cells(rows: Sequence[str]) -> bool:
    """With one filled cell in a row, no tab stands between two. They may then be mere indentation."""
    if len(rows) < 2:
        return False
    counts, written = {row.count("\t") for row in rows}, {row.strip() for row in rows}
    has_one_symbol = len(written) == 1 and len(min(written)) == 1
    return (
        len(counts) == 1 and 0 not in counts and (has_one_symbol or any(row.endswith("\t") for row in rows))
    )


def _without_spaces(rows: Sequence[str], alphabet: Alphabet, is_alone: bool) -> Split:
    if not any(len(row.split()) > 1 for row in rows):
        return Split([row.strip() for row in rows], "without its spaces")
    words = without_headings([row.split() for row in rows], alphabet.symbols)
    cells = [[symbol_of(word) for word in row] for row in words]
    if all(len(cell) == 1 or cell in alphabet.symbols for row in cells for cell in row) or _is_matrix(cells):
        return Split(cells, "with spaces between its cells")
    if is_alone:
        return Split(words[0], _ROWS_IN_A_LINE)
    has_gap = len({tuple(map(len, row)) for row in words}) == 1 and len(words[0]) > 1
    return Split(
        ["".join(row) for row in words], "without its spaces", doubt=_SIDE_BY_SIDE if has_gap else None
    )


def _is_matrix(cells: Grid) -> bool:
    """In a matrix of numbers, `-2` or `13` is one unknown symbol, and not two cells."""
    lengths = {tuple(map(len, row)) for row in cells}
    return (
        is_even(cells) and len(lengths) > 1 and all(_NUMBER.fullmatch(cell) for row in cells for cell in row)
    )


def _is_own_array(cells: Grid, alphabet: Alphabet) -> bool:
    """NumPy pads a 9 to line up with a 10. Where 9 is no symbol of text, that space cannot be a cell."""
    words = grids.symbols_in(cells)
    has_nine = "9" in words and "9" not in alphabet.symbols
    return has_nine and is_even(cells) and all(map(str.isdecimal, words)) and max(map(len, words)) == 2


def _are_columns_of_codes(rows: Sequence[str], alphabet: Alphabet) -> bool:
    """As NumPy prints a matrix: symbols such as `10` or `-1`, with their right edges in line."""
    words = {symbol_of(word) for row in rows for word in row.split()}
    edges = {tuple(word.end() for word in re.finditer(r"\S+", row)) for row in rows}
    if len(edges) != 1 or len(min(edges)) < 2 or words <= {"1", "2", "11", "12"}:  # Those may be clues.
        return False
    return words <= alphabet.symbols and any(len(word) > 1 for word in words)


def _splits_at(separator: str, rows: Sequence[str], alphabet: Alphabet) -> list[Split]:
    rows = [row.strip(" " if separator == "\t" else None) for row in rows if row.strip() or separator in row]
    if separator == "|" and all(row.startswith("|") and row.endswith("|") for row in rows):
        rows = [row[1:-1] for row in rows]
    pieces = [row.split(separator) for row in rows]
    words = [[word.strip() for word in row] for row in pieces]
    filled = [[word for word in row if word] for row in words if any(row)]
    if not any(len(row) > 1 for row in pieces) and any(len(row) > 1 for row in rows):  # Each in a frame.
        is_padded = all(row.startswith(" ") and row.endswith(" ") for row in rows)
        return splits_of([row[1:-1] if is_padded else row for row in rows], alphabet, is_exact=True)
    is_long = [len(word) > 1 and symbol_of(word) not in alphabet.symbols for row in filled for word in row]
    if all(len(row) == 1 for row in filled) and any(is_long):
        return splits_of([row[0] for row in filled], alphabet)  # Whole rows in one column of a spreadsheet.
    if len(filled) == 1 and any(is_long) and is_even(filled[0]):
        return [Split(filled[0])]  # Whole rows in one line.
    if not is_even(words) and is_even(filled) and _are_stray(words, filled, alphabet):
        words = filled
    return [Split(without_headings([[symbol_of(word) for word in row] for row in words], alphabet.symbols))]


def _are_stray(words: Grid, filled: Grid, alphabet: Alphabet) -> bool:
    """Whether the empty cells, without which the rows agree, are no cells at all."""
    only_trail = all(EMPTY not in row[: len(filled[0])] for row in words if any(row))
    return only_trail or not alphabet.allows_empty(grids.symbols_in(filled))
