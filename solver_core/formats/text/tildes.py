"""A `~` is a void. But `~~~` also opens a Markdown fence, and people rule off a title with `~~~~~~`.

Those two meanings came first. So a text that is a board without its tildes stays that board, with a warning
if what was passed over could be a row. In any other text, or if the legend says so, `~` is a cell.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from solver_core.board import VOID_SYMBOL
from solver_core.errors import InvalidRequest
from solver_core.formats import decoding
from solver_core.formats.context import Context
from solver_core.formats.mistakes import quoted
from solver_core.formats.results import LayoutAndClick, Reading, ReadLayout
from solver_core.formats.text.grids import MAX_LINE_LENGTH
from solver_core.formats.text.lines import MAX_LINES

Found = TypeVar("Found", bound=Reading | ReadLayout | LayoutAndClick)

_FENCE = "~~~"
_LAST_FENCE = re.compile(r"(.*)^ {0,8}~~~ *$", re.MULTILINE | re.DOTALL)
_LINE_WITH_TILDE = re.compile(r"^[^\n~]*+~.*", re.MULTILINE)
_RULE = re.compile(r"~{3,}")
_EMOJI_NAME = re.compile(r":\w{1,30}:")
_WORD = re.compile(r"(?![efhmoux]{2})[a-z]{2}", re.IGNORECASE)
"""Two letters that are not both cells."""


def read(reader: Callable[[str, Context], Found], text: str, context: Context) -> Found:
    """Gives what `reader` finds in the plain `text`, once it is settled whether that has voids.

    A reader that picks the rows out of the text, as that of JSON does, settles it for those rows alone. It
    says so by setting `expects_voids`.
    """
    if VOID_SYMBOL not in text or VOID_SYMBOL in context.legend or not context.expects_voids:
        return reader(text, context)
    trial = context.trial()
    trial.expects_voids = False
    try:
        found = reader(text, trial)
    except InvalidRequest:
        return reader(text, context)
    rows = [] if trial.expects_voids else _rows_passed_over(text, found[0].width)
    if found[0].height == 1 < len(set(rows)) and not _tilde_fence(text):
        with suppress(InvalidRequest):  # The one line that was left may be a size, a total or headings.
            shaped = reader(text, second_trial := context.trial())
            context.adopt(second_trial)
            return shaped
    context.adopt(trial)
    if rows:
        context.warn(
            "other_reading",
            f"{quoted(rows[0])} was taken for a fence or a note, and not for a row. "
            "If ~ is a void, say so with legend: ~:void",
        )
    return found


def _rows_passed_over(text: str, width: int) -> list[str]:
    """The lines with a tilde, but for words, and for rules and fences that have another length than a row."""
    rows = []
    for match in islice(_LINE_WITH_TILDE.finditer(text), MAX_LINES):
        line = match[0][:MAX_LINE_LENGTH]
        is_rule = _RULE.fullmatch(line.strip()) and width not in (len(line), len(line.strip()))
        if not is_rule and not _WORD.search(_EMOJI_NAME.sub("", line)):
            rows.append(line.strip())
    return rows


def fenced_and_rest(text: str, context: Context) -> tuple[str, str]:
    """As `decoding.fenced_and_rest`. But where `~` is a void, tildes are a fence only if they are no row."""
    fence = _tilde_fence(text)
    if fence is None or context.meanings.get(VOID_SYMBOL) != "void":
        return decoding.fenced_and_rest(text)
    opening, start = text[fence.start() : fence.start(2) - 1], fence.start(2)
    closing = _LAST_FENCE.match(text, start)  # An earlier one would be a row.
    if closing is None:
        return text, ""
    inside, rest = closing[1], f"{text[: fence.start()]}\n{text[closing.end() :]}"
    first_row = _EMOJI_NAME.sub("x", inside.lstrip("\n").partition("\n")[0]).replace("||", "")
    is_as_long = len(opening) == len(first_row) or len(opening.strip()) == len(first_row.strip())
    may_be_row = is_as_long or opening.strip() != _FENCE or not first_row or VOID_SYMBOL in rest
    return (text, "") if may_be_row and not _WORD.search(opening) else (inside, rest)


def as_text(rows: Sequence[str]) -> str:
    """A row a line; or all in one line, parted by `/`, if a row would pass for a fence."""
    text = "".join(row + "\n" for row in rows)
    return "/".join(rows) + "\n" if _tilde_fence(text) else text


def _tilde_fence(text: str) -> re.Match[str] | None:
    """The first fence, if that is one of tildes."""
    fence = decoding.FENCED.search(text) if _FENCE in text else None
    return fence if fence and fence[1] == _FENCE else None
