"""Adds the examples to the spec. Their replies are real ones, which `make openapi` records."""

import json
from pathlib import Path

from noguess.schemas.replies import JSON
from service.api.describing import NDJSON, TEXT, Entry

RECORDED = Path(__file__).with_name("recorded.json")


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
    for parameter in (parameter for _, _, entry in operations.values() for parameter in entry["parameters"]):
        if "prefixItems" in parameter["schema"]:
            # Swagger UI would start each number at 0, which it shows as an empty field.
            parameter["schema"]["items"]["example"] = 1
    for key, exchange in json.loads(RECORDED.read_text(encoding="utf-8")).items():
        operation, name = key.split(".")
        _, path, entry = operations[operation]
        for parameter in spec["paths"][path].get("parameters", []):
            parameter.setdefault("example", exchange["path"])
        if (body := exchange["request_body"]) is not None:
            _add(
                entry["requestBody"]["content"][TEXT if isinstance(body, str) else JSON], name, exchange, body
            )
        # Swagger UI fills its form from these, so they must make one request together: the first example's.
        elif exchange["query"] and not any("example" in parameter for parameter in entry["parameters"]):
            for parameter in entry["parameters"]:
                if parameter["name"] in exchange["query"]:
                    parameter["example"] = exchange["query"][parameter["name"]]
        reply = entry["responses"][str(exchange["status"])]
        if "$ref" in reply:
            reply = spec["components"]["responses"][reply["$ref"].rpartition("/")[2]]
        media_type, body = exchange["media_type"], exchange["body"]
        if media_type == NDJSON:  # Its schema is that of one line.
            body = json.loads(body.splitlines()[-1])
        _add(reply["content"][media_type], name, exchange, body)


def _add(target: Entry, name: str, exchange: Entry, value: object) -> None:
    target.setdefault("examples", {})[name] = {"summary": exchange["summary"], "value": value}
