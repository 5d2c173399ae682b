"""A schema for each kind of job and of result line, so that a typed client can tell them apart."""

from noguess.operations.task import JSON
from service.api.describing import JOB_RESULTS, LINE_RESULTS, Entry
from service.api.openapi.examples import operations_of

_INDEX = {"type": "integer", "description": "The item's place in the batch, from 0."}


def add_jobs(spec: Entry) -> None:
    """`Job` becomes one of several, by its `kind`. A route's 202 is the one that has the route's result."""
    schemas = spec["components"]["schemas"]
    job, names = schemas["Job"], {kind: f"{kind.title()}Job" for kind in JOB_RESULTS}
    for kind, result in JOB_RESULTS.items():
        own = {"kind": {"enum": [kind]}, "result": _reference(result)}
        properties = {name: field | own.get(name, {}) for name, field in job["properties"].items()}
        schemas[names[kind]] = job | {"properties": properties}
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


def add_lines(spec: Entry) -> None:
    """`ResultLine` is an item's result with its `index`, or else its `error`."""
    schemas = spec["components"]["schemas"]
    error: Entry = {"type": "object", "properties": {"error": _reference("Problem")}, "required": ["error"]}
    lines = {f"{result}Line": schemas[result] for result in LINE_RESULTS.values()} | {"ErrorLine": error}
    for name, schema in lines.items():
        properties = {"index": _INDEX} | schema["properties"]
        schemas[name] = schema | {"properties": properties, "required": ["index", *schema["required"]]}
    by_kind = ", ".join(f"`{result}Line` for `{kind}`" for kind, result in LINE_RESULTS.items())
    schemas["ResultLine"] = {
        "description": f"One line of the stream. By the batch's `kind`: {by_kind}. Or else `ErrorLine`.",
        "anyOf": [_reference(name) for name in lines],
    }


def _reference(name: str) -> Entry:
    return {"$ref": f"#/components/schemas/{name}"}


def _json_of(reply: Entry) -> Entry:
    content: Entry = reply.get("content", {}).get(JSON, {})
    return content
