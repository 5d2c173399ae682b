"""The `id` that an item of a batch may carry, and that its line echoes."""

import re
from contextlib import suppress
from typing import Any

import orjson
from marshmallow.fields import Raw

from noguess.schemas.parameters import about
from solver_core.errors import InvalidRequest

LONGEST_ID = 256
_NO_CHARACTER = re.compile(r"[\ud800-\udfff\ufffd]")


def id_field() -> Raw:
    text = f"Your own name for the item, which its line echoes: up to {LONGEST_ID} characters, or an int64."
    return Raw(**about(text, type=["string", "integer"]))


def split_id(item: Any, is_board: bool) -> tuple[Any, bytes]:
    """The item without its `id`, and the JSON of that id, which is empty if it has none.

    An item that is a board in itself, such as a job's reply, is left whole, and its id may be of any kind.
    """
    if not isinstance(item, dict) or "id" not in item:
        return item, b""
    item_id = echoed_id(item["id"])
    if isinstance(item["id"], str) and _NO_CHARACTER.search(item["id"]):
        raise InvalidRequest(
            "id has half a surrogate pair, or a character that could not be decoded. Send it as UTF-8."
        )
    if is_board:
        return item, item_id
    if not item_id and item["id"] is not None:
        raise InvalidRequest(f"id must be text of up to {LONGEST_ID} characters, or an integer of 64 bits.")
    return {name: value for name, value in item.items() if name != "id"}, item_id


def echoed_id(item_id: object) -> bytes:
    """The JSON of an id, or nothing if it is not a valid one."""
    if type(item_id) is int or (isinstance(item_id, str) and len(item_id) <= LONGEST_ID):
        with suppress(orjson.JSONEncodeError):  # An integer past 64 bits, or half a surrogate pair.
            return orjson.dumps(item_id)
    return b""
