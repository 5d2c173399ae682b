"""Strict JSON. The standard parser does the work, since orjson rounds an integer seed past 64 bits."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

from noguess.problems import TooLarge
from noguess.settings import Settings, the_limit
from solver_core.errors import InvalidRequest
from solver_core.formats.mistakes import quoted

T = TypeVar("T")

_MOST_MEMBERS = 4
_LONGEST_TOKEN = 12  # an escaped surrogate pair; a number cut at its exponent is shorter
_FIRST_WINDOW = 1024
_RAW_CONTROL = r"Inside quotes, write a line end as \n and a tab as \t"
_MARK = re.compile(r"[ \t\r\n]*(.?)[ \t\r\n]*", re.DOTALL)


class BrokenJson(InvalidRequest):
    pass


def unique(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    values: dict[str, T] = {}
    for name, value in pairs:
        if name in values:
            raise InvalidRequest(f"{quoted(name)} is given twice; give it once.")
        values[name] = value
    return values


def _refuse_constant(name: str) -> NoReturn:
    raise BrokenJson(f"{name} is not JSON; give a finite number.")


_DECODER = json.JSONDecoder(object_pairs_hook=unique, parse_constant=_refuse_constant)


@contextmanager
def _worded_errors() -> Iterator[None]:
    try:
        yield
    except InvalidRequest:
        raise
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").replace("Invalid control character", _RAW_CONTROL)
        raise BrokenJson(
            f"The body looks like JSON, but is broken at line {error.lineno}, column {error.colno}: {cause}."
        ) from None
    except RecursionError:
        raise BrokenJson("The JSON is nested too deeply; no request needs more than five levels.") from None
    except ValueError:
        raise BrokenJson("The JSON has an integer with thousands of digits; no request needs one.") from None


def parse_json(text: str) -> Any:
    with _worded_errors():
        return _DECODER.decode(text)


class LazyList:
    """A JSON array whose items are parsed one at a time, as they are wanted."""

    def __init__(self, text: str, starts: "array[int]") -> None:
        self._text = text
        self._starts = starts

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[Any]:
        # An item that the scan could parse may still be too deep for the stack as it is now.
        with _worded_errors():
            for start in self._starts:
                yield _DECODER.raw_decode(self._text, start)[0]


def parse_batch_json(text: str, settings: Settings) -> dict[str, Any]:
    """An object whose arrays are `LazyList`s: parsed whole, JSON can take twenty times its size in memory."""
    with _worded_errors():
        return _BatchScanner(text, settings).whole_object()


class _BatchScanner:
    def __init__(self, text: str, settings: Settings) -> None:
        self.text = text
        self.settings = settings
        self.place = 0

    def whole_object(self) -> dict[str, Any]:
        members = []
        for _ in self.entries("{", "}"):
            name = self.value()
            if not isinstance(name, str):
                self.fail("a name in double quotes")
            self.expect(":")
            is_list = self.text.startswith("[", self.place)
            members.append((name, self.lazy_list() if is_list else self.value()))
            if len(members) > _MOST_MEMBERS:
                raise InvalidRequest("Too many parameters: a batch is generate and count, or solve.")
        if self.place < len(self.text):
            self.fail("the end")
        return unique(members)

    def lazy_list(self) -> LazyList:
        starts = array("q")
        most = self.settings.max_batch_items
        for _ in self.entries("[", "]"):
            if len(starts) == most:
                raise InvalidRequest(f"The batch has too many items; {the_limit('max_batch_items', most)}.")
            starts.append(self.place)
            self.value()
        return LazyList(self.text, starts)

    def entries(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at the start of each entry, for the caller to read it."""
        self.expect(opening)
        if self.text.startswith(closing, self.place):
            self.expect(closing)
            return
        yield
        while self.expect(",", closing) == ",":
            yield

    def expect(self, *marks: str) -> str:
        found = _MARK.match(self.text, self.place)
        if found is None or found[1] not in marks:
            self.fail(" or ".join(map(repr, marks)))
        self.place = found.end()
        return found[1]

    def value(self) -> Any:
        """Parses from a window that grows up to an ordinary body's size, which bounds the memory taken."""
        largest = self.settings.max_body
        size = min(_FIRST_WINDOW, largest)
        while True:
            window = self.text[self.place : self.place + size]
            is_last = self.place + size >= len(self.text)
            try:
                value, end = _DECODER.raw_decode(window)
            except json.JSONDecodeError as error:
                if is_last or not _may_be_cut(error):
                    raise json.JSONDecodeError(error.msg, self.text, self.place + error.pos) from None
            else:
                if is_last or end < size - _LONGEST_TOKEN:
                    self.place += end
                    return value
            if size == largest:
                raise TooLarge(f"An item of the batch is too long; {the_limit('max_body', largest)}.")
            size = min(size * 8, largest)

    def fail(self, expected: str) -> NoReturn:
        raise json.JSONDecodeError(f"Expecting {expected}", self.text, self.place)


def _may_be_cut(error: json.JSONDecodeError) -> bool:
    return error.msg.startswith("Unterminated string") or error.pos >= len(error.doc) - _LONGEST_TOKEN
