"""Splits rows of equal length with spaces in them. A space may be a cell, a separator or a margin."""

import re
from collections.abc import Sequence

from solver_core.formats.text.grids import Split

_LEAST_SPACED_COLUMNS = 3
"""Where so many columns have a blank one between each two, those are there for spacing."""


def lined_up(rows: Sequence[str]) -> Sequence[str]:
    """The rows, if they have spaces and one length. Blank lines of any other length are left out."""
    lengths = {len(row) for row in rows if row.strip()} or {len(row) for row in rows if len(rows) > 1}
    if len(lengths) != 1:
        return []
    rows = [row for row in rows if len(row) in lengths]
    return rows if any(" " in row for row in rows) and not any("\t" in row for row in rows) else []


class Spacing:
    """`plain` is how the rows split if no space is a cell. Exact rows cannot have been padded."""

    def __init__(self, rows: Sequence[str], plain: Split, is_exact: bool) -> None:
        self._rows, self._plain, self._is_exact = rows, plain, is_exact
        self._patterns = {re.sub(r"\S", "x", row) for row in rows}
        self._columns = {at for pattern in self._patterns for at, mark in enumerate(pattern) if mark == "x"}
        # As in a layout that shows only its mines. Without its spaces, such a board is all one thing.
        self._has_one_symbol = len(set("".join(rows)) - {" "}) <= 1
        self._as_cells = Split(
            [[symbol.strip() for symbol in row] for row in rows], "with its spaces as cells"
        )

    def splits(self) -> list[Split]:
        """The ways to split the rows, the likeliest first."""
        is_row_with_blanks = len(self._rows) == 1 and "  " in self._rows[0].strip()
        if len(self._patterns) == 1 and self._columns and not is_row_with_blanks:
            return self._where_rows_are_alike()
        if spaced := self._spaced():
            return [spaced, self._as_cells] if self._is_surely_spaced() else [self._as_cells, spaced]
        is_loosely_spaced = all(len(word) == 1 for row in self._rows for word in row.split())
        if is_loosely_spaced and all(row.strip() for row in self._rows) and not self._has_one_symbol:
            return [self._as_cells, _unlikely(self._plain)]
        return [self._as_cells]

    def _where_rows_are_alike(self) -> list[Split]:
        """The spaces are in the same places in every row, so they may all be margins or separators."""
        inner, spaced = self._rows[0].strip(), self._spaced()
        if " " not in inner and self._is_exact:
            return [self._as_cells]
        if spaced and "  " in inner:
            return [spaced, _unlikely(self._as_cells), _unlikely(self._plain)]
        choices = [] if self._is_surely_spaced() and not self._has_one_symbol else [self._as_cells]
        choices = [_unlikely(split) for split in (*choices, spaced) if split]
        return [*choices, self._plain] if self._has_one_symbol else [self._plain, *choices]

    def _spaced(self) -> Split | None:
        """With a space after every cell, if all that is written stands in every other column."""
        offsets = {column % 2 for column in self._columns}
        if len(offsets) != 1:
            return None
        # With so little to go by, it must be typed text that begins and ends with a cell.
        has_little_evidence = self._has_one_symbol or len(self._columns) == 1
        if has_little_evidence and (self._is_exact or offsets == {1} or len(self._rows[0]) % 2 == 0):
            return None
        return Split(
            [row[min(offsets) :: 2] for row in self._as_cells.grid], "with a space between its cells"
        )

    def _is_surely_spaced(self) -> bool:
        is_alternate = len({column % 2 for column in self._columns}) == 1
        return is_alternate and len(self._columns) >= _LEAST_SPACED_COLUMNS + self._has_one_symbol


def _unlikely(split: Split) -> Split:
    return split._replace(is_unlikely=True)
