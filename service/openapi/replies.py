"""The spec's entries for replies and headers that several routes share."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema

from noguess.problems import PROBLEM_JSON
from service.openapi.shapes import CELL, INTEGER, STRING, list_of, member, or_null, pair_of
from service.rendering import JSON

Entry = dict[str, Any]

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


class Problem(Schema):
    title = member(STRING)
    status = member(INTEGER, "The HTTP status.")
    code = member(STRING, "Stable: test this, not the wording.")
    detail = member(STRING, "What to change.")
    cells = member(list_of(CELL), "A minimal set of clues that conflict.", required=False)
    feasible_mines = member(list_of(pair_of(INTEGER)), "Totals that fit, as `[low, high]`.", required=False)
    position = member(list_of(STRING), "The inconsistent position, as it was read.", required=False)
    mines = member(or_null(INTEGER), "The total that went with it.", required=False)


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
    return entry | {"content": {PROBLEM_JSON: {"schema": Problem}}}


def request_header(name: str, description: str) -> Entry:
    return {"in": "header", "name": name, "description": description, "schema": STRING}


PREFER = request_header("Prefer", "`respond-async` answers 202 at once, with a job (RFC 7240).")
IF_NONE_MATCH = request_header("If-None-Match", "An `ETag` from an earlier reply.")
NOT_MODIFIED = reply("The caller has this reply already.", headers=["ETag", "Cache-Control"])
