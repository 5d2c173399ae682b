"""From input files to the items of `/v1/solve`, and from an item to its task."""

from collections.abc import Mapping
from typing import Any

import orjson

from service.cli.options import Values
from solver_core.errors import InvalidRequest
from solver_core.formats.decoding import check_length, text_of_file
from solver_core.kernels.budget import Budget
from solver_core.solution import Flags
from worker.reading import TOTALS, read_solve_task
from worker.tasks import SolveTask

_TYPES: dict[str, tuple[str, tuple[type, ...]]] = {
    "board": ("text or a list", (str, list)),
    "legend": ("text or an object", (str, dict)),
    "flags": ("check or trust", (str,)),
    "density": ("a number", (int, float)),
    **dict.fromkeys(["mines", "mines_left"], ("a whole number", (int,))),
    **dict.fromkeys(["explain", "exact", "advice"], ("true or false", (bool,))),
}


def item_of(text: str, options: Values) -> Values:
    """`text` is a position, or a request as JSON. Options on the command line override it."""
    request = _json(text) if text.lstrip().startswith("{") else None
    if not (isinstance(request, dict) and "board" in request):
        return {"board": text, **options}
    overridden = TOTALS if TOTALS & options.keys() else ()
    return {name: value for name, value in request.items() if name not in overridden} | options


def text_of(data: bytes) -> str:
    check_length(data)
    return text_of_file(data)


def split_positions(text: str) -> list[str]:
    """A JSON list of requests, bare or as `solve`; else JSON values, one a line; else one position."""
    whole = _json(text)
    if whole is not None:
        items = whole.get("solve") if isinstance(whole, dict) else whole
        if isinstance(items, list) and (items is not whole or any(isinstance(item, dict) for item in items)):
            return [orjson.dumps(item).decode() for item in items]
        return [text]
    lines = [line for line in text.split("\n") if line.strip()]
    is_ndjson = any(isinstance(_json(line), dict) for line in lines[:2])
    return lines if is_ndjson else [text]


def _json(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None


def task_of(item: Mapping[str, Any], budget: Budget) -> SolveTask:
    values = {name: value for name, value in item.items() if value is not None}
    for name, value in values.items():
        if name not in _TYPES:
            raise InvalidRequest(f"Unknown parameter {name[:40]!r}. Known here: {', '.join(sorted(_TYPES))}.")
        description, types = _TYPES[name]
        if type(value) not in types or (name == "flags" and value not in list(Flags)):
            raise InvalidRequest(f"{name} must be {description}.")
    return read_solve_task({"board": ""} | values, budget)
