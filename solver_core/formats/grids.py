"""Splits typed rows into cells, for positions and layouts alike. The caller knows what symbols mean."""

import re
from collections.abc import Sequence, Set
from itertools import islice

from solver_core.board import MAX_SIDE
from solver_core.errors import InvalidRequest
from solver_core.formats.captions import (
    MAX_LINE_LENGTH,
    SEPARATORS,
    cells_of,
    without_captions,
    without_headings,
)
from solver_core.formats.decoding import plain_characters

Grid = Sequence[Sequence[str]]
"""Rows of one length, of lower-case symbols."""

EMPTY = ""
CURL_HINT = "If it was sent with `curl -d`, which strips line ends, use `--data-binary` instead."

_MAX_LINES = 3 * MAX_SIDE  # Room for titles, and for a rule between every two rows.
_LINE = re.compile(r"[^\n]+")
_FILLED_LINE = re.compile(r"\S[^\n]*")
_RULE = re.compile(r"(?=.*(?:-[-+:]|:-))(?=.*[|+])[-|+: ]+|={3,}")
_CALL = re.compile(r"[\w.]{1,20}\((\[.*\])(?:,[^][]{0,80})?\)", re.DOTALL)
"""`array([...], dtype=int8)`, as NumPy and PyTorch show a matrix."""
_UNQUOTE = str.maketrans("", "", "\"'`")
_DECIMAL = re.compile(r"-?\d{1,2}(?:\.0*|(?:\.\d*)?e[+-]\d\d)", re.ASCII)


def grid_of_text(text: str, symbols: Set[str]) -> Grid:
    """`symbols` are those that a cell may hold; they tell a row from a title."""
    lines = without_captions(_lines_of(text), symbols)
    rows = [row for line in lines for row in line.split("/", _MAX_LINES) if row]
    return grid_of_rows(rows, symbols)


def grid_of_size(text: str, width: int, height: int, symbols: Set[str]) -> Grid:
    """The rows that follow a header which states the size. Later lines are ignored."""
    rows = [line[0].lower().translate(_UNQUOTE) for line in islice(_FILLED_LINE.finditer(text), height)]
    grid = without_padding(grid_of_rows(rows, symbols)) if rows else []
    found = (len(grid[0]), len(grid)) if grid else (0, 0)
    if found != (width, height):
        raise InvalidRequest(f"The header says {width}x{height}, but the rows make {found[0]}x{found[1]}.")
    return grid


def _lines_of(text: str) -> list[str]:
    text = text.lower().translate(_UNQUOTE)
    if call := _CALL.fullmatch(text.strip()):
        text = call[1]
    if text.lstrip().startswith("[") and text.rstrip().endswith("]"):
        text = _without_brackets(text)
    lines = [line[0] for line in islice(_LINE.finditer(text), _MAX_LINES + 1)]
    if len(lines) > _MAX_LINES:
        raise InvalidRequest(f"There are over {MAX_SIDE} rows; each side must be from 1 to {MAX_SIDE}.")
    return [line for line in lines if len(line) > MAX_LINE_LENGTH or not _RULE.fullmatch(line.strip())]


def _without_brackets(text: str) -> str:
    """A list as Python or NumPy prints it."""
    if text.count("[") == 1:
        return text.replace(",", "\n").replace("[", "").replace("]", "")
    rows = text.replace("[", "").split("]", _MAX_LINES)
    return "\n".join(row.replace("\n", " ").strip(", ") for row in rows)


def grid_of_rows(rows: Sequence[str], symbols: Set[str]) -> Grid:
    if len(rows) > _MAX_LINES:
        raise InvalidRequest(f"There are over {MAX_SIDE} rows; each side must be from 1 to {MAX_SIDE}.")
    for number, row in enumerate(rows, 1):
        if len(row) > MAX_LINE_LENGTH:
            raise _too_wide(number, len(rows))
    return checked(_split(rows, symbols))


def _split(rows: Sequence[str], symbols: Set[str]) -> Grid:
    filled = [row for row in rows if row.strip()]
    for separator in SEPARATORS:
        if any(separator in row.strip() for row in filled):
            return _split_at(separator, rows, symbols)
    if any(len(row.split()) > 1 for row in filled):
        words = without_headings([row.split() for row in filled])
        cells = [[_cell(word) for word in row] for row in words]
        if all(len(cell) == 1 or cell in symbols for row in cells for cell in row):
            return cells
        filled = ["".join(row) for row in words]
    if _spaces_are_cells(rows):
        return [[symbol.strip() for symbol in row] for row in rows]
    return ["".join(row.split()) for row in filled]


