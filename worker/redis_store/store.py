"""The `Store` protocol on Redis, and the few steps more that RQ workers take."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
from redis import AuthenticationError, OutOfMemoryError, RedisError

from noguess.problems import Unavailable
from noguess.settings import Settings
from worker.redis_store.cache import RedisCache
from worker.redis_store.connections import connect
from worker.redis_store.replies import hash_of, submitted_of, work_of
from worker.status import QueueState, WorkerState
from worker.store import (
    RECENT_BATCHES,
    RECORD_VERSION,
    Census,
    Chunk,
    Lease,
    StoredChunk,
    Submission,
    Submitted,
    Work,
)

log = logging.getLogger(__name__)

_SCRIPTS = ("submit", "read", "cancel", "claim", "heartbeat", "finish", "sweep", "count_workers", "census")
_SWEEP_SECONDS = 1.0
_WARNING_SECONDS = 60.0
_RECHECK_SECONDS = 1.0
"""A waiter reads its job this often even if nothing wakes it."""


class RedisStore:
    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url
        self._redis = connect(settings.redis_url, settings.redis_timeout)
        self._cache = RedisCache(settings.redis_url, settings.cache_ttl)
        self._scripts = {name: self._redis.register_script(_source(name)) for name in _SCRIPTS}
        self._lease_seconds = settings.lease_seconds
        self._lease_milliseconds = round(settings.lease_seconds * 1000)
        self._next_sweep = 0.0
        self._next_warning = 0.0
        self._down = False

    def cached(self, key: str) -> bytes | None:
        return self._cache.get(key)

    def cache(self, key: str, document: bytes) -> None:
        self._cache.put(key, document)

    def submit(self, submission: Submission) -> Submitted | None:
        self.sweep_if_due()
        caller = (submission.id, submission.reply_format, submission.idempotency_key, submission.queue_limit)
        work = (RECORD_VERSION, submission.queue.value, submission.kind, submission.payload)
        terms = (submission.fingerprint, submission.request_id, submission.keep_seconds, submission.total)
        return submitted_of(self._run("submit", *caller, *work, *terms, RECENT_BATCHES, *submission.pages))

    def read(self, submission_id: str) -> Submitted | None:
        self.sweep_if_due()
        return submitted_of(self._run("read", submission_id))

    def wait(self, submitted: Submitted, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        with self._translating_errors(), self._redis.pubsub() as channel:
            channel.subscribe(_work_key(submitted.work))
            # The first message confirms the subscription, so no change can slip between it and a read.
            while (left := deadline - time.monotonic()) > 0:
                channel.get_message(timeout=min(left, _RECHECK_SECONDS))
                now = self.read(submitted.id)
                if now is None or now.status.ended:
                    return

    def cancel(self, submission_id: str) -> None:
        self._run("cancel", submission_id)

    def chunk_from(self, work: Work, index: int) -> StoredChunk | None:
        with self._translating_errors():
            key = f"{_work_key(work)}:chunks"
            found: Any = self._redis.zrangebyscore(key, f"({index}", "+inf", 0, 1, withscores=True)
        if not found:
            return None
        ((member, stop),) = found
        start, _, data = member.partition(b" ")
        return StoredChunk(int(start), int(stop), data)

    def claim(self, number: int, holder: str) -> Lease | None:
        reply = self._run("claim", number, holder, self._lease_milliseconds, RECORD_VERSION)
        if reply is None:
            return None
        work, start, stop, losses, pages = reply
        return Lease(work_of(work), start, stop, losses, holder, pages)

    def heartbeat(self, worker: str, lease: Lease | None) -> bool:
        return bool(self._run("heartbeat", worker, _name(lease) if lease else "", self._lease_milliseconds))

    def finish(self, lease: Lease, chunk: Chunk) -> None:
        sums = (_exact(chunk.counts), _exact(chunk.counters))
        self._run("finish", _name(lease), chunk.size, chunk.failed, chunk.next_size, chunk.data, *sums)

    def retire(self, worker: str) -> None:
        with self._translating_errors():
            self._redis.zrem("noguess:workers", worker)

    def sweep_if_due(self) -> None:
        """Workers call this, and so does every read: statuses stay true even with no worker left."""
        if self._down or time.monotonic() < self._next_sweep:
            return
        self._next_sweep = time.monotonic() + min(_SWEEP_SECONDS, self._lease_seconds / 2)
        for lease in self._run("sweep"):
            work, start, _, _, holder = lease.decode().split(" ", 4)
            log.warning("lease lost", extra={"worker": holder, "work": int(work), "start": int(start)})

    def count_workers(self) -> int:
        self.sweep_if_due()
        return int(self._run("count_workers"))

    def census(self) -> Census:
        queues, workers, batches, counters = self._run("census")
        memory = self.memory()
        return Census(
            queues={name.decode(): QueueState(depth, waited / 1000) for name, depth, waited in queues},
            workers=[WorkerState(name.decode(), bool(busy)) for name, busy in sorted(workers)],
            batches=[work_of(batch) for batch in batches],
            counters={name: int(count) for name, count in hash_of(counters).items()},
            memory_used=memory["used_memory"],
            memory_limit=memory.get("maxmemory") or None,
        )

    def memory(self) -> dict[str, Any]:
        with self._translating_errors():
            return dict(self._redis.info("memory"))

    def close(self) -> None:
        self._redis.close()
        self._cache.close()

    def _run(self, script: str, *arguments: str | bytes | int) -> Any:
        with self._translating_errors():
            return self._scripts[script](args=arguments)

    def _warn_of_fullness(self) -> None:
        if time.monotonic() >= self._next_warning:
            self._next_warning = time.monotonic() + _WARNING_SECONDS
            log.error("Redis is full")

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except RedisError as error:
            if isinstance(error, OutOfMemoryError) or "OOM command" in str(error):
                self._warn_of_fullness()
                raise Unavailable(
                    "Redis is full until jobs or batches expire, or it gets more memory."
                ) from error
            if not self._down:
                log.error("Redis is unavailable: %s", error)
            self._down = True
            if isinstance(error, AuthenticationError):
                raise Unavailable("Redis refuses the password in NOGUESS_REDIS_URL.") from error
            raise Unavailable("Redis is unavailable, so nothing can be queued or looked up.") from error
        if self._down:
            log.info("Redis is back")
            # Nobody could renew a lease meanwhile, so their holders get time to do it.
            self._next_sweep = time.monotonic() + self._lease_seconds
            self._down = False


@cache
def _source(script: str) -> str:
    folder = files(__package__) / "scripts"
    return (folder / "keys.lua").read_text("utf-8") + (folder / f"{script}.lua").read_text("utf-8")


def _work_key(work: Work) -> str:
    return f"noguess:work:{work.number}"


def _name(lease: Lease) -> str:
    return f"{lease.work.number} {lease.start} {lease.stop} {lease.losses} {lease.holder}"


def _exact(counts: Mapping[str, int]) -> bytes:
    """As text, since Lua would round a large number."""
    return orjson.dumps({name: str(count) for name, count in counts.items()})
