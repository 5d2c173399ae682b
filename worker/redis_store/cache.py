"""The cache on Redis. It never fails: when Redis does, work goes on uncached."""

import time
from contextlib import suppress
from typing import Any

import redis

from worker.redis_store.connections import connect

_PREFIX = "noguess:cache:"
_TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
"""After a timeout the cache is left alone for this long, so that few requests pay for a silent Redis."""


class RedisCache:
    """Talks to connections directly: the client and its pool cost twice as much as the call itself."""

    def __init__(self, url: str, ttl: int) -> None:
        self._pool = connect(url, _TIMEOUT_SECONDS).connection_pool
        self._idle: list[Any] = []
        self._ttl = ttl
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        return self._call(b"GET", _PREFIX + key)

    def put(self, key: str, document: bytes) -> None:
        self._call(b"SET", _PREFIX + key, document, b"EX", self._ttl)

    def close(self) -> None:
        for connection in self._idle:
            connection.disconnect()

    def _call(self, *command: str | bytes | int) -> bytes | None:
        if not self._ttl or time.monotonic() < self._paused_until:
            return None
        connection = self._borrow()
        try:
            with suppress(redis.ConnectionError):
                return _exchange(connection, command)
            # Redis may have restarted while the connection was idle. It reconnects by itself.
            return _exchange(connection, command)
        except redis.TimeoutError:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except redis.RedisError:
            pass
        finally:
            self._idle.append(connection)
        return None

    def _borrow(self) -> Any:
        try:
            return self._idle.pop()
        except IndexError:
            return self._pool.make_connection()


def _exchange(connection: Any, command: tuple[str | bytes | int, ...]) -> bytes | None:
    """On any failure but an error reply the connection closes itself, so a late reply is never misread."""
    connection.send_command(*command)
    reply: bytes | None = connection.read_response()
    return reply
