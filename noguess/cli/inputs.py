"""Splits the files given to `noguess batch` into its items."""

import json
import re
from collections.abc import Sequence
from typing import Any

from click import format_filename

from noguess.schemas.inputs import is_comment, json_object_in
from noguess.schemas.parameters import Upload
from solver_core.formats.binary_formats import binary_format_of
from solver_core.formats.decoding import decode_text, text_of_file
from solver_core.formats.programs import mbf
from solver_core.formats.text.json_text import parse_json

_SHARE_CODE = re.compile(r"v\d[\w-]{8,}", re.ASCII)


def split_file(content: bytes, file_name: str, kind: str) -> Sequence[str | Upload]:
    """The items in a file. A layout or a replay that is a file to itself is left as it is, to fail alone."""
    if kind == "solve":
        return _split_text(text_of_file(content), kind)
    # A replay's name often holds its player's, and only a layout's name tells anything.
    whole = Upload(content, format_filename(file_name, shorten=True) if kind == "verify" else "")
    if binary_format_of(content) or mbf.is_binary(content):
        return [whole]
    text = decode_text(content)
    lines = [line.strip() for line in _lines(text)]
    if len(lines) > 1 and all(_SHARE_CODE.fullmatch(line) for line in lines):
        return lines
    items = _split_text(text, kind)
    return [whole] if items == [text] and text.strip() and not json_object_in(text) else items


def _split_text(text: str, kind: str) -> list[str]:
    """A JSON list of requests, bare or under its kind; else JSON values, one a line; else one board."""
    whole_text, text = text, text if text.lstrip().startswith("[") else json_object_in(text) or text
    if _is_json(text, dict | list):
        whole = parse_json(text)
        items = whole.get(kind) if isinstance(whole, dict) else whole
        if isinstance(items, list) and (items is not whole or any(isinstance(item, dict) for item in items)):
            return [json.dumps(item, separators=(",", ":"), ensure_ascii=False) for item in items]
        return [whole_text]
    lines = _lines(text)
    return lines if any(_is_json(line, dict) for line in lines[:2]) else [whole_text]


def _lines(text: str) -> list[str]:
    return [line for line in re.split(r"\n|\r(?!\n)", text) if line.strip() and not is_comment(line)]


def _is_json(text: str, kind: Any) -> bool:
    """Lenient, so that a line which has a name twice, or half a surrogate pair, fails alone."""
    try:
        return isinstance(json.loads(text), kind)
    except (ValueError, RecursionError):
        return False
