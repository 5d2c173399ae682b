"""Fields for the schemas of replies. Those only describe: `worker.documents` writes the bytes."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, fields

from service.reading.fields import CELL_SCHEMA

JsonSchema = dict[str, Any]

INTEGER: JsonSchema = {"type": "integer"}
NUMBER: JsonSchema = {"type": "number"}
CHANCE: JsonSchema = {"type": "number", "minimum": 0, "maximum": 1}
STRING: JsonSchema = {"type": "string"}
BOOLEAN: JsonSchema = {"type": "boolean"}
CELL: JsonSchema = CELL_SCHEMA


def list_of(item: JsonSchema) -> JsonSchema:
    return {"type": "array", "items": item}


def grid_of(item: JsonSchema) -> JsonSchema:
    return list_of(list_of(item))


def pair_of(item: JsonSchema) -> JsonSchema:
    return list_of(item) | {"minItems": 2, "maxItems": 2}


def map_of(value: JsonSchema) -> JsonSchema:
    return {"type": "object", "additionalProperties": value}


def one_of(words: Iterable[str]) -> JsonSchema:
    return {"type": "string", "enum": [str(word) for word in words]}


def or_null(schema: JsonSchema) -> JsonSchema:
    words = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | words


def named(schema: type[Schema]) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{schema.__name__}"}


def member(schema: JsonSchema, description: str = "", *, required: bool = True, **options: Any) -> fields.Raw:
    described = {"description": description} if description else {}
    return fields.Raw(required=required, metadata=schema | described, **options)


def nested(schema: type[Schema], description: str, *, required: bool = True, **options: Any) -> fields.Nested:
    return fields.Nested(schema, required=required, metadata={"description": description}, **options)
