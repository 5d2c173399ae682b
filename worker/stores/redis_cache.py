"""The cache on Redis. It never fails: when Redis does, work goes on uncached."""

import time
from contextlib import suppress
from threading import Event, Lock
from typing import Any

import hiredis
import redis

TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
"""After a timeout the cache is left alone for this long, so that few requests pay for a silent Redis."""


class _Trip:
    """Commands that go to Redis together."""

    def __init__(self) -> None:
        self.commands: list[Any] = []
        self.replies: list[object] = []
        self.ended = Event()


class RedisCache:
    """A round trip costs more than an expert board, so the calls that gather during one share the next.

    One trip is under way at a time, so one of redis-py's connections is enough. Its client and its pool
    would double the cost of a trip.
    """

    def __init__(self, client: redis.Redis, prefix: str, ttl: int) -> None:
        self._connection = client.connection_pool.make_connection()
        self._prefix, self._ttl = prefix, ttl
        self._next_trip = _Trip()
        self._joining, self._travelling = Lock(), Lock()
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        reply = self._call("GET", self._prefix + key)
        return reply if isinstance(reply, bytes) else None

    def put(self, key: str, document: bytes) -> None:
        self._call("SET", self._prefix + key, document, "EX", self._ttl)

    def close(self) -> None:
        self._connection.disconnect()

    def _call(self, *command: str | bytes | int) -> object:
        if not self._ttl:
            return None
        with self._joining:
            trip, place = self._next_trip, len(self._next_trip.commands)
            trip.commands.append(command)
        if place == 0:
            self._lead(trip)
        else:
            trip.ended.wait()
        return trip.replies[place] if trip.replies else None

    def _lead(self, trip: _Trip) -> None:
        try:
            with self._travelling:
                time.sleep(0)  # On an event loop, every other request that is ready gets its turn to join.
                with self._joining:
                    self._next_trip = _Trip()
                if time.monotonic() >= self._paused_until:
                    trip.replies = self._travel(trip.commands)
        finally:
            trip.ended.set()

    def _travel(self, commands: list[Any]) -> list[object]:
        try:
            with suppress(redis.ConnectionError):
                return self._exchange(commands)
            return self._exchange(commands)  # Redis may have restarted while the connection was idle.
        except redis.TimeoutError:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except redis.RedisError:
            self._connection.disconnect()
        return []

    def _exchange(self, commands: list[Any]) -> list[object]:
        """Any failure but an error reply closes the connection, so a late reply is never misread."""
        self._connection.send_packed_command([b"".join(map(hiredis.pack_command, commands))])
        return [self._next_reply() for _ in commands]

    def _next_reply(self) -> object:
        try:
            return self._connection.read_response()
        except redis.ReadOnlyError:  # After a failover. The next trip connects afresh.
            raise
        except redis.ResponseError:  # Such as a SET on a full Redis. The other replies still follow.
            return None
