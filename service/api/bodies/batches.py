"""Reads a batch's body an item at a time. Parsed whole, JSON can take twenty times its size in memory."""

import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import partial
from io import SEEK_END, StringIO, TextIOWrapper
from itertools import islice
from typing import IO, Any

from noguess.batches.packs import PackPlan
from noguess.batches.request_lists import SolvePlan
from noguess.kinds import LISTS, PLANS
from noguess.schemas.inputs import is_comment
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from service.api.bodies.long_json import LongJson, item_too_long, limit_for
from service.api.bodies.parameters import NOT_PARAMETERS, Pairs, content_pairs
from service.api.context import current_service
from solver_core.errors import InvalidRequest
from solver_core.formats.decoding import codec_for_parameters, decode_text
from solver_core.formats.other_files import refuse_other_files
from solver_core.formats.text.json_text import BrokenJson, given_twice, parse_json

_BLOCK = 2**14
_MOST_MEMBERS = 4
_LIST_OF_REQUESTS = re.compile(r"\s*\[\s*\{")
_ITEMS_SEARCHED_FOR_KIND = 16
_OF_A_BATCH = {*PLANS, "count"}
_OF_A_POSITION = {"board", "position", "code", "grid", "mine_cells", "tiles", "result"}
_OF_A_PACK = PackPlan.task.parameters.fields.keys() - SolvePlan.task.parameters.fields.keys()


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
    with TextIOWrapper(file, *codec_for_parameters(head)) as text:
        is_list = _LIST_OF_REQUESTS.match(decode_text(head))
        if not (is_list or next(_lines(text, settings), "").lstrip().startswith("{")):
            raise InvalidRequest(NOT_PARAMETERS)
        return (None if is_list else _ndjson(text, settings)) or _json(text, settings)


def _lines(text: IO[str], settings: Settings) -> Iterator[str]:
    """Skips blanks and comments. A line that is too long comes in pieces, the first still over the limit."""
    text.seek(0)
    lines = iter(partial(_read_line, text, settings), "")
    return (line for line in lines if line.strip() and not is_comment(line))


def _read_line(text: IO[str], settings: Settings) -> str:
    """Only a graph is read past the usual limit, so that a long body in one line takes little memory."""
    line = text.readline(settings.max_body + 2)
    if line.endswith("\n"):
        return line
    return line + text.readline(limit_for(line, settings)[1] - settings.max_body)


def _ndjson(text: IO[str], settings: Settings) -> Values | None:
    """None unless the first line is a whole item of `solve` or `generate`, with a line end after it."""
    first_line = next(_lines(text, settings)).lstrip()
    if not first_line.endswith("\n") or len(first_line) > limit_for(first_line, settings)[1] + 2:
        return None
    try:
        first = parse_json(first_line)
    except BrokenJson:
        return None
    is_item = _is_solve_item(first)
    if not is_item and not _OF_A_BATCH.isdisjoint(first):
        return None
    name = _name_of_list(_lines(text, settings))
    if name == "solve" and not is_item:
        return None
    SolvePlan.check_count(sum(1 for _ in _lines(text, settings)), settings)
    items = (_ndjson_item(line.removesuffix("\n"), settings) for line in _lines(text, settings))
    return {name: LISTS[name].read(items, settings)}


def _name_of_list(items: Iterator[str]) -> str:
    """For a list that came without one. The first item that can be of only one kind decides."""
    for item in islice(items, _ITEMS_SEARCHED_FOR_KIND):
        with suppress(InvalidRequest):
            members = parse_json(item)
            if not isinstance(members, dict) or not _OF_A_POSITION.isdisjoint(members):
                break
            if not _OF_A_PACK.isdisjoint(members):
                return "generate"
    return "solve"


def _is_solve_item(members: Values) -> bool:
    without_id = {name: value for name, value in members.items() if name != "id"}
    return "board" in members or SolvePlan.is_board(members) or SolvePlan.is_board(without_id)


def _ndjson_item(line: str, settings: Settings) -> Any:
    if len(line) > settings.max_body:
        setting, limit = limit_for(line, settings)
        if len(line) > limit:
            raise item_too_long(setting, limit)
    try:
        return parse_json(line.lstrip())
    except InvalidRequest as error:
        return error


def _json(text: IO[str], settings: Settings) -> Values:
    text.seek(0)
    commas = sum(block.count(",") for block in iter(partial(text.read, _BLOCK), ""))
    if commas >= settings.max_batch_items:
        # It may have too many items, and counting them is far quicker than reading them.
        _members(text, settings, lambda _, items: SolvePlan.check_count(sum(1 for _ in items), settings))
    return _members(text, settings, lambda name, items: LISTS[name].read(map(parse_json, items), settings))


def _members(text: IO[str], settings: Settings, read_list: Callable[[str, Iterator[str]], object]) -> Values:
    """The members of the body's object. A bare list counts as `solve` or `generate`."""
    body = _from_start(text, settings)
    bare_name = _name_of_list(body.items()) if body.peek() == "[" else None
    body, members = _from_start(text, settings), {}
    for name in [bare_name] if bare_name else body.names():
        if name in members:
            raise given_twice(name)
        is_list = name in LISTS and body.peek() == "["
        members[name] = read_list(name, body.items()) if is_list else body.value()
        if len(members) > _MOST_MEMBERS:
            raise InvalidRequest("Too many parameters: a batch is one list, or else count and what to make.")
    body.check_ended()
    return members


def _from_start(text: IO[str], settings: Settings) -> LongJson:
    body = LongJson(text, settings)
    body.skip_comments()
    return body
