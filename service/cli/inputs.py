"""From a batch's input files to its items."""

import json
import re
from typing import Any

import orjson

from noguess.operations.inputs import is_comment, json_object_in
from solver_core.formats.json_text import parse_json


def split_positions(text: str) -> list[str]:
    """A JSON list of requests, bare or as `solve`; else JSON values, one a line; else one position."""
    whole_text, text = text, text if text.lstrip().startswith("[") else json_object_in(text) or text
    if _is_json(text, dict | list):
        whole = parse_json(text)
        items = whole.get("solve") if isinstance(whole, dict) else whole
        if isinstance(items, list) and (items is not whole or any(isinstance(item, dict) for item in items)):
            return [json.dumps(item, separators=(",", ":"), ensure_ascii=False) for item in items]
        return [whole_text]
    lines = [line for line in re.split(r"\n|\r(?!\n)", text) if line.strip() and not is_comment(line)]
    return lines if any(_is_json(line, dict) for line in lines[:2]) else [whole_text]


def _is_json(text: str, kind: Any) -> bool:
    """Lenient, so that a line which has a name twice fails alone."""
    try:
        return isinstance(orjson.loads(text), kind)
    except orjson.JSONDecodeError:
        return False
