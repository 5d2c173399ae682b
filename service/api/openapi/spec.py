"""Builds the spec from the routes' entries, their schemas and the recorded examples."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from marshmallow.fields import Field

from noguess.operations.solve import Legend
from noguess.parameters import Coordinates, Seed
from service.api.entries import HEADERS, PROBLEMS, STRING, Entry, problem_reply
from service.api.openapi.examples import add_examples, operations_of
from service.api.routing import Routes

DESCRIPTION = """\
Minesweeper boards that never need a guess, and an exact solver.

A cell is `[x, y]`, from 0 at the top left; in a query string, `x,y`. A grid is a list of rows: `grid[y][x]`.
A probability is always that of a mine. A parameter has the same name in a query string and in JSON.
Errors are `application/problem+json`, with a stable `code` and a `detail` that says what to change.
"""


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


@cache
def spec_text(groups: tuple[Routes, ...]) -> str:
    return yaml.dump(build_spec(groups), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def build_spec(groups: Iterable[Routes]) -> Entry:
    plugin = MarshmallowPlugin(schema_name_resolver=_name_of)
    api = APISpec(
        "noguess",
        version("noguess"),
        "3.1.0",
        [plugin],
        info={"description": DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
        # No key is needed unless NOGUESS_API_KEYS is set.
        security=[{}, {"bearer": []}, {"header": []}],
    )
    assert plugin.converter is not None
    plugin.converter.add_parameter_attribute_function(_in_a_query)
    components = api.components
    components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    components.security_scheme("header", {"type": "apiKey", "in": "header", "name": "X-API-Key"})
    for name, description in HEADERS.items():
        components.header(name, {"description": description, "schema": STRING})
    for status in PROBLEMS:
        components.response(f"Problem{status}", problem_reply(status))
    for routes in groups:
        _add_routes(api, routes)
    # By way of JSON, what was shared becomes separate, and every key becomes text.
    built = json.loads(json.dumps(api.to_dict()))
    spec = {key: built[key] for key in ("openapi", "info", "security", "tags", "paths", "components")}
    _let_replies_grow(spec)
    _drop_defaults_beside_bodies(spec)
    add_examples(spec)
    return spec


def _name_of(schema: Any) -> str:
    schema_class: Any = resolve_schema_cls(schema)
    return str(schema_class.__name__.removesuffix("Reply"))


def _add_routes(api: APISpec, routes: Routes) -> None:
    if routes.entries:
        api.tag({"name": routes.name, "description": routes.description})
    for rule, method, entry in routes.entries:
        in_path = [
            {"in": "path", "name": name, "required": True, "schema": STRING | {"minLength": 1}}
            for name in re.findall(r"<(\w+)>", rule)
        ]
        path = rule.replace("<", "{").replace(">", "}")
        api.path(path, operations={method.lower(): entry}, parameters=in_path)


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


def _in_a_query(_converter: object, field: Field[Any], **_: Any) -> Entry:
    if isinstance(field, Coordinates):
        return {"style": "form", "explode": False}
    return {"schema": STRING} if isinstance(field, Seed | Legend) else {}
