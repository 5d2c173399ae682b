"""Removes the numbers or letters with which people label rows and columns.

Labels count up from 0, 1 or `a`. A short run such as `0 1 2` may also be cells, so it counts as labels only
where a mark such as `:`, or a line of headings, shows that it is.
"""

import re
from collections.abc import Sequence, Set
from itertools import groupby
from string import ascii_lowercase

from solver_core.errors import AmbiguousSymbol
from solver_core.formats.text.grids import MAX_LINE_LENGTH, SEPARATORS, cells_of

_LEAST_LETTERS = 3
_LEAST_NUMBERS = 4
"""Fewer, with nothing else to mark them, could be cells."""
_WIDEST_CELL = len(" 10")
_MARK = r" ?[:)]| *+\|(?=[^|]*+\|?\s*+$)"
"""A colon, a bracket, or a bar where the cells have none between them."""
_BEFORE_BARS = r"(?= ++\||\|.*\|\s*+$)"
_LABELLED = re.compile(
    rf"\s*(?:row )?(?P<label>\d{{1,3}}|[a-z])(?:(?P<mark>{_MARK})|{_BEFORE_BARS}| )(?P<rest>.*)"
)


def without_labels(lines: list[str], symbols: Set[str]) -> tuple[list[str], int | None]:
    """Removes labels that no separator splits off, as in `0 | 0 0 1`, `b: 1?` or under a line of headings.

    Also gives the number of headings. If there are no such labels, it gives `lines` itself.
    """
    known = "".join(symbols) + SEPARATORS + " "
    matches = [_LABELLED.fullmatch(line) if len(line) <= MAX_LINE_LENGTH else None for line in lines]
    # A row with one unknown symbol still counts, so that the error names that symbol.
    labelled = {
        at: match for at, match in enumerate(matches) if match and len(match["rest"].strip(known)) <= 1
    }
    runs = (
        list(run) for is_labelled, run in groupby(range(len(lines)), labelled.__contains__) if is_labelled
    )
    run = max(runs, key=len, default=[])
    for span in filter(None, (run, run[1:], run[2:], run[1:-1])):  # A size and headings look labelled too.
        rows, above, below = [labelled[at] for at in span], lines[: span[0]], lines[span[-1] + 1 :]
        while above and not above[-1].strip(" -_"):
            above.pop()
        headings = _headings_over(rows, above[-1]) if above else []
        below = [line for line in below if not headings or _headings_in(line) != headings]
        is_followed_by_row = below and cells_of(below[0]).strip("-_") and not below[0].strip(known)
        if (
            _count_on([row["label"] for row in rows])
            and not is_followed_by_row
            and _are_labels(rows, headings, symbols)
        ):
            return [*above[: -1 if headings else None], *_rests_of(rows), *below], len(headings) or None
    return lines, None


def _headings_over(rows: list[re.Match[str]], line: str) -> list[str]:
    """The headings in `line`. If trimming has lost their indent, there must be one for each cell."""
    headings = _headings_in(line)
    return headings if line.startswith(" ") or _widths_of(rows) == {len(headings)} else []


def _headings_in(line: str) -> list[str]:
    names = re.split(r"[ |]+", line[:MAX_LINE_LENGTH].strip(" |"))
    if len(names) > 1:
        return names if _counts_up(names) or _are_letters(names) else []
    # Run together, only the last digit of each has room.
    names = list(names[0])
    last_digits = ([str(number % 10) for number in range(first, first + len(names))] for first in (0, 1))
    return names if len(names) > 1 and (names in last_digits or _are_letters(names)) else []


def _widths_of(rows: list[re.Match[str]]) -> set[int]:
    return {len(cells_of(row["rest"])) for row in rows}


