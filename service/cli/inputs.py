"""From input files to the parameters of a request."""

import json
import re
from typing import Any

import orjson

from noguess.operations.solve import TOTALS, SolveTask
from noguess.parameters import Values
from noguess.settings import Settings
from solver_core.formats.json_text import BrokenJson, parse_json


def json_in(text: str) -> Any:
    """None for a text that is not JSON. The formats read it then, or say what is wrong with it."""
    try:
        return parse_json(text)
    except BrokenJson:
        return None


def position_request(text: str, options: Values) -> Values:
    """`text` is a position, or a request as JSON. Options on the command line override it."""
    request = json_in(text) if text.lstrip().startswith("{") else None
    if not (isinstance(request, dict) and "board" in request):
        return {"board": text, **options}
    overridden = TOTALS if TOTALS & options.keys() else ()
    return {name: value for name, value in request.items() if name not in overridden} | options


def position_task(text: str, options: Values, settings: Settings) -> SolveTask:
    return SolveTask.load(position_request(text, options), settings)


def split_positions(text: str) -> list[str]:
    """A JSON list of requests, bare or as `solve`; else JSON values, one a line; else one position."""
    if _is_json(text, dict | list):
        whole = parse_json(text)
        items = whole.get("solve") if isinstance(whole, dict) else whole
        if isinstance(items, list) and (items is not whole or any(isinstance(item, dict) for item in items)):
            return [json.dumps(item, separators=(",", ":"), ensure_ascii=False) for item in items]
        return [text]
    lines = [line for line in re.split(r"\n|\r(?!\n)", text) if line.strip()]
    return lines if any(_is_json(line, dict) for line in lines[:2]) else [text]


def _is_json(text: str, kind: Any) -> bool:
    """Lenient, so that a line which has a name twice fails alone."""
    try:
        return isinstance(orjson.loads(text), kind)
    except orjson.JSONDecodeError:
        return False
