"""The cache on Redis. It never fails: when Redis does, work goes on uncached."""

import time
from contextlib import suppress

import redis

from worker.stores.trips import Command, Trips, exchange

TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
"""After a timeout the cache is left alone for this long, so that few requests pay for a silent Redis."""


class RedisCache:
    """One of redis-py's connections is enough. Its client and its pool would double the cost of a trip."""

    def __init__(self, client: redis.Redis, prefix: str, ttl: int) -> None:
        self._connection = client.connection_pool.make_connection()
        self._prefix, self._ttl = prefix, ttl
        self._trips = Trips(self._travel)
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        reply = self._call("GET", self._prefix + key)
        return reply if isinstance(reply, bytes) else None

    def put(self, key: str, document: bytes) -> None:
        self._call("SET", self._prefix + key, document, "EX", self._ttl)

    def close(self) -> None:
        self._connection.disconnect()

    def _call(self, *command: str | bytes | int) -> object:
        return self._trips.call(*command) if self._ttl else None

    def _travel(self, commands: list[Command]) -> list[object]:
        if time.monotonic() < self._paused_until:
            return []
        try:
            with suppress(redis.ConnectionError):
                return exchange(self._connection, commands)
            return exchange(
                self._connection, commands
            )  # Redis may have restarted while the connection was idle.
        except redis.TimeoutError:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except redis.RedisError:
            self._connection.disconnect()
        return []
