"""Runs the store's Lua scripts, passes their tickets to RQ, and turns Redis's errors into `Unavailable`."""

import logging
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from threading import Semaphore
from typing import Any, TypeVar

import orjson
from redis import AuthenticationError, OutOfMemoryError, Redis, RedisError, ResponseError
from redis.exceptions import AskError, ClusterError, NoPermissionError, NoScriptError

from noguess.problems import Unavailable
from worker.stores.auto_pipeline import AutoPipeline, Command, exchange
from worker.stores.tickets import Tickets

log = logging.getLogger(__name__)

T = TypeVar("T")

_SHARED_PARTS = ("keys", "room", "schedule", "work", "games")
_MOST_CALLS = 32
"""At a time. A thousand waiters that woke together would otherwise open a connection each."""
_WARNING_SECONDS = 60.0
_KEPT_SECONDS = 1.0
_GROUP_SIZE = 200


class ScriptClient:
    def __init__(self, client: Redis, prefix: str) -> None:
        self.tickets = Tickets(client, prefix)
        self.is_down = False
        self.back_since = float("-inf")
        """When the latest outage ended, by the monotonic clock."""
        self._client, self._prefix = client, prefix
        self._registered = {name: client.register_script(source) for name, source in _sources().items()}
        self._pipeline = AutoPipeline(self._send)
        self._kept: Any = None
        self._kept_until = 0.0
        self._calls = Semaphore(_MOST_CALLS)
        self._latest_failure = ""
        self._failures = 0
        self._next_warning = 0.0

    def key(self, name: str) -> str:
        return f"{self._prefix}:{name}"

    def run(self, script: str, *data: bytes | memoryview, **given: object) -> Any:
        arguments = [orjson.dumps({"prefix": self._prefix, **given}), *data]
        with self.calling():
            withdrawn, issued, reply = self._registered[script](args=arguments)
        if withdrawn or issued:
            # The script has taken effect whatever happens now, and the clean-up replaces a lost ticket.
            with suppress(Unavailable), self.calling():
                for ticket in withdrawn:
                    self.tickets.withdraw(**orjson.loads(ticket))
                for ticket in issued:
                    self.tickets.issue(**orjson.loads(ticket))
        return reply

    def run_pipelined(self, script: str, *data: bytes, **given: object) -> Any:
        """For a frequent script that touches no ticket. Concurrent calls share one round trip."""
        arguments = orjson.dumps({"prefix": self._prefix, **given})
        with self.calling():
            reply = self._pipeline.call("EVALSHA", self._registered[script].sha, 0, arguments, *data)
            if isinstance(reply, NoScriptError):
                reply = self._registered[script](args=[arguments, *data])
            if isinstance(reply, RedisError):
                raise reply
        return reply[-1]

    def _send(self, commands: list[Command]) -> list[Any]:
        """The pool would double the cost of a round trip, so a connection is kept for a second at a time.

        Taking it anew is how a restart or a failover is noticed.
        """
        pool = self._client.connection_pool
        try:
            if time.monotonic() > self._kept_until:
                kept, self._kept = self._kept, None
                if kept:
                    pool.release(kept)
                self._kept, self._kept_until = pool.get_connection(), time.monotonic() + _KEPT_SECONDS
            return exchange(self._kept, commands)
        except RedisError as error:
            self._kept_until = 0
            if self._kept:
                self._kept.disconnect()
            return [error] * len(commands)

    @contextmanager
    def calling(self) -> Iterator[Redis]:
        """For any call to Redis. It turns a failure into `Unavailable`, and must not be nested."""
        failures = self._failures
        with self._calls:
            if self.is_down and self._failures > failures:  # So that waiting calls do not time out too.
                raise Unavailable(self._latest_failure)
            try:
                yield self._client
            except RedisError as error:
                raise self._unavailable(error) from error
        if self.is_down:
            log.info("Redis is back")
            self.is_down, self.back_since = False, time.monotonic()

    def _unavailable(self, error: RedisError) -> Unavailable:
        if isinstance(error, OutOfMemoryError) or "OOM command" in str(error):
            if time.monotonic() >= self._next_warning:
                self._next_warning = time.monotonic() + _WARNING_SECONDS
                log.error("Redis is full")
            return Unavailable("Redis is full until work expires or is freed, or it gets more memory.")
        if not self.is_down:
            log.error("Redis is unavailable: %s", error)
        self.is_down, self._latest_failure = True, _cause_of(error)
        self._failures += 1
        # After a failover, the idle connections all lead to the old primary too.
        self._client.connection_pool.disconnect(inuse_connections=False)
        return Unavailable(self._latest_failure)


def in_groups(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Splits the items into a few for each call of a script, during which Redis serves nobody else."""
    return (items[first : first + _GROUP_SIZE] for first in range(0, len(items), _GROUP_SIZE))


def _cause_of(error: RedisError) -> str:
    """What callers are told. Redis's own message names users and keys, so it goes only to the log."""
    if isinstance(error, AuthenticationError):
        return "Redis refuses the password in NOGUESS_REDIS_URL."
    # Inside a script, these two have no class of their own.
    if isinstance(error, NoPermissionError) or re.search("ACL failure|user executing the script", str(error)):
        return "Redis's ACL forbids a command, a key or a channel that noguess needs. The log names it."
    if "MISCONF" in str(error):
        return "Redis cannot write to its disk, which may be full."
    if isinstance(error, ClusterError | AskError) or (
        isinstance(error, ResponseError) and re.search("cluster|slot", str(error), re.IGNORECASE)
    ):
        return "Redis is in cluster mode, but noguess needs one primary with cluster mode off."
    return "Redis is unavailable, so nothing can be queued or looked up."


@cache
def _sources() -> dict[str, str]:
    folder = files(__package__) / "scripts"
    shared = "\n".join((folder / "shared" / f"{part}.lua").read_text("utf-8") for part in _SHARED_PARTS)
    frame = "%s\nlocal reply = (function()\n%s\nend)()\nreturn {withdrawn, issued, reply or false}"
    scripts = (script for script in folder.iterdir() if script.is_file())
    return {each.name.removesuffix(".lua"): frame % (shared, each.read_text("utf-8")) for each in scripts}
