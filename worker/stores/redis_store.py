"""The store on Redis: RQ for the queue, and a ledger of our own for what RQ lacks.

Each change to the ledger is one Lua script. scripts/keys.lua explains the keys.
"""

import logging
import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
from redis import AuthenticationError, OutOfMemoryError, Redis, RedisError, ResponseError
from redis.exceptions import NoPermissionError

from noguess.operations.plan import ITEMS_A_PAGE, Chunk
from noguess.operations.task import fields_of
from noguess.problems import Unavailable
from noguess.settings import Settings
from worker.stores import redis_cache
from worker.stores.connections import connect
from worker.stores.interface import (
    RECENT_BATCHES,
    RECORD_VERSION,
    Lease,
    Order,
    QueueName,
    QueueStats,
    Status,
    StoredChunk,
    StoreStats,
    Submission,
    Submitted,
    Work,
    WorkerStats,
)
from worker.stores.tickets import Tickets

log = logging.getLogger(__name__)

_ORDER_TYPES: dict[str, Any] = {"queue": QueueName, "keep_seconds": int, "total": int}
_ORDER_TYPES |= dict.fromkeys(["kind", "fingerprint", "request_id"], str)
_SWEEP_SECONDS = 1.0
_WARNING_SECONDS = 60.0
_RECHECK_SECONDS = 1.0
"""A waiter reads its job this often even if nothing wakes it."""


class RedisStore:
    def __init__(self, settings: Settings, client: Redis | None = None) -> None:
        """Connects to `settings.redis_url`, unless it is given a client."""
        url = settings.redis_url or ""
        self._redis = client or connect(url, settings.redis_timeout)
        cache_client = client or connect(url, redis_cache.TIMEOUT_SECONDS)
        self._cache = redis_cache.RedisCache(cache_client, settings.cache_ttl)
        self._tickets = Tickets(self._redis)
        self._scripts = {name: self._redis.register_script(source) for name, source in _sources().items()}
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
        order = submission.order
        record = {name: str(getattr(order, name)) for name in _ORDER_TYPES} | {"version": RECORD_VERSION}
        caller = fields_of(submission, "id reply_format idempotency_key queue_limit")
        given = {"record": record, "recent_batches": RECENT_BATCHES, **caller}
        return _submitted_of(self._run("submit", order.payload, *submission.pages, **given))

    def read(self, submission_id: str) -> Submitted | None:
        self.sweep_if_due()
        return _submitted_of(self._run("read", id=submission_id))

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
        self._run("cancel", id=submission_id)

    def chunk_from(self, work: Work, index: int) -> StoredChunk | None:
        with self._translating_errors(), self._redis.pipeline(transaction=False) as trip:
            trip.zrangebyscore(f"{_work_key(work)}:chunks", f"({index}", "+inf", 0, 1, withscores=True)
            trip.hmget(_work_key(work), ["fingerprint", "created_at"])
            found, (fingerprint, created_at) = trip.execute()
        # A Redis that has lost data gives the same numbers out again, to other work.
        is_same = fingerprint == work.order.fingerprint.encode() and int(created_at) / 1000 == work.created_at
        if not (found and is_same):
            return None
        ((member, stop),) = found
        start, _, data = member.partition(b" ")
        return StoredChunk(int(start), int(stop), data)

    def claim(self, number: int, holder: str) -> Lease | None:
        terms = {"lease_milliseconds": self._lease_milliseconds, "items_a_page": ITEMS_A_PAGE}
        reply = self._run("claim", work=number, holder=holder, latest_version=RECORD_VERSION, **terms)
        if reply is None:
            return None
        work, start, stop, losses, pages = reply
        return Lease(_work_of(work), start, stop, losses, holder, pages)

    def heartbeat(self, worker: str, lease: Lease | None) -> bool:
        name = _name(lease) if lease else ""
        holds = self._run("heartbeat", worker=worker, lease=name, lease_milliseconds=self._lease_milliseconds)
        self.sweep_if_due()
        return bool(holds)

    def finish(self, lease: Lease, chunk: Chunk, next_size: int = 1) -> None:
        sizes = {"size": chunk.size, "failed": chunk.failed, "next_size": next_size}
        sums = {"counts": _exact(chunk.counts), "counters": _exact(+chunk.counters)}
        self._run("finish", chunk.data, lease=_name(lease), **sizes, **sums)

    def retire(self, worker: str) -> None:
        with self._translating_errors():
            self._redis.zrem("noguess:workers", worker)

    def sweep_if_due(self) -> None:
        """Every heartbeat and every read calls this: statuses stay true even with no worker left."""
        if self._down or time.monotonic() < self._next_sweep:
            return
        self._next_sweep = time.monotonic() + min(_SWEEP_SECONDS, self._lease_seconds / 2)
        lost, latest_ticket, waiting = self._run("sweep")
        for lease in lost:
            work, start, _, _, holder = lease.decode().split(" ", 4)
            log.warning("lease lost", extra={"worker": holder, "work": int(work), "start": int(start)})
        with self._translating_errors():
            for queue, depth in _hash_of(waiting).items():
                if depth and (tickets := self._tickets.queued_if_fewer(queue, depth)) is not None:
                    queued = dict.fromkeys(tickets, True)
                    self._run("reissue", queue=queue, queued=queued, latest_ticket=latest_ticket)

    def count_workers(self) -> int:
        self.sweep_if_due()
        return len(self._with_stock_workers(self._run("workers", probe=True)))

    def stats(self) -> StoreStats:
        queues, batches, counters = self._run("stats")
        memory = self.memory()
        return StoreStats(
            queues={name.decode(): QueueStats(depth, waited / 1000) for name, depth, waited in queues},
            workers=self._with_stock_workers(self._run("workers")),
            batches=[_work_of(batch) for batch in batches],
            counters=Counter({name: int(count) for name, count in _hash_of(counters).items()}),
            memory_used=memory.get("used_memory"),
            memory_limit=memory.get("maxmemory") or None,
        )

    def memory(self) -> dict[str, Any]:
        """Empty where INFO is forbidden, or has been renamed."""
        with self._translating_errors(), suppress(ResponseError):
            return dict(self._redis.info("memory"))
        return {}

    def close(self) -> None:
        self._redis.close()
        self._cache.close()

    def _with_stock_workers(self, reply: list[Any]) -> list[WorkerStats]:
        with self._translating_errors():
            workers = {worker.name: worker for worker in self._tickets.stock_workers()}
        workers |= {name: WorkerStats(name, bool(busy)) for name, busy in _hash_of(reply).items()}
        return [workers[name] for name in sorted(workers)]

    def _run(self, script: str, *data: bytes, **given: object) -> Any:
        with self._translating_errors():
            withdrawn, issued, reply = self._scripts[script](args=[orjson.dumps(given), *data])
        if withdrawn or issued:
            # The ledger has changed whatever happens now, and the sweep makes up for a ticket that is lost.
            with suppress(Unavailable), self._translating_errors():
                for ticket in withdrawn:
                    self._tickets.withdraw(**orjson.loads(ticket))
                for ticket in issued:
                    self._tickets.issue(**orjson.loads(ticket))
        return reply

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
                raise Unavailable("Redis is full until work expires, or it gets more memory.") from error
            if not self._down:
                log.error("Redis is unavailable: %s", error)
            self._down = True
            # After a failover, the idle connections all lead to the old primary too.
            self._redis.connection_pool.disconnect(inuse_connections=False)
            raise Unavailable(_cause_of(error)) from error
        if self._down:
            log.info("Redis is back")
            # Nobody could renew a lease meanwhile, so their holders get time to do it.
            self._next_sweep = time.monotonic() + self._lease_seconds
            self._down = False


