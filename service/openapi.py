"""`python -m service.openapi` records a real app's answers to the examples, and writes openapi.yaml."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

from flask.testing import FlaskClient
from werkzeug.test import TestResponse

from noguess.settings import Settings
from service.api.entries import Entry
from service.api.openapi.examples import EXAMPLES, RECORDED, Example, operations_of
from service.api.openapi.spec import build_spec, spec_text
from service.api.routes import ROUTES
from service.app import create_app
from worker.backend import open_backend

# What differs from run to run, and so does not make a recording stale.
_CLOCKED = {"id", "time", "name", "expires_at", "items_per_second", "eta_seconds", "latency", "memory_used"}
_RACING = {"status", "done", "result"}
_FIRST_LINES = 4


def record() -> dict[str, Entry]:
    operations = operations_of(build_spec(ROUTES))
    exchanges: dict[str, Entry] = {}
    settings = Settings()
    with closing(open_backend(settings)) as backend, closing(open_backend(settings)) as quiet_backend:
        client = create_app(settings, backend).test_client()
        # The figures of an app that has done one thing are short, and the same every time.
        quiet_client = create_app(settings, quiet_backend).test_client()
        quiet_client.get("/v1/generate?seed=42")
        for example in EXAMPLES:
            method, path, entry = operations[example.operation]
            earlier = exchanges[".".join(example.follows)]["body"] if example.follows else {}
            response = _send(
                quiet_client if entry["tags"] == ["monitoring"] else client,
                method,
                path.format_map(earlier),
                example,
            )
            exchanges[f"{example.operation}.{example.name}"] = {
                "path": earlier.get("id", earlier.get("code")),
                "status": response.status_code,
                "media_type": response.mimetype,
                "body": _body(example, response),
            }
    return exchanges


def steady(exchange: Entry) -> object:
    """An exchange less what depends on the clock, on chance, or on how far a worker had got."""
    body = exchange["body"]
    if isinstance(body, str) and body.startswith("# HELP"):
        body = [line for line in body.splitlines() if line.startswith("#")]
    ignored = _CLOCKED | _RACING if exchange["status"] == 202 else _CLOCKED
    return exchange["status"], exchange["media_type"], _without(ignored, body)


def _without(keys: set[str], value: Any) -> object:
    if isinstance(value, dict):
        return {key: _without(keys, item) for key, item in value.items() if key not in keys}
    return [_without(keys, item) for item in value] if isinstance(value, list) else value


def _send(client: FlaskClient, method: str, path: str, example: Example) -> TestResponse:
    query = {
        name: ",".join(map(str, value)) if isinstance(value, list) else value
        for name, value in (example.query or {}).items()
    }
    body: Entry = {"data" if isinstance(example.body, str) else "json": example.body} if example.body else {}
    return client.open(path, method=method, query_string=query, headers=example.headers, **body)


def _body(example: Example, response: TestResponse) -> object:
    if response.is_json:
        return response.json
    lines = response.text.splitlines(keepends=True)
    if example.operation in ("get_reference", "get_spec"):
        lines = lines[:_FIRST_LINES]
    return "".join(line for line in lines if "_bucket{" not in line)


def main() -> None:
    kept = json.loads(RECORDED.read_text(encoding="utf-8"))
    lines = []
    for name, exchange in record().items():
        # A recording that is still true stays, so that ids and timings make no diff.
        is_still_true = name in kept and steady(kept[name]) == steady(exchange)
        lines.append(f'"{name}": {json.dumps(kept[name] if is_still_true else exchange)}')
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    Path("openapi.yaml").write_text(spec_text(tuple(ROUTES)), encoding="utf-8")


if __name__ == "__main__":
    main()
