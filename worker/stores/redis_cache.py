"""The cache on Redis. It never fails: when Redis does, work goes on uncached."""

import time
from dataclasses import dataclass
from threading import Lock

import redis

_PREFIX = "noguess:cache:"
TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
"""After a timeout the cache is left alone for this long, so that few requests pay for a silent Redis."""


@dataclass(slots=True)
class _Call:
    command: tuple[str | bytes | int, ...]
    is_done: bool = False
    reply: object = None


class RedisCache:
    """A round trip costs more than an expert board, so the calls that gather during one share the next."""

    def __init__(self, client: redis.Redis, ttl: int) -> None:
        self._client = client
        self._ttl = ttl
        self._gathered: list[_Call] = []
        self._sending = Lock()
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        reply = self._call("GET", _PREFIX + key)
        return reply if isinstance(reply, bytes) else None

    def put(self, key: str, document: bytes) -> None:
        self._call("SET", _PREFIX + key, document, "EX", self._ttl)

    def close(self) -> None:
        self._client.close()

    def _call(self, *command: str | bytes | int) -> object:
        if not self._ttl:
            return None
        self._gathered.append(call := _Call(command))
        with self._sending:
            if not call.is_done:
                calls = [self._gathered.pop() for _ in range(len(self._gathered))]
                self._send(calls)
        return call.reply

    def _send(self, calls: list[_Call]) -> None:
        for call in calls:
            call.is_done = True
        if time.monotonic() < self._paused_until:
            return
        pipeline = self._client.pipeline(transaction=False)
        for call in calls:
            pipeline.execute_command(*call.command)
        try:
            for call, reply in zip(calls, pipeline.execute(raise_on_error=False), strict=True):
                call.reply = reply
        except redis.TimeoutError:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except redis.RedisError:
            pass