def _cause_of(error: RedisError) -> str:
    """For callers. The log has Redis's own words, which name users and keys."""
    if isinstance(error, AuthenticationError):
        return "Redis refuses the password in NOGUESS_REDIS_URL."
    # Inside a script, these two have no class of their own.
    if isinstance(error, NoPermissionError) or re.search("ACL failure|user executing the script", str(error)):
        return "Redis's ACL forbids a command, a key or a channel that noguess needs. The log names it."
    if "MISCONF" in str(error):
        return "Redis cannot write to its disk, which may be full."
    return "Redis is unavailable, so nothing can be queued or looked up."


@cache
def _sources() -> dict[str, str]:
    scripts = (files(__package__) / "scripts").iterdir()
    texts = {script.name.removesuffix(".lua"): script.read_text("utf-8") for script in scripts}
    shared = texts.pop("keys")
    frame = "%s\nlocal reply = (function()\n%s\nend)()\nreturn {withdrawn, issued, reply or false}"
    return {name: frame % (shared, text) for name, text in texts.items()}


def _hash_of(reply: list[Any]) -> dict[str, Any]:
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}


def _work_of(reply: list[Any]) -> Work:
    number, now, record = int(reply[0]), reply[1], _hash_of(reply[2])
    if int(record["version"]) > RECORD_VERSION:
        raise Unavailable("This work was stored by a later release of noguess. Upgrade this process.")
    ordered = {name: kind(record[name].decode()) for name, kind in _ORDER_TYPES.items()}
    counts = {name.removeprefix("count:"): int(record[name]) for name in record if name.startswith("count:")}
    times: dict[str, Any] = {
        name: int(record[name]) / 1000 for name in ("created_at", "started_at", "ended_at") if name in record
    }
    sums: dict[str, Any] = {name: int(record[name]) for name in ("done", "failed")}
    order, status = Order(payload=record["payload"], **ordered), Status(record["status"].decode())
    return Work(number=number, order=order, status=status, counts=counts, read_at=now / 1000, **times, **sums)


def _submitted_of(reply: list[Any] | None) -> Submitted | None:
    if reply is None:
        return None
    submission_id, reply_format, cancelled, work = reply
    return Submitted(submission_id.decode(), reply_format.decode(), bool(cancelled), _work_of(work))


def _work_key(work: Work) -> str:
    return f"noguess:work:{work.number}"


def _name(lease: Lease) -> str:
    return f"{lease.work.number} {lease.start} {lease.stop} {lease.losses} {lease.holder}"


def _exact(counts: Mapping[str, int]) -> dict[str, str]:
    """As text, since Lua would round a large number."""
    return {name: str(count) for name, count in counts.items()}
