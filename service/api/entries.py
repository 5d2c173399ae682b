"""The pieces from which a route's entry in the spec is made."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema

from noguess.operations.task import JSON
from noguess.parameters import Parameters
from noguess.problems import PROBLEM_JSON
from noguess.replies import ProblemReply

Entry = dict[str, Any]

STRING = {"type": "string"}

NDJSON = "application/x-ndjson"
TEXT = "text/plain"
SVG = "image/svg+xml"
YAML = "application/yaml"
BINARY = "application/octet-stream"

HEADERS = {
    "Cache-Control": "`immutable` where the URL alone decides the reply, else `no-store`.",
    "Cache-Status": "`noguess; hit` or `noguess; fwd=miss` (RFC 9211).",
    "Content-Disposition": "For a layout file: a name that holds the first click.",
    "ETag": "For `If-None-Match`.",
    "Location": "Where to ask for the status.",
    "Retry-After": "Seconds to wait before asking again.",
    "Server-Timing": "Milliseconds spent `inline`, in the `queue`, and in `total`.",
    "X-First-Click": "For a layout file: the first click, as `x,y`.",
    "X-Seed": "For a layout file: the seed, percent-encoded.",
}

PROBLEMS = {
    401: "`unauthorized`: API keys are set, and the request has none of them.",
    404: "`not_found`: no such id, or it has expired.",
    409: "`cancelled`: the job was cancelled.",
    413: "`too_large`: the body is past its limit.",
    422: "`invalid_request`, `impossible_board`, `inconsistent_position`, `ambiguous_symbol` or `too_hard`.",
    429: "`rate_limited`: the caller is past the rate limit.",
    503: "`queue_full` or `unavailable`: the same request may succeed later.",
}


def reply(
    description: str,
    schema: type[Schema] | Entry | None = None,
    other_types: Iterable[str] = (),
    headers: Iterable[str] = (),
) -> Entry:
    content: Entry = {JSON: {"schema": schema}} if schema else {}
    content |= {
        media_type: {} if media_type in (BINARY, YAML) else {"schema": STRING} for media_type in other_types
    }
    entry = {"description": description, "headers": {name: name for name in headers}, "content": content}
    return {key: value for key, value in entry.items() if value}


def problem_reply(status: int) -> Entry:
    entry = reply(PROBLEMS[status], headers=["Retry-After"] if status in (429, 503) else [])
    return entry | {"content": {PROBLEM_JSON: {"schema": ProblemReply}}}


def parameter_entries(method: str, takes: type[Parameters] | None, headers: Iterable[Entry]) -> Entry:
    if takes is None or method != "POST":
        query = [{"in": "query", "schema": takes()}] if takes else []
        return {"parameters": [*query, *headers]}
    query, content = [], dict[str, Entry]({JSON: {"schema": takes}})
    if "board" in takes().fields:
        query = [{"in": "query", "schema": takes(exclude=["board"])}]
        upload = {"type": "object", "properties": {"board": STRING | {"format": "binary"}}}
        content |= {TEXT: {"schema": STRING}, BINARY: {}, "multipart/form-data": {"schema": upload}}
    if "solve" in takes().fields:
        content[NDJSON] = {"schema": STRING | {"description": "One item of `solve` a line."}}
    return {"parameters": [*query, *headers], "requestBody": {"required": True, "content": content}}


def request_header(name: str, description: str) -> Entry:
    return {"in": "header", "name": name, "description": description, "schema": STRING}


PREFER = request_header("Prefer", "`respond-async` answers 202 at once, with a job (RFC 7240).")
IF_NONE_MATCH = request_header("If-None-Match", "An `ETag` from an earlier reply.")
NOT_MODIFIED = reply("The caller has this reply already.", headers=["ETag", "Cache-Control"])
IDEMPOTENCY_KEY = request_header(
    "Idempotency-Key", "Any text. The same request with the same key gives the same batch, not a second one."
)
LAYOUT_TYPES = [TEXT, SVG, BINARY]
LAYOUT_HEADERS = ["Cache-Status", "Server-Timing", "Content-Disposition", "X-First-Click"]