def _are_labels(rows: list[re.Match[str]], headings: list[str], symbols: Set[str]) -> bool:
    """Whether something besides their counting shows that they are not a column of cells."""
    marks = {(row["mark"] or "").strip() for row in rows}
    if marks <= {":", ")"} or (headings and marks == {"|"}):
        return True
    if len(rows) == 1:
        return bool(headings) and _widths_of(rows) == {len(headings)}
    if rows[0]["label"].isalpha():
        if not headings:
            _refuse_if_clues([row["label"] for row in rows], symbols)
        return True
    if headings:  # Unless they cover the first column too.
        has_room = all(len(row["rest"]) in (len(headings), 2 * len(headings) - 1) for row in rows)
        return has_room or _widths_of(rows) != {len(headings) - 1}
    is_two_columns = all(row["rest"].strip() in symbols and len(row["rest"]) <= _WIDEST_CELL for row in rows)
    return marks == {"|"} and (len(rows) >= _LEAST_NUMBERS or not is_two_columns)


def _rests_of(rows: list[re.Match[str]]) -> list[str]:
    """The rows without their labels, on either side, and without a mark's padding or a frame's last bar."""
    rests = [row["rest"] for row in rows]
    if len(rows) > 2 and all(row["rest"].split()[1:][-1:] == [row["label"]] for row in rows):
        rests = [rest.rstrip().rpartition(" ")[0] for rest in rests]
    if not all(row["mark"] for row in rows):
        return rests
    is_padded = all(rest.startswith(" ") for rest in rests)
    rests = [rest[is_padded:] for rest in rests]
    if all(rest.count("|") == 1 for rest in rests):
        rests = [rest.partition("|")[0].removesuffix(" " * is_padded) for rest in rests]
    return rests


def without_headings(grid: list[list[str]], symbols: Set[str]) -> list[list[str]]:
    """Removes labels that are cells of the grid, as a spreadsheet or a table has them."""
    top, *body = grid
    names = top[1:] if top[:1] == [""] else top
    has_corner = top[:1] == [""] or all(len(row) in (2, len(top) + 1) for row in body)
    is_long_enough = len(names) >= _LEAST_NUMBERS and _counts_up(names)
    has_top = bool(body) and (names_columns(names) or is_long_enough or _is_small_table(grid))
    if has_top and not has_corner:
        _refuse_if_clues(names, symbols)
    rows = body[: -1 if body[-1] == top else None] if has_top else grid
    if any(len(row) < 2 for row in rows):
        return rows
    side = [row[0] for row in rows]
    are_numbers = ((has_top and has_corner) or len(rows) >= _LEAST_NUMBERS) and _counts_up(side)
    if not (are_numbers or (len(side) > 1 and _are_letters(side))):
        return rows
    if not (has_top and has_corner):
        _refuse_if_clues(side, symbols)
    is_repeated = len(rows) > 2 and all(len(row) > 2 and row[-1] == row[0] for row in rows)
    return [row[1 : -1 if is_repeated else None] for row in rows]


def _refuse_if_clues(labels: list[str], symbols: Set[str]) -> None:
    """Letters with nothing to mark them as labels are clues too, where a clue may be above 9."""
    if _are_letters(labels) and {"10", "9", *labels} <= symbols:
        raise AmbiguousSymbol(
            f"Cannot tell whether {', '.join(labels)} are labels or clues. Remove them if they are labels, "
            "or else write each row with nothing between its cells."
        )


def _is_small_table(grid: list[list[str]]) -> bool:
    """Whether an empty corner has names that count on from it both ways, as a board's cells would not."""
    names, side = grid[0][1:], [row[0] for row in grid[1:] if row]
    if grid[0][:1] != [""] or min(len(names), len(side)) < 2 or (names, side) == (["1", "2"], ["1", "2"]):
        return False
    return all(_counts_up(each) or _are_letters(each) for each in (names, side))


def names_columns(cells: list[str]) -> bool:
    return len(cells) >= _LEAST_LETTERS and _are_letters(cells)


def _are_letters(cells: list[str]) -> bool:
    return cells == list(ascii_lowercase[: len(cells)])


def _counts_up(cells: Sequence[str]) -> bool:
    return any(all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1))


def _count_on(cells: list[str]) -> bool:
    """Whether they count upwards, or downwards as on a chessboard. `07` counts as 7."""
    cells = [str(int(cell)) if cell.isdecimal() else cell for cell in cells]
    return _counts_up(cells) or _counts_up(cells[::-1]) or _are_letters(cells)
