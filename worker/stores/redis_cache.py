"""The cache on Redis. It never fails: when Redis does, work goes on uncached."""

import time
from contextlib import suppress

import redis

from noguess.settings import Settings
from worker.stores.auto_pipeline import AutoPipeline, Command, exchange
from worker.stores.capacity import capacity_of, memory_of

TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
"""After a timeout the cache is left alone for this long, so that few requests pay for a silent Redis."""
_LOOKUP_SECONDS = 10.0

# For a Redis that would not evict the cache. KEYS: the document's, a list of "bytes key" with the oldest
# first, and the sum of those bytes. ARGV: the document, its TTL, and the most that the sum may be.
_PUT_WITHIN_LIMIT = """
if not redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2], 'NX') then return end
local bytes = math.floor(#ARGV[1] * 1.25) + 300 -- With Redis's own overhead.
redis.call('RPUSH', KEYS[2], bytes .. ' ' .. KEYS[1])
local total = redis.call('INCRBY', KEYS[3], bytes)
for _ = 1, 1000 do
  local oldest = total > tonumber(ARGV[3]) and redis.call('LPOP', KEYS[2])
  if not oldest then return end
  local oldest_bytes, key = string.match(oldest, '^(%d+) (.*)$')
  redis.call('DEL', key)
  total = redis.call('DECRBY', KEYS[3], oldest_bytes)
end
redis.call('DEL', KEYS[1]) -- Still over the limit. A script blocks Redis, so the next call evicts the rest.
"""


class RedisCache:
    """It uses one bare connection, because redis-py's client and pool double the cost of a round trip."""

    def __init__(self, client: redis.Redis, settings: Settings) -> None:
        self._client, self._settings = client, settings
        self._connection = client.connection_pool.make_connection()
        self._prefix, self._ttl = f"{settings.redis_prefix}:cache:", settings.cache_ttl
        self._accounts = [f"{settings.redis_prefix}:cached:{name}" for name in ("order", "bytes")]
        self._limit = capacity_of({}, settings).cache_bytes
        self._next_lookup = 0.0
        self._pipeline = AutoPipeline(self._send)
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        reply = self._call("GET", self._prefix + key)
        return reply if isinstance(reply, bytes) else None

    def put(self, key: str, document: bytes) -> None:
        if (limit := self._current_limit()) is None:
            self._call("SET", self._prefix + key, document, "EX", self._ttl)
        else:
            keys = [self._prefix + key, *self._accounts]
            self._call("EVAL", _PUT_WITHIN_LIMIT, len(keys), *keys, document, self._ttl, limit)

    def close(self) -> None:
        self._connection.disconnect()
        self._client.close()

    def _current_limit(self) -> int | None:
        if self._ttl and time.monotonic() >= max(self._next_lookup, self._paused_until):
            self._next_lookup = time.monotonic() + _LOOKUP_SECONDS
            with suppress(redis.RedisError):
                self._limit = capacity_of(memory_of(self._client), self._settings).cache_bytes
        return self._limit

    def _call(self, *command: str | bytes | int) -> object:
        return self._pipeline.call(*command) if self._ttl else None

    def _send(self, commands: list[Command]) -> list[object]:
        if time.monotonic() < self._paused_until:
            return []
        try:
            with suppress(redis.ConnectionError):
                return exchange(self._connection, commands)
            # Redis may have restarted while the connection was idle.
            return exchange(self._connection, commands)
        except redis.TimeoutError:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        except redis.RedisError:
            self._connection.disconnect()
        return []
