"""The spec's examples. Nobody writes their replies: `service.openapi` asks the service for them."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from noguess.operations.task import JSON
from service.api.entries import TEXT, Entry

RECORDED = Path(__file__).with_name("recorded.json")


class Example(NamedTuple):
    operation: str
    name: str
    summary: str
    query: dict[str, Any] | None = None
    body: dict[str, Any] | str | None = None
    headers: dict[str, str] | None = None
    follows: tuple[str, str] | None = None
    """The operation and name of an earlier example, whose reply holds this one's `id` or `code`."""


_SMALL = {"width": 6, "height": 4, "mines": 4, "seed": "42", "first_click": [0, 0]}
_SLOW = {"width": 30, "height": 16, "mines": 200, "seed": "42", "method": "uniform"}
_POSITION = {"board": ["?1?1???"], "mines": 2}
_LAYOUT = ["...*", "....", ".*.."]
_ASYNC = {"Prefer": "respond-async"}
_JOB = ("solve", "async")
_BATCH = ("submit_batch", "boards")

EXAMPLES = [
    Example("generate", "small", "A small no-guess board", _SMALL),
    Example("generate", "text", "The same board as text", _SMALL | {"format": "text"}),
    Example("generate", "crowded", "Mines that do not fit", {"width": 5, "height": 5, "mines": 17}),
    Example("generate_from_body", "easy", "A board for a child", body=_SMALL | {"max_logic": "single"}),
    Example("generate_from_body", "slow", "A long search, not waited for", body=_SLOW | {"wait": 0}),
    Example("cancel_job", "slow", "That search, given up", follows=("generate_from_body", "slow")),
    Example("solve", "exact", "Exact fractions", body=_POSITION | {"exact": True}),
    Example("solve", "explained", "A wrong flag", body={"board": "?F?/121", "mines": 2, "explain": True}),
    Example(
        "solve",
        "text",
        "A text file, with ?mines=1&format=text",
        {"mines": 1, "format": "text"},
        "??\n11\n00\n",
    ),
    Example("solve", "inconsistent", "A total that does not fit", body={"board": "??1??", "mines": 4}),
    Example("solve", "async", "With Prefer: respond-async", body=_POSITION, headers=_ASYNC),
    Example("get_job", "done", "A job that has succeeded", {"wait": 10}, follows=_JOB),
    Example("get_job_result", "done", "Its result", {"wait": 10}, follows=_JOB),
    Example("verify", "guess", "A 50/50", body={"board": "*./../..", "first_click": [0, 2]}),
    Example("verify", "starts", "No first click", body={"board": _LAYOUT}),
    Example("get_board", "small", "The code of a generated board", follows=("generate", "small")),
    Example("convert_board", "json", "From rows", body={"board": _LAYOUT, "first_click": [0, 0]}),
    Example("convert_board", "llama", "From Tatham's", body={"board": "4x3:0,0,u104", "format": "llama"}),
    Example(
        "calculate_odds",
        "third",
        "One mine in three cells",
        {"adjacent": 1, "unrevealed": 3, "remaining": 10},
    ),
    Example("submit_batch", "boards", "Two boards", body={"generate": _SMALL, "count": 2}),
    Example("get_batch", "boards", "A finished batch", {"wait": 10}, follows=_BATCH),
    Example("get_batch_results", "boards", "Both boards", {"offset": 0}, follows=_BATCH),
    Example("submit_batch", "positions", "Two positions", body={"solve": [_POSITION, {"board": "1?/??"}]}),
    Example(
        "submit_simulation", "beginner", "100 games", body={"games": 100, "seed": "42", "policy": "safest"}
    ),
    Example(
        "get_batch", "simulation", "A simulation", {"wait": 10}, follows=("submit_simulation", "beginner")
    ),
    Example("submit_batch", "slow", "Long searches", body={"generate": _SLOW, "count": 10}),
    Example("cancel_batch", "slow", "Those searches, given up", follows=("submit_batch", "slow")),
    Example("check_health", "alive", "Alive"),
    Example("check_readiness", "ready", "Ready"),
    Example("get_stats", "fresh", "After one board"),
    Example("get_metrics", "fresh", "After one board, less the histograms' buckets"),
    Example("get_reference", "page", "How it begins"),
    Example("get_spec", "spec", "How it begins"),
]


def operations_of(spec: Entry) -> dict[str, tuple[str, str, Entry]]:
    """The method, path and entry of each operation, by its id."""
    return {
        entry["operationId"]: (method, path, entry)
        for path, methods in spec["paths"].items()
        for method, entry in methods.items()
        if method != "parameters"
    }


def add_examples(spec: Entry) -> None:
    operations = operations_of(spec)
    recorded = json.loads(RECORDED.read_text(encoding="utf-8"))
    for example in EXAMPLES:
        _, path, entry = operations[example.operation]
        # Nothing is recorded for an example that is new, until the recording that needs this spec is done.
        if exchange := recorded.get(f"{example.operation}.{example.name}"):
            _add_request(example, entry, spec["paths"][path].get("parameters", []), exchange["path"])
            _add_reply(example, entry, exchange, spec)


def _add(target: Entry, example: Example, value: object) -> None:
    target.setdefault("examples", {})[example.name] = {"summary": example.summary, "value": value}


def _add_request(example: Example, entry: Entry, path_parameters: list[Entry], path_value: str) -> None:
    for parameter in path_parameters:
        parameter.setdefault("example", path_value)
    if example.body is not None:
        media_type = TEXT if isinstance(example.body, str) else JSON
        _add(entry["requestBody"]["content"][media_type], example, example.body)
    # Swagger UI fills its form from these, so they must make one request together: the first example's.
    elif example.query and not any("example" in parameter for parameter in entry["parameters"]):
        for parameter in entry["parameters"]:
            if parameter["name"] in example.query:
                parameter["example"] = example.query[parameter["name"]]


def _add_reply(example: Example, entry: Entry, exchange: Entry, spec: Entry) -> None:
    reply = entry["responses"][str(exchange["status"])]
    if "$ref" in reply:
        reply = spec["components"]["responses"][reply["$ref"].rpartition("/")[2]]
    _add(reply["content"][exchange["media_type"]], example, exchange["body"])
