"""From typed text to the lines that hold a board's rows, less its rules, brackets, labels and captions."""

import re
from collections.abc import Set
from itertools import islice, pairwise
from typing import NamedTuple

from solver_core.board import MAX_SIDE
from solver_core.errors import InvalidRequest
from solver_core.formats import captions, grids, labels
from solver_core.formats.context import Context
from solver_core.formats.grids import CURL_HINT, MAX_LINE_LENGTH, cells_of

MAX_LINES = 3 * MAX_SIDE
"""Room for titles, and for a rule between every two rows."""
UNQUOTE = str.maketrans("", "", "\"'`")

_LINE = re.compile(r"[^\n]+")
_RULE = re.compile(r"(?=.*(?:-[-+:]|:-))(?=.*[|+])[-|+: ]+|={3,}")
_FRAMED_DASH = re.compile(r"\|[^|-]*-[^|]*\|")
_UNDERLINE = re.compile(r"-{3,}|_{3,}")
_CALL = re.compile(r"[\w.]{1,20}\((\[.*\])(?:,[^][]{0,80})?\)", re.DOTALL)
"""`array([...], dtype=int8)`, as NumPy and PyTorch show a matrix."""
_BRACKETED_CELL = re.compile(r"\[( ?+[^][,\s]{0,2}+ {0,2}+)\] *+")
_BRACKETED_ROW = re.compile(rf"^([^][\n]{{0,8}}+)((?:{_BRACKETED_CELL.pattern})++)$", re.MULTILINE)
_GAP = re.compile(r"\n[ \t]*\n")


class Lines(NamedTuple):
    rows: list[str]
    width: int | None
    """As the columns' headings give it."""


def lines_of(text: str, symbols: Set[str], context: Context) -> Lines:
    """`symbols` are those that a cell may hold; they tell a row from a title."""
    _check_line_ends(text)
    text = _without_brackets(text.lower().translate(UNQUOTE))
    found = list(islice(_LINE.finditer(text), MAX_LINES + 1))
    if len(found) > MAX_LINES:
        raise grids.too_tall()
    kept = [found[index] for index in _indexes_of_all_but_rules([match[0] for match in found])]
    lines = [match[0] for match in kept]
    unlabelled, width = labels.without_labels(lines, symbols)
    span = captions.span_of_rows(unlabelled, symbols)
    context.set_aside([*unlabelled[: span.start], *unlabelled[span.stop :]])
    if unlabelled is lines:  # Labels would show where a second board begins.
        _warn_of_gaps(text, kept[span], context)
    return Lines(unlabelled[span], width)


def _check_line_ends(text: str) -> None:
    """Refuses a lone row that is far more likely a whole board whose line ends were lost."""
    if len(text) > MAX_LINE_LENGTH or re.search(r"[\n/[]", text):
        return
    words = re.split(r"[ ,;|]+", text.strip())
    if len(words) > 1 and len({*map(len, words)}) == 1 and len(words[0]) > 2:  # Rows, with something between.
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


def _without_brackets(text: str) -> str:
    """Of `[1][?]`, or of a list as Python or NumPy prints it."""
    if call := _CALL.fullmatch(text.strip()):
        text = call[1]
    if text.count("[") > MAX_SIDE**2 + 1:
        raise grids.too_tall()
    if "[[" not in text and any(row[2].count("[") > 1 for row in _BRACKETED_ROW.finditer(text)):
        return _BRACKETED_ROW.sub(lambda row: row[1] + "|" + _BRACKETED_CELL.sub(r"\1|", row[2]), text)
    if not (text.lstrip().startswith("[") and text.rstrip().endswith("]")):
        return text
    if text.count("[") == 1:
        return text.strip().replace(", ", ",").replace(",", "\n").replace("[", "").replace("]", "")
    rows = text.replace("[", "").split("]", MAX_LINES)
    return "\n".join(row.replace("\n", " ").strip(", ") for row in rows)


def _indexes_of_all_but_rules(all_lines: list[str]) -> list[int]:
    rules = {line for line in all_lines if len(line) <= MAX_LINE_LENGTH and _RULE.fullmatch(line.strip())}
    has_corners = any("+" in rule for rule in rules)
    if has_corners or any(_FRAMED_DASH.fullmatch(line.strip()) for line in all_lines if line not in rules):
        rules = {line for line in rules if not _FRAMED_DASH.fullmatch(line.strip())}  # A dash is a cell here.
    indexes = [at for at, line in enumerate(all_lines) if line not in rules]
    lines = [all_lines[at] for at in indexes]
    strokes = {line for line in lines if _UNDERLINE.fullmatch(line.strip())}
    others = [line for line in lines if line not in strokes]
    if not strokes or not others:
        return indexes
    lengths, used = {len(cells_of(line)) for line in others} | {*map(len, others)}, set("".join(others))

    def is_rule(index: int, line: str) -> bool:
        """A dash may be a cell too, so a line of them is a rule only if it cannot be a row."""
        stroke = line.strip()
        if index == 1 and len(lines) > 2 and re.search("[a-z]{3}", lines[0]):  # Under a title.
            return len(stroke) != len(cells_of(lines[2]))
        is_framed = all(other.strip().startswith("|") for other in others if "|" in other) and "|" in used
        return stroke[0] not in used and (
            is_framed or len(stroke) not in lengths or len(others[-1].split()) > 2
        )

    return [
        indexes[index] for index, line in enumerate(lines) if line not in strokes or not is_rule(index, line)
    ]


def _warn_of_gaps(text: str, lines: list[re.Match[str]], context: Context) -> None:
    lengths = {len(line[0]) for line in lines if line[0].strip()}
    rows = [line for line in lines if line[0].strip() or len(line[0]) in lengths or "\t" in line[0]]
    gaps = sum(bool(_GAP.search(text, above.end(), below.start())) for above, below in pairwise(rows))
    if 0 < gaps < len(rows) - 1:  # With one after every row, it is spacing.
        context.warn(
            "several_boards",
            "A blank line splits the rows, which may be two boards. They were read as one.",
        )
