"""Restates the schemas in the forms from which generators make good clients."""

import json
from collections.abc import Iterator
from typing import Any

from service.api.describing import STRING, Entry
from service.api.openapi.examples import operations_of

_NULL = {"type": "null"}


def suit_generators(spec: Entry) -> None:
    schemas = spec["components"]["schemas"]
    for name, schema in schemas.items():
        if name.endswith("Parameters"):
            for field_name, field in schema["properties"].items():
                _put_default_in_words(field, field)
                if field_name not in schema.get("required", ()):
                    _allow_null(field)
        else:
            # A client must accept the fields that a later release adds.
            schema.pop("additionalProperties", None)
    for _method, _path, entry in operations_of(spec).values():
        for parameter in entry["parameters"]:
            _put_default_in_words(parameter["schema"], parameter)
    for schema in list(_objects_in([schemas, spec["paths"]])):
        if "maxItems" in schema and schema["maxItems"] == schema.get("minItems"):
            schema["prefixItems"] = [dict(schema["items"]) for _ in range(schema["maxItems"])]
        if None in schema.get("enum", ()):
            # From an enum that holds null, a generator makes three classes in Python.
            words = [word for word in schema.pop("enum") if word is not None]
            del schema["type"]
            schema["anyOf"] = [STRING | {"enum": words}, dict(_NULL)]


def _put_default_in_words(schema: Entry, described: Entry) -> None:
    """Given a `default`, one generator makes the parameter required, and another always sends it."""
    if "default" in schema:
        value = json.dumps(schema.pop("default")).strip('"')
        described["description"] = f"{described.get('description', '')} Default: `{value}`.".lstrip()


def _allow_null(field: Entry) -> None:
    """In a body, null means left out."""
    if "$ref" in field:
        field["anyOf"] = [{"$ref": field.pop("$ref")}]
    if "anyOf" in field:
        field["anyOf"].append(dict(_NULL))
    if "type" in field:
        field["type"] = [*(field["type"] if isinstance(field["type"], list) else [field["type"]]), "null"]
    if "enum" in field:
        field["enum"].append(None)


def _objects_in(value: Any) -> Iterator[Entry]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _objects_in(item)
