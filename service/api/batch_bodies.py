"""Reads a batch's body an item at a time. Parsed whole, JSON can take twenty times its size in memory."""

import json
import re
from collections.abc import Container, Iterator
from functools import partial
from io import SEEK_END, StringIO, TextIOWrapper
from itertools import accumulate, chain, islice, repeat
from operator import countOf, itemgetter
from typing import IO, Any

import ijson

from noguess.operations import LIST_PLANS
from noguess.operations.inputs import is_comment
from noguess.operations.solve import SolvePlan
from noguess.parameters import Values
from noguess.problems import TooLarge
from noguess.settings import Settings, the_limit
from service.api.bodies import NOT_PARAMETERS, Pairs, check_encoding, content_pairs
from service.api.context import current_service
from solver_core.errors import InvalidRequest
from solver_core.formats.decoding import decode_text
from solver_core.formats.json_text import BrokenJson, given_twice, parse_json
from solver_core.formats.mistakes import refuse_other_files

Event = tuple[str, Any]

_BLOCK = 2**14
_MOST_MEMBERS = 4
_LONGEST_ESCAPE = 6
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_LIST_STARTS = {kind: [("start_map", None), ("map_key", kind), ("start_array", None)] for kind in LIST_PLANS}
_ITEM_DEPTH = 2
_LIST_OF_REQUESTS = re.compile(r"\s*\[\s*\{")
# ijson's parser would read this as `?`, which is a hidden cell.
_HALF_A_PAIR = re.compile(r"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F])(?=.{4}|[^\\])", re.DOTALL)


def batch_pairs(file: IO[bytes], file_name: str, names: Container[str]) -> Pairs:
    """The parameters in a batch's body. Where it is read an item at a time, a list is a `ListPlan`."""
    settings = current_service().settings
    head, size = file.read(_BLOCK), file.seek(0, SEEK_END)
    file.seek(0)
    if size <= settings.max_body and not _LIST_OF_REQUESTS.match(decode_text(head)):
        return content_pairs(file, file_name, names, partial(_parse_short, settings=settings))
    return list(parse_long(file, settings).items())


def _parse_short(text: str, settings: Settings) -> Any:
    return _ndjson(StringIO(text, newline=None), settings) or parse_json(text)


def parse_long(file: IO[bytes], settings: Settings) -> Values:
    refuse_other_files(head := file.read(_BLOCK))
    file.seek(0)
    with TextIOWrapper(file, json.detect_encoding(head), errors="replace") as text:
        is_list = _LIST_OF_REQUESTS.match(decode_text(head))
        if not (is_list or next(_lines(text, settings), "").lstrip().startswith("{")):
            raise InvalidRequest(NOT_PARAMETERS)
        if any("\ufffd" in block for block in _blocks(text)):
            file.seek(0)
            while content := file.read(_BLOCK) + file.readline(settings.max_body):
                check_encoding(content, content.decode(text.encoding, "replace"))
        try:
            return (None if is_list else _ndjson(text, settings)) or _json(text, settings)
        except (ijson.JSONError, UnicodeDecodeError) as error:
            raise BrokenJson(f"The JSON is broken: {' '.join(str(error).split())}") from None


def _blocks(text: IO[str]) -> Iterator[str]:
    text.seek(0)
    return iter(partial(text.read, _BLOCK), "")


def _lines(text: IO[str], settings: Settings) -> Iterator[str]:
    """Less blanks and comments. One that is too long comes in pieces, of which the first is too long too."""
    text.seek(0)
    lines = iter(partial(text.readline, settings.max_body + 2), "")
    return (line for line in lines if line.strip() and not is_comment(line))


def _ndjson(text: IO[str], settings: Settings) -> Values | None:
    """None unless the first line is a whole request for `/v1/solve`, with a line end after it."""
    first_line = next(_lines(text, settings)).lstrip()
    try:
        if not first_line.endswith("\n") or not _is_item(parse_json(first_line)):
            return None
    except BrokenJson:
        return None
    SolvePlan.check_count(sum(1 for _ in _lines(text, settings)), settings)
    items = (_ndjson_item(line.removesuffix("\n"), settings) for line in _lines(text, settings))
    return {"solve": SolvePlan.read(items, settings)}


def _is_item(members: Values) -> bool:
    without_id = {name: value for name, value in members.items() if name != "id"}
    return "board" in members or SolvePlan.is_board(members) or SolvePlan.is_board(without_id)


def _ndjson_item(line: str, settings: Settings) -> Any:
    if len(line) > settings.max_body:
        raise _too_long(settings)
    try:
        return parse_json(line.lstrip())
    except InvalidRequest as error:
        return error


def _json(text: IO[str], settings: Settings) -> Values:
    commas, tail = 0, ""
    for block in _blocks(text):
        commas += block.count(",")
        if _HALF_A_PAIR.search(tail + block):
            raise BrokenJson("The JSON holds half of a surrogate pair, which is no character.")
        tail = block[-2 * _LONGEST_ESCAPE :]
    if (
        commas >= settings.max_batch_items
        and list(islice(_events(text, settings), 3)) in _LIST_STARTS.values()
    ):
        # Counting is far quicker than reading. Each item ends at this depth, and the list starts there.
        kinds = map(itemgetter(0), _events(text, settings))
        ends = countOf(accumulate(map(_DEPTH_CHANGES.get, kinds, repeat(0))), _ITEM_DEPTH)
        SolvePlan.check_count(ends - 1, settings)
    return _members(_events(text, settings), settings)


def _events(text: IO[str], settings: Settings) -> Iterator[Event]:
    """A bare list comes as if it were `solve`."""
    events = chain.from_iterable(_events_by_block(text, settings))
    first = next(events)
    return chain(_LIST_STARTS["solve"] if first[0] == "start_array" else [first], events)


def _events_by_block(text: IO[str], settings: Settings) -> Iterator[list[Event]]:
    """The parser would keep an endless string, and read it again for every block."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    longest_token, since_event = _LONGEST_ESCAPE * settings.max_body + _BLOCK, 0
    for block in _blocks(text):
        if since_event > longest_token and block.isspace():
            continue  # Either padding, or part of a string that is too long already.
        parser.send(block.encode())
        since_event = 0 if events else since_event + len(block)
        if since_event > 2 * longest_token + _BLOCK:
            raise _too_long(settings)
        yield events
        events.clear()
    parser.close()
    yield events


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
        if name in LIST_PLANS and first[0] == "start_array":
            starts = iter(events.__next__, ("end_array", None))
            items = (_value(start, events, settings) for start in starts)
            members[name] = LIST_PLANS[name].read(items, settings)
        else:
            members[name] = _value(first, events, settings)
        if len(members) > _MOST_MEMBERS:
            raise InvalidRequest("Too many parameters: a batch is one list, or else count and what to make.")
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