def _split_at(separator: str, rows: Sequence[str], symbols: Set[str]) -> Grid:
    rows = [row.strip(" " if separator == "\t" else None) for row in rows if row.strip() or separator in row]
    if separator == "|" and all(row.startswith("|") and row.endswith("|") for row in rows):
        rows = [row[1:-1] for row in rows]
    words = [[word.strip() for word in row.split(separator)] for row in rows]
    filled = [[word for word in row if word] for row in words if any(row)]
    if all(len(row) == 1 for row in filled) and any(len(row[0]) > 1 for row in filled):
        # Whole rows in one column of a spreadsheet, or between two bars.
        return _split([row[0] for row in filled], symbols)
    if len({len(row) for row in words}) > 1 and len({len(row) for row in filled}) == 1:
        # Stray separators, which are no cells: without them the rows agree.
        words = filled
    return without_headings([[_cell(word) for word in row] for row in words])


def _cell(word: str) -> str:
    """NumPy and spreadsheets write 10 as `10.`, `10.0` or `1.0e+01`."""
    return f"{float(word):g}" if len(word) > 1 and _DECIMAL.fullmatch(word) else word


def _spaces_are_cells(rows: Sequence[str]) -> bool:
    """Whether cells are run together with a space for an empty one: only then do the rows line up."""
    if len({len(row) for row in rows}) != 1 or all(row.startswith(" ") for row in rows):
        return False
    if all(row.endswith(" ") for row in rows):
        return False
    return len({re.sub(r"\S", "x", row.strip()) for row in rows if row.strip()}) > 1


def grid_of_list(items: Sequence[object], symbols: Set[str]) -> Grid:
    """From JSON: a list of row strings, or a matrix."""
    if len(items) > MAX_SIDE:
        raise InvalidRequest(f"There are {len(items)} rows; each side must be from 1 to {MAX_SIDE}.")
    rows = [item for item in items if isinstance(item, str)]
    if len(rows) == len(items):
        return grid_of_rows([plain_characters(row).lower().strip("\r\n") for row in rows], symbols)
    return checked([_matrix_row(item, number) for number, item in enumerate(items, 1)])


def _matrix_row(item: object, number: int) -> list[str]:
    if not isinstance(item, list | tuple):
        raise InvalidRequest(
            f"Row {number} is not a list: give every row as a string, or every row as a list."
        )
    if len(item) > MAX_SIDE:
        raise _too_wide(number, row_count=0)
    for cell in item:
        if (
            cell is not None
            and type(cell) is not str
            and not (type(cell) in (int, float) and abs(cell) < 1000)
        ):
            raise InvalidRequest(f"Row {number} has a cell that is neither a small number nor a symbol.")
    return [EMPTY if cell is None else _cell(plain_characters(str(cell)).strip().lower()) for cell in item]


def checked(grid: Grid) -> Grid:
    if not any(grid):
        raise InvalidRequest("The board is empty: give its rows, one a line.")
    if len(grid) > MAX_SIDE:
        raise InvalidRequest(f"There are {len(grid)} rows; each side must be from 1 to {MAX_SIDE}.")
    lengths = [len(row) for row in grid]
    usual = max(dict.fromkeys(lengths), key=lengths.count)
    for number, length in enumerate(lengths, 1):
        if length != usual:
            raise InvalidRequest(
                f"Row {number} has {length} cells, but row {lengths.index(usual) + 1} has {usual}; "
                "every row must have the same number."
            )
    if usual > MAX_SIDE:
        raise _too_wide(1, len(grid))
    return grid


def _too_wide(number: int, row_count: int) -> InvalidRequest:
    message = f"Row {number} has over {MAX_SIDE} cells; each side must be from 1 to {MAX_SIDE}."
    return InvalidRequest(f"{message} {CURL_HINT}" if row_count == 1 else message)


def symbols_in(grid: Grid) -> set[str]:
    return set().union(*grid)


def check_symbols(grid: Grid, symbols: Set[str], advice: str) -> None:
    for y, row in enumerate(grid):
        if not symbols >= set(row):
            x = next(x for x, symbol in enumerate(row) if symbol not in symbols)
            raise InvalidRequest(f"Row {y + 1} has the unknown symbol {row[x][:12]!r} at {x},{y}. {advice}")


def without_padding(grid: Grid) -> Grid:
    """Drops the rows and columns that are wholly empty, as spreadsheets leave them."""
    rows = [row for row in grid if any(row)]
    return transposed([column for column in transposed(rows) if any(column)])


def transposed(grid: Grid) -> Grid:
    return list(zip(*grid, strict=True))


def check_line_ends(text: str) -> None:
    """Refuses a lone row that is far more likely a whole board whose line ends were lost."""
    if len(text) > MAX_LINE_LENGTH or "\n" in text or "/" in text or "[" in text:
        return
    cells = cells_of(text)
    # In one row no clue is above 2, and none lies between two opened cells.
    impossible = (
        len(cells) >= 9 and re.fullmatch(r"[\w?#*!.-]+", cells) and re.search(r"[3-8]|\d[12]\d", cells)
    )
    if impossible or len(cells) == 9 * 9:
        raise InvalidRequest(
            f"The board is one row of {len(cells)} cells. {CURL_HINT} If one row is meant, end it with `/`."
        )
