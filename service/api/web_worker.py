"""gunicorn's event-loop worker, with fair turns, a prompt stop, and problems in place of HTML.

Handing each request to a thread costs more than dealing an expert board, so requests run on the loop.
`worker.threads` takes long computations off it.
"""

import errno
import socket
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import orjson
from gunicorn.http.errors import InvalidRequestLine, LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from noguess.problems import PROBLEM_JSON, Document, TooLarge, problem_document
from noguess.settings import Settings
from service.api.errors import problem_of_bug
from solver_core.errors import InvalidRequest


class _HeadWithBody:
    """A client's socket that sends a reply's head with the start of its body. Each send wakes the client."""

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        else:
            rest, self._head = memoryview(self._head + data), b""
            try:
                while rest:  # Not `sendall`, whose timeout would cut off a reader that is merely slow.
                    rest = rest[self._client.send(rest) :]
            except TimeoutError:
                raise BrokenPipeError(errno.EPIPE, "The caller stopped reading.") from None

    def flush(self) -> None:
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        self.flush()
        return getattr(self._client, name)


class _ReadOnce:
    """gunicorn's configuration, with each value kept once it is read. Every request reads dozens."""

    def __init__(self, config: object) -> None:
        self._config = config

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(self._config, name))
        return value


class WebWorker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._idle_clients: set[socket.socket] = set()
        self._client_timeout = Settings.from_environment().client_timeout

    def run(self) -> None:
        self.cfg: Any = _ReadOnce(self.cfg)
        super().run()

    def handle(self, listener: object, client: socket.socket, addr: object) -> None:
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle_clients.discard(client)

    def handle_request(self, listener_name: object, req: object, sock: socket.socket, addr: object) -> None:
        self._idle_clients.discard(sock)
        sock.settimeout(self._client_timeout)
        client = _HeadWithBody(sock)
        try:
            super().handle_request(listener_name, req, client, addr)
        finally:
            client.flush()
        sock.settimeout(None)  # gunicorn limits the wait for the next request.
        self._idle_clients.add(sock)
        time.sleep(0)  # Or a quick client could keep the loop to itself.

    def handle_exit(self, sig: int, frame: object) -> None:
        """gunicorn would wait for connections that are merely being kept alive."""
        super().handle_exit(sig, frame)
        for client in list(self._idle_clients):
            # On the socket itself, gevent would raise in its reader and not let it see the end.
            with suppress(OSError), client.dup() as twin:
                twin.shutdown(socket.SHUT_RD)

    def handle_error(self, req: object, client: socket.socket, addr: object, exc: Exception) -> None:
        # gunicorn's own handler would log the path, which may hold a job's id.
        if req is not None:  # The request was understood, so the fault is in our reply.
            problem = problem_of_bug(exc)
        elif isinstance(exc, ParseException):
            # The name alone: the message may quote a header that holds an API key.
            self.log.warning("Refused a malformed request: %s", type(exc).__name__)
            problem = _problem_of_refusal(exc)
        else:
            super().handle_error(req, client, addr, exc)
            return
        body = orjson.dumps(problem)
        head = (
            f"HTTP/1.1 {problem['status']} {problem['title']}\r\n"
            f"Content-Type: {PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n"
            "Cache-Control: no-store\r\nConnection: close\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)


def _problem_of_refusal(cause: ParseException) -> Document:
    if isinstance(cause, LimitRequestLine):
        too_long = TooLarge("The URL is too long. Send a long code or seed in the body of a POST.")
        return problem_document(too_long) | {"status": HTTPStatus.REQUEST_URI_TOO_LONG}
    if isinstance(cause, LimitRequestHeaders):
        return problem_document(TooLarge("The headers are too many or too long."))
    detail = f"The request is not well-formed HTTP: {cause}"
    if isinstance(cause, InvalidRequestLine):
        detail = "The URL is malformed. Percent-encode spaces and all that is not ASCII, or use a POST."
    return problem_document(InvalidRequest(detail)) | {"status": HTTPStatus.BAD_REQUEST}
