"""The cache on Redis. It never fails: when Redis does, work goes on uncached."""

import time
from typing import Any

from redis import RedisError
from redis import TimeoutError as RedisTimeout

from worker.redis_store.connections import connect

_PREFIX = "noguess:cache:"
_TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
"""After a timeout the cache is left alone for this long, so that few requests pay for a silent Redis."""


class RedisCache:
    def __init__(self, url: str, ttl: int) -> None:
        self._redis = connect(url, _TIMEOUT_SECONDS)
        self._ttl = ttl
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        document: bytes | None = self._call("GET", _PREFIX + key)
        return document

    def put(self, key: str, document: bytes) -> None:
        self._call("SET", _PREFIX + key, document, "EX", self._ttl)

    def close(self) -> None:
        self._redis.close()

    def _call(self, *command: str | bytes | int) -> Any:
        if not self._ttl or time.monotonic() < self._paused_until:
            return None
        try:
            return self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except RedisTimeout:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except RedisError:
            pass
        return None
