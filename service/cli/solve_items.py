"""From input files to the items of `/v1/solve`, and from an item to its task."""

from collections.abc import Callable
from functools import cache
from typing import Any

import orjson

from service.cli.options import Values
from solver_core.formats.decoding import check_length, text_of_file
from solver_core.kernels.budget import Budget
from worker.reading import TOTALS, read_solve_task
from worker.tasks import SolveTask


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


def task_of(text: str, options: Values, budget: Budget) -> SolveTask:
    """As `item_of`. A request is checked as the service would check it."""
    item = item_of(text, options)
    if item["board"] is not text:
        item = _request_checker()(item)
    return read_solve_task(item, budget)


@cache
def _request_checker() -> Callable[[Values], Values]:
    from service.resources.solve import PositionParameters  # Slow to import, and few inputs need it.

    return PositionParameters().check
