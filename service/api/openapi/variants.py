"""A schema for each kind of job and of result line, so that a typed client can tell them apart."""

from copy import deepcopy

from apispec.core import Components
from marshmallow.fields import Integer, Nested, Raw

from noguess.kinds import LINES, LIST_PLANS
from noguess.schemas.parameters import about
from noguess.schemas.replies import JSON, ProblemReply, Reply, any_of
from service.api.describing import JOB_RESULTS, Entry
from service.api.openapi.examples import operations_of


class _LineReply(Reply):
    index = Integer(**about("The item's place in the batch, from 0."))


class _ItemLineReply(_LineReply):
    optional = ("id",)
    id = Raw(**about("The item's own, if it has one.", type=["string", "integer"]))


class _ErrorLineReply(_ItemLineReply):
    error = Nested(ProblemReply)


def add_jobs(spec: Entry) -> None:
    """`Job` becomes one of several, by its `kind`. A route's 202 is the one that has the route's result."""
    schemas = spec["components"]["schemas"]
    job, names = schemas["Job"], {kind: f"{kind.title()}Job" for kind in JOB_RESULTS}
    for kind, result in JOB_RESULTS.items():
        own = {"kind": {"enum": [kind]}, "result": _reference(result)}
        properties = {name: deepcopy(field) | own.get(name, {}) for name, field in job["properties"].items()}
        schemas[names[kind]] = deepcopy(job) | {"properties": properties}
    mapping = {kind: _reference(name)["$ref"] for kind, name in names.items()}
    schemas["Job"] = {
        "oneOf": [_reference(name) for name in names.values()],
        "discriminator": {"propertyName": "kind", "mapping": mapping},
    }
    for _method, _path, entry in operations_of(spec).values():
        replies = {status: _json_of(reply) for status, reply in entry["responses"].items()}
        if replies.get("202", {}).get("schema") == _reference("Job"):
            result = (replies.get("200") or replies["201"])["schema"]
            for kind, name in names.items():
                if result == _reference(JOB_RESULTS[kind]):
                    replies["202"]["schema"] = _reference(name)


def add_lines(components: Components) -> None:
    """`ResultLine` is any line of a batch's results. Each kind's is named after its result."""
    names = {kind: result.__name__.replace("Reply", "Line") for kind, result in LINES.items()}
    for kind, result in LINES.items():
        start = _ItemLineReply if kind in LIST_PLANS else _LineReply
        line = type(names[kind], (start, result), {"optional": start.optional + result.optional})
        components.schema(names[kind], schema=line)
    components.schema("ErrorLine", schema=_ErrorLineReply)
    by_kind = ", ".join(f"`{name}` for `{kind}`" for kind, name in names.items())
    description = (
        f"One line of the stream. By the batch's `kind`: {by_kind}; or `ErrorLine` for an item that failed. "
        "With `fields`, a result has only those."
    )
    components.schema("ResultLine", {"description": description, **any_of(*names.values(), "ErrorLine")})


def _reference(name: str) -> Entry:
    return {"$ref": f"#/components/schemas/{name}"}


def _json_of(reply: Entry) -> Entry:
    content: Entry = reply.get("content", {}).get(JSON, {})
    return content
