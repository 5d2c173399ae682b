"""The columns of a batch's Parquet file. They follow from the schema of its plan's lines."""

from collections.abc import Iterable
from math import nan
from typing import Any

import orjson
import pyarrow as pa
from marshmallow import Schema, fields

from noguess.batches.labelled_positions import with_difficulty
from noguess.batches.list_plan import ListPlan
from noguess.batches.plan import Plan
from noguess.problems import Document
from noguess.schemas.parameters import Coordinates
from noguess.schemas.replies import ProblemReply
from noguess.schemas.topologies import TOPOLOGY_FIELDS
from solver_core.board import in_rows
from solver_core.board.codes import decode_code
from solver_core.board.position import FROM_SYMBOLS
from solver_core.play.review import Grade

_GRID = pa.list_(pa.list_(pa.int8()))
_BY_NAME = {
    "grid": _GRID,
    "position": _GRID,
    "layout": _GRID,
    "topology": pa.string(),
    "neighbours": pa.list_(pa.list_(pa.int32())),
    # Hugging Face's `datasets` cannot load a map.
    "legend": pa.string(),
    "verdicts": pa.struct([(str(grade), pa.int64()) for grade in Grade]),
}
_TOPOLOGY_OBJECT = b'"topology":{'
"""No string can hold this, as its quotes would be escaped. The object holds no other."""
_LEFT_OUT = {"risk"}
"""It only puts `probabilities` into words, and would add a quarter to the file."""
_LAST = {"generate": {"steps"}, "positions": {"difficulty"}}
"""By kind: the columns that come last, with the topology's, so that each released column keeps its place."""
_BY_CLASS = {
    Coordinates: pa.list_(pa.int16()),
    fields.Boolean: pa.bool_(),
    fields.Integer: pa.int64(),
    fields.Float: pa.float64(),
    fields.String: pa.string(),
}


def schema_of(plan: type[Plan]) -> pa.Schema:
    item_id = [("id", pa.string())] if issubclass(plan, ListPlan) else []
    error = ("error", pa.struct(_members(ProblemReply())))
    members = _members(plan.line_schema())
    last = {*TOPOLOGY_FIELDS, *_LAST.get(plan.kind, ())}
    before = [member for member in members if member[0] not in last]
    after = [member for member in members if member[0] in last]
    return pa.schema([("index", pa.int64()), *item_id, *before, error, *after])


def _members(reply: Schema) -> list[tuple[str, pa.DataType]]:
    return [
        (field.data_key or name, _BY_NAME[name] if name in _BY_NAME else _type_of(field))
        for name, field in reply.fields.items()
        if name not in _LEFT_OUT
    ]


def _type_of(field: fields.Field[Any]) -> pa.DataType:
    if isinstance(field, fields.Nested):
        struct = pa.struct(_members(field.schema))
        return pa.list_(struct) if field.many else struct
    if isinstance(field, fields.List) and not isinstance(field, Coordinates):
        return pa.list_(_type_of(field.inner))
    return next(_BY_CLASS[base] for base in type(field).__mro__ if base in _BY_CLASS)


def rows_of(lines: Iterable[bytes], schema: pa.Schema) -> pa.RecordBatch:
    has_layout = "layout" in schema.names
    return pa.RecordBatch.from_pylist(
        [with_difficulty(_row(_parsed(line), has_layout)) for line in lines], schema
    )


def _parsed(line: bytes) -> Document:
    """Offsets and graphs are left as text, as a graph takes far longer to parse than the rest of a line."""
    before, key, rest = line.partition(_TOPOLOGY_OBJECT)
    if key:
        members, _, after = rest.partition(b"}")
        line = b'%b"topology":%b%b' % (before, orjson.dumps(f"{{{members.decode()}}}"), after)
    parsed: Document = orjson.loads(line)
    return parsed


def _row(line: Document, has_layout: bool) -> Document:
    for holder in (line, line.get("lesson"), line.get("error")):
        if holder and holder.get("position"):
            holder["position"] = [list(row.encode().translate(FROM_SYMBOLS)) for row in holder["position"]]
    if line.get("probabilities"):  # A null would keep the grid from becoming a tensor.
        line["probabilities"] = [[nan if p is None else p for p in row] for row in line["probabilities"]]
    if "id" in line:
        line["id"] = str(line["id"])
    if "legend" in line:
        line["legend"] = orjson.dumps(line["legend"]).decode()
    if has_layout and line.get("code"):
        layout = decode_code(line["code"])[0]
        line["layout"] = in_rows(list(layout.cells), layout.width)
    return line
