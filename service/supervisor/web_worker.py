"""gunicorn's gevent worker, with what gunicorn has no setting or hook for.

It times out a client that stalls, notices one that hangs up, closes idle connections as it stops, and answers
a malformed request with a problem instead of HTML.

Requests run on the event loop, because handing one to a thread costs more than dealing an expert board.
`worker.threads` takes long computations off the loop.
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
from service.api.replies.errors import problem_of_bug
from solver_core.errors import InvalidRequest

_REPLY_START = b"H"
"""Every reply begins with "HTTP/", so this much can be sent before the rest is known."""


class _ClientSocket:
    """A client's socket, for one request. The app finds it as `environ["gunicorn.socket"]`."""

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._is_replying = False
        self._sent_early = b""

    def has_hung_up(self) -> bool:
        """Gives False once the reply has begun, since sending then fails by itself.

        A client that has gone and one that has only shut its sending side look alike until something is sent
        to them, which the first answers with a reset. So in that case the reply's first byte is sent early.
        """
        if self._is_replying:
            return False
        timeout = self._client.gettimeout()
        self._client.settimeout(0)
        try:
            if not self._sent_early and not self._client.recv(1, socket.MSG_PEEK):
                self._sent_early = _REPLY_START
                self._client.send(_REPLY_START)
            return bool(self._client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
        except (BlockingIOError, ValueError):  # Nothing has come, or this is TLS and cannot be peeked at.
            return False
        except OSError:
            return True
        finally:
            self._client.settimeout(timeout)

    def sendall(self, data: bytes) -> None:
        """The timeout is for each send. That of the socket's own `sendall` would cut off a slow reader."""
        rest = memoryview(data)[0 if self._is_replying else len(self._sent_early) :]
        self._is_replying = True
        try:
            while rest:
                rest = rest[self._client.send(rest) :]
        except TimeoutError:
            raise BrokenPipeError(errno.EPIPE, "The caller stopped reading.") from None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)


class WebWorker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._idle_clients: set[socket.socket] = set()
        self._client_timeout = Settings.from_environment().client_timeout

    def handle(self, listener: object, client: socket.socket, addr: object) -> None:
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle_clients.discard(client)

    def handle_request(self, listener_name: object, req: object, sock: socket.socket, addr: object) -> None:
        self._idle_clients.discard(sock)
        sock.settimeout(self._client_timeout)
        super().handle_request(listener_name, req, _ClientSocket(sock), addr)
        sock.settimeout(None)  # gunicorn limits the wait for the next request.
        self._idle_clients.add(sock)
        time.sleep(0)  # Yields, so that a quick client cannot keep the loop to itself.

    def handle_exit(self, sig: int, frame: object) -> None:
        """Ends the idle connections, for which gunicorn would wait as if they had requests."""
        super().handle_exit(sig, frame)
        for client in list(self._idle_clients):
            # Through a duplicate, so that the waiting reader sees an end of file and no error of gevent's.
            with suppress(OSError), client.dup() as duplicate:
                duplicate.shutdown(socket.SHUT_RD)

    def handle_error(self, req: object, client: socket.socket, addr: object, exc: Exception) -> None:
        # gunicorn's own handler would log the path, which may hold a job's id.
        if req is not None:  # The request was understood, so the fault is in our reply.
            problem = problem_of_bug(exc) | {"detail": "The service failed. Its log has the cause."}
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
