"""Steps through a long JSON text, and holds one value of it at a time.

Python's own parser finds where each value ends, so a text means the same at any length. Streaming parsers
differ from it on large integers and on surrogates.
"""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from noguess.problems import TooLarge
from noguess.schemas.inputs import is_comment
from noguess.settings import Settings, the_limit
from service.api.bodies.parameters import holds_graph
from solver_core.errors import LONGEST_QUOTE, quoted
from solver_core.formats.text.json_text import BrokenJson, parse_json

BLOCK = 2**18

_SPACES = " \t\r\n"
_NOT_SPACE = re.compile(f"[^{_SPACES}]")
_COMMENT_STARTS = frozenset("#/`~")
_LONGEST_ESCAPE = 6
_MARGIN = 16
"""Within so many characters of the end of what has been read, a number, a word or an escape may be cut."""
_scan = json.JSONDecoder().raw_decode


def limit_for(item: str, settings: Settings) -> tuple[str, int]:
    """The setting that bounds the length of an item, and its value. They are those of an ordinary body."""
    if settings.max_graph_body > settings.max_body and holds_graph(item.encode(errors="replace")):
        return "max_graph_body", settings.max_graph_body
    return "max_body", settings.max_body


def item_too_long(setting: str, limit: int) -> TooLarge:
    return TooLarge(f"An item of the batch is too long; {the_limit(setting, limit)}.")


class LongJson:
    def __init__(self, text: IO[str], settings: Settings) -> None:
        text.seek(0)
        self._text, self._settings = text, settings
        self._window, self._at = "", 0

    def peek(self) -> str:
        """The next character that is no space. It is empty at the end."""
        while not (found := _NOT_SPACE.search(self._window, self._at)):
            self._at = len(self._window)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def items(self) -> Iterator[str]:
        """The text of each item of the list that comes next."""
        return (self._value_text() for _ in self._entries("[", "]"))

    def names(self) -> Iterator[str]:
        """The names in the object that comes next. Take each one's `value` or `items` before the next."""
        for _ in self._entries("{", "}"):
            if self.peek() != '"':
                raise self._broken("Expecting property name enclosed in double quotes", self._at)
            name = self.value()
            self._take(":")
            yield name

    def value(self) -> Any:
        return parse_json(self._value_text())

    def skip_comments(self) -> None:
        """Skips the comments and Markdown fences that may stand around the JSON."""
        while self.peek() in _COMMENT_STARTS:
            while (end := self._window.find("\n", self._at)) < 0 and self._read_on():
                pass
            line = self._window[self._at : end if end >= 0 else None]
            if not is_comment(line):
                return
            self._at += len(line)

    def check_ended(self) -> None:
        self.skip_comments()
        if self.peek():
            raise self._broken("Extra data", self._at)

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        mark = self._take(closing) if self.peek() == closing else ","
        while mark == ",":
            yield
            mark = self._take(",", closing)

    def _take(self, *marks: str) -> str:
        if (mark := self.peek()) not in marks:
            raise self._broken(f"Expecting {marks[0]!r} delimiter", self._at)
        self._at += 1
        return mark

    def _value_text(self) -> str:
        self.peek()
        while True:
            try:
                _, end = _scan(self._window, self._at)
            except json.JSONDecodeError as error:
                may_be_cut = error.pos + _MARGIN > len(self._window) or error.msg.startswith("Unterminated")
                if not may_be_cut or not self._read_on():
                    raise self._broken(error.msg, error.pos) from None
            except (RecursionError, ValueError):
                parse_json(self._window[self._at :])  # It fails likewise, and says why.
                raise self._broken("It is nested too deeply", self._at) from None
            else:
                if end + _MARGIN <= len(self._window) or not self._read_on():
                    self._check_length(end)
                    start, self._at = self._at, end
                    return self._window[start:end]

    def _read_on(self) -> bool:
        """Reads another block. Returns False at the end of the text."""
        self._check_length(len(self._window) - _MARGIN)
        # A value is scanned from its start after each block, so the blocks grow with it.
        if block := self._text.read(max(min(BLOCK, self._settings.max_body), len(self._window) - self._at)):
            self._window, self._at = self._window[self._at :] + block, 0
        return bool(block)

    def _check_length(self, end: int) -> None:
        """A value may be as long as an ordinary body, apart from its spaces and escapes."""
        if (length := end - self._at) > self._settings.max_body:
            text = self._window[self._at : end]
            setting, limit = limit_for(text, self._settings)
            padding = sum(map(text.count, _SPACES)) + (_LONGEST_ESCAPE - 1) * text.count("\\u")
            if length - padding > limit or length > _LONGEST_ESCAPE * limit:
                raise item_too_long(setting, limit)

    def _broken(self, cause: str, place: int) -> BrokenJson:
        start = max(place - LONGEST_QUOTE // 2, 0)
        near = quoted(self._window[start : start + LONGEST_QUOTE].strip())
        return BrokenJson(f"The JSON is broken near {near}: {cause.removesuffix(' at')}.")
