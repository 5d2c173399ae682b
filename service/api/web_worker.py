"""gunicorn's threaded worker, but what it refuses before the app is reached gets a problem, not HTML."""

from contextlib import suppress
from socket import socket

import orjson
from gunicorn.http.errors import InvalidRequestLine, LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.gthread import ThreadWorker

from noguess.problems import PROBLEM_JSON, TooLarge, problem_document
from solver_core.errors import InvalidRequest, NoguessError


class WebWorker(ThreadWorker):  # type: ignore[misc]
    def handle_error(self, req: object, client: socket, addr: object, exc: Exception) -> None:
        # With no request, the fault is in what the caller sent and not in our reply.
        if req is not None or not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        # The name alone: the message may quote a header that holds an API key.
        self.log.warning("Refused a malformed request: %s", type(exc).__name__)
        problem = problem_document(_worded(exc))
        body = orjson.dumps(problem)
        head = (
            f"HTTP/1.1 {problem['status']} {problem['title']}\r\n"
            f"Content-Type: {PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n"
            "Cache-Control: no-store\r\nConnection: close\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)


def _worded(error: ParseException) -> NoguessError:
    if isinstance(error, LimitRequestLine):
        return TooLarge("The URL is too long. Send a long code or seed in the body of a POST.")
    if isinstance(error, LimitRequestHeaders):
        return TooLarge("The headers are too many or too long.")
    if isinstance(error, InvalidRequestLine):
        return InvalidRequest(
            "The URL is malformed. Percent-encode spaces and all that is not ASCII, or use a POST."
        )
    return InvalidRequest(f"The request is not well-formed HTTP: {error}")
