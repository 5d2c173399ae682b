"""gunicorn's event-loop worker, with fair turns, a prompt stop, and problems in place of HTML.

Handing each request to a thread costs more than dealing an expert board, so requests run on the loop.
`worker.threads` takes long computations off it.
"""

import errno
import resource
import socket
import sys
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

_SWITCH_SECONDS = 0.0005


class _Client:
    """A client's socket, for one request."""

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._head: bytes | None = None
        self._sent_early = b""

    def has_hung_up(self) -> bool:
        """Tells only until the reply has begun."""
        if self._head is not None:
            return False
        timeout = self._client.gettimeout()
        self._client.settimeout(0)
        try:
            if not self._sent_early and not self._client.recv(1, socket.MSG_PEEK):
                # It may merely have shut its sending side. If it has gone, any byte draws a reset.
                self._sent_early = b"H"  # Of "HTTP".
                self._client.send(self._sent_early)
            return bool(self._client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
        except (BlockingIOError, ValueError):  # Nothing has come, or this is TLS and cannot be peeked at.
            return False
        except OSError:
            return True
        finally:
            self._client.settimeout(timeout)

    def sendall(self, data: bytes) -> None:
        """Holds a reply's head back until the start of its body, because each send wakes the client."""
        if self._head is None:
            self._head = data.removeprefix(self._sent_early)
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
        # A long drawing or body is read in Python, in a thread. This is how long it can hold the loop up.
        sys.setswitchinterval(_SWITCH_SECONDS)
        _allow_open_files(2 * self.worker_connections)
        super().run()

    def handle(self, listener: object, client: socket.socket, addr: object) -> None:
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle_clients.discard(client)

    def handle_request(self, listener_name: object, req: object, sock: socket.socket, addr: object) -> None:
        self._idle_clients.discard(sock)
        sock.settimeout(self._client_timeout)
        client = _Client(sock)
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


def _allow_open_files(count: int) -> None:
    """Many systems begin with a soft limit of 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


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
