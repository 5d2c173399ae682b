"""The service's port. The supervisor opens it, so connections just wait while gunicorn restarts."""

import errno
import socket
from http.client import HTTPConnection, HTTPException

from service.supervisor.children import StartFailure

_BACKLOG = 2048
_LOOPBACK_BY_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise StartFailure(f"Port {port} of {host} is in use. Choose another with --port.") from error
        raise StartFailure(f"Cannot listen on {host}, port {port}: {error}") from error


def local_address(listener: socket.socket) -> str:
    """How this machine reaches it, as `host:port`."""
    host, port = listener.getsockname()[:2]
    host = _LOOPBACK_BY_WILDCARD.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def status_of(listener: socket.socket, path: str) -> int | None:
    """None if nothing answers yet."""
    connection = HTTPConnection(local_address(listener), timeout=1)
    try:
        connection.request("GET", path)
        return connection.getresponse().status
    except (OSError, HTTPException):
        return None
    finally:
        connection.close()
