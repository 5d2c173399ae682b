"""Builds the spec from the resources' schemas and the recorded examples."""

import json
from importlib.metadata import version
from typing import Any

import yaml
from flask import Flask
from flask_smorest import Api
from marshmallow.fields import Field

from service.openapi.examples import add_examples, operations_of
from service.openapi.replies import HEADERS, PROBLEMS, Entry, problem_reply
from service.openapi.shapes import STRING
from service.resources import RESOURCES
from service.resources.batches import BatchBoardParameters
from service.resources.solve import PositionParameters

DESCRIPTION = """\
Minesweeper boards that never need a guess, and an exact solver.

A cell is `[x, y]`, from 0 at the top left; in a query string, `x,y`. A grid is a list of rows: `grid[y][x]`.
A probability is always that of a mine. A parameter has the same name in a query string and in JSON.
Errors are `application/problem+json`, with a stable `code` and a `detail` that says what to change.
"""


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


class _Dumper(yaml.SafeDumper):
    """Keeps short lists on one line, and text of several lines as it would be printed."""

    def represent_list(self, data: Any) -> Any:
        is_flat = not any(isinstance(item, dict | list) for item in data)
        is_cells = all(isinstance(item, list) and len(item) == 2 for item in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=is_flat or is_cells)

    def represent_str(self, data: str) -> Any:
        # PyYAML would leave the row `018` bare, which YAML 1.2 reads as a number.
        style = "|" if "\n" in data else "'" if data[:1].isdigit() else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style=style)


_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_representer(str, _Dumper.represent_str)


def spec_text() -> str:
    return yaml.dump(build_spec(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def build_spec() -> Entry:
    api = _Api(
        Flask(__name__),
        spec_kwargs={
            "title": "noguess",
            "version": version("noguess"),
            "openapi_version": "3.1.0",
            "info": {"description": DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
            # No key is needed unless NOGUESS_API_KEYS is set.
            "security": [{}, {"bearer": []}, {"header": []}],
        },
    )
    api.ma_plugin.converter.add_parameter_attribute_function(_query_overrides)
    components = api.spec.components
    components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    components.security_scheme("header", {"type": "apiKey", "in": "header", "name": "X-API-Key"})
    for name, description in HEADERS.items():
        components.header(name, {"description": description, "schema": STRING})
    for status in PROBLEMS:
        components.response(f"Problem{status}", problem_reply(status))
    for resource in RESOURCES:
        api.register_blueprint(resource)
    for schema in (BatchBoardParameters, PositionParameters):
        components.schema(schema.__name__, schema=schema)
    # By way of JSON, what was shared becomes separate, and every key becomes text.
    built = json.loads(json.dumps(api.spec.to_dict()))
    spec = {key: built[key] for key in ("openapi", "info", "security", "tags", "paths", "components")}
    _let_replies_grow(spec)
    _drop_defaults_beside_bodies(spec)
    add_examples(spec)
    return spec


def _let_replies_grow(spec: Entry) -> None:
    """A client made from this spec must accept the fields that a later release adds."""
    for name, schema in spec["components"]["schemas"].items():
        if not name.endswith("Parameters"):
            del schema["additionalProperties"]


def _drop_defaults_beside_bodies(spec: Entry) -> None:
    """Clients send a query parameter's default, and it would clash with the same parameter in the body."""
    for _method, _path, entry in operations_of(spec).values():
        if "requestBody" in entry:
            for parameter in entry["parameters"]:
                parameter["schema"].pop("default", None)


def _query_overrides(_converter: object, field: Field[Any], **_: Any) -> Entry:
    return getattr(field, "query_overrides", None) or {}
