"""A reply that is sent as it is made, and that never looks whole when it is not."""

from collections.abc import Generator, Iterator
from itertools import chain

import orjson
from flask import Response, request

from noguess.problems import problem_document
from service.api.describing import NDJSON
from solver_core.errors import NoguessError


def lines_response(blocks: Generator[bytes, None, None]) -> Response:
    # Until the first block nothing is sent, so a failure can still be an ordinary problem.
    first = b"" if request.method == "HEAD" else next(blocks, b"")
    body: Iterator[bytes] = chain([first], blocks)
    if request.environ["SERVER_PROTOCOL"] == "HTTP/1.0":
        body = _ending_with_any_problem(body)
    # The header stops nginx from holding lines back.
    response = Response(body, content_type=NDJSON, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(blocks.close)
    return response


def _ending_with_any_problem(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """HTTP/1.0 has no chunks, so a broken connection looks like the end of the reply."""
    try:
        yield from blocks
    except NoguessError as error:
        # With no line end, so that a client that resumes from its count of whole lines still can.
        yield orjson.dumps({"error": problem_document(error)})
        raise
