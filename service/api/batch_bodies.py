"""Reads a batch's body an item at a time. Parsed whole, JSON can take twenty times its size in memory."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import ijson

from noguess.operations.solve import SolvePlan
from noguess.parameters import Values
from noguess.problems import TooLarge
from noguess.settings import Settings, the_limit
from solver_core.errors import InvalidRequest
from solver_core.formats.json_text import BrokenJson, given_twice, parse_json

Event = tuple[str, Any]

_LINE = re.compile(r"\S[^\r\n]*")
_BLOCK = 8192
_MOST_MEMBERS = 4
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# ijson's parser would read this as `?`, which is a hidden cell.
_HALF_A_PAIR = re.compile(r"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F])")


def parse_batch(text: str, settings: Settings) -> Values:
    """The batch's parameters. Where they are read an item at a time, `solve` is a `SolvePlan` already."""
    if _is_ndjson(text, settings):
        items = (_ndjson_item(line[0], settings) for line in _LINE.finditer(text))
        return {"solve": SolvePlan.read(items, settings)}
    if len(text) <= settings.max_body:
        members: Values = parse_json(text)
        return members
    if _HALF_A_PAIR.search(text):
        raise BrokenJson("The JSON holds half of a surrogate pair, which is no character.")
    blocks = (text[start : start + _BLOCK].encode() for start in range(0, len(text), _BLOCK))
    try:
        return _members(ijson.basic_parse(ijson.from_iter(blocks), use_float=True), settings)
    except (ijson.JSONError, UnicodeDecodeError) as error:
        raise BrokenJson(f"The JSON is broken: {' '.join(str(error).split())}") from None


def _is_ndjson(text: str, settings: Settings) -> bool:
    """Whether its first line is a whole request for `/v1/solve`, with a line end after it."""
    first_line = next(_LINE.finditer(text))
    if first_line.end() == len(text) or first_line.end() - first_line.start() > settings.max_body:
        return False
    try:
        return "board" in parse_json(first_line[0])
    except BrokenJson:
        return False


def _ndjson_item(line: str, settings: Settings) -> Any:
    if len(line) > settings.max_body:
        raise _too_long(settings)
    try:
        return parse_json(line)
    except InvalidRequest as error:
        return error


class _UniqueNames(dict[str, Any]):
    def __setitem__(self, name: str, value: Any) -> None:
        if name in self:
            raise given_twice(name)
        super().__setitem__(name, value)


def _members(events: Iterator[Event], settings: Settings) -> Values:
    members = _UniqueNames()
    for kind, name in events:
        if kind != "map_key":
            continue
        first = next(events)
        if name == "solve" and first[0] == "start_array":
            starts = iter(events.__next__, ("end_array", None))
            members[name] = SolvePlan.read((_value(start, events, settings) for start in starts), settings)
        else:
            members[name] = _value(first, events, settings)
        if len(members) > _MOST_MEMBERS:
            raise InvalidRequest("Too many parameters: a batch is generate and count, or solve.")
    return members


def _value(first: Event, events: Iterator[Event], settings: Settings) -> Any:
    """Builds the value that `first` begins, up to the size of an ordinary body."""
    builder, depth, size = ijson.ObjectBuilder(_UniqueNames), 0, 0
    for kind, value in chain([first], events):
        builder.event(kind, value)
        depth += _DEPTH_CHANGES.get(kind, 0)
        size += 1 + len(value) if isinstance(value, str) else 1
        if size > settings.max_body:
            raise _too_long(settings)
        if not depth:
            break
    return builder.value


def _too_long(settings: Settings) -> TooLarge:
    return TooLarge(f"An item of the batch is too long; {the_limit('max_body', settings.max_body)}.")
