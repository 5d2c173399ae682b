"""The one door to running work: the cache, inline answers, jobs and batches, on either store."""

import logging
import re
import secrets
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import islice
from threading import Semaphore, Thread
from typing import Any, NamedTuple

import orjson

from noguess.operations import PLANS
from noguess.operations.plan import Plan
from noguess.operations.task import Answer, Task, cache_key
from noguess.problems import Document, NotFound, QueueFull, Unavailable
from noguess.settings import Settings, variable
from solver_core.errors import InvalidRequest, TooHard
from solver_core.kernels.budget import Budget
from worker.runner import Runner
from worker.stats import progress_document
from worker.stores.interface import Order, QueueName, Status, Store, StoreStats, Submission, Submitted, Work
from worker.stores.memory import MemoryStore
from worker.stores.redis_store import RedisStore
from worker.threads import off_loop

log = logging.getLogger(__name__)

MODES = ("redis", "embedded")

_ID = re.compile("[0-9a-f]{32}")
_LINES_A_BLOCK = 64
_FOLLOW_SECONDS = 0.1


class Job(NamedTuple):
    id: str
    kind: str
    status: Status
    reply_format: str
    result: bytes | None = None
    """The JSON document, once it has succeeded."""
    error: Document | None = None
    """The problem object, once it has failed."""


def open_backend(settings: Settings) -> "Backend":
    """Connects to nothing yet, so it succeeds while Redis is down."""
    if settings.redis_url:
        return Backend(RedisStore(settings), settings)
    store = MemoryStore(settings)
    runners = [Runner(store, settings, f"thread-{number + 1}") for number in range(settings.workers)]
    for runner in runners:
        store.heartbeat(runner.name, None)
        Thread(target=_work_embedded, args=[store, runner], daemon=True).start()
    return Backend(store, settings, runners)


def _work_embedded(store: MemoryStore, runner: Runner) -> None:
    while lease := store.next_lease(runner.name):
        runner.run(lease)


class Backend:
    """Safe to share between threads. All but `answer_now` may raise `Unavailable`.

    A batch is given as the document of its status.
    """

    def __init__(self, store: Store, settings: Settings, runners: Sequence[Runner] = ()) -> None:
        self.mode = "redis" if settings.redis_url else "embedded"
        self._store = store
        self._settings = settings
        self._runners = runners
        self._waiters = Semaphore(settings.max_waiters)

    def answer_now(self, task: Task) -> Answer | None:
        """From the cache, or else inline. None if the task needs a job."""
        settings = self._settings
        key = cache_key(task.kind, task.payload()) if task.is_worth_caching else None
        if key and (document := self._store.cached(key)):
            return Answer(document, cache_hit=True)
        if not settings.inline_budget:
            return None
        budget = Budget(min(settings.inline_budget, settings.job_work), settings.job_memory)
        try:
            answer = task.run(budget, settings.exact_digits)
        except TooHard:
            return None
        if key:
            self._store.cache(key, answer.document)
        return answer

    def submit(self, task: Task, reply_format: str = "json") -> Job:
        fingerprint = cache_key(task.kind, payload := task.payload())
        order = Order(QueueName.JOBS, task.kind, payload, fingerprint, self._settings.job_ttl)
        return self._job_of(self._submit(order, "max_queued_jobs", reply_format=reply_format))

    def job(self, job_id: str, wait: float = 0) -> Job:
        """Waits up to `wait` seconds for it to end, unless too many requests are waiting already."""
        return self._job_of(self._await(QueueName.JOBS, job_id, wait))

    def cancel_job(self, job_id: str) -> Job:
        return self._job_of(self._cancel(QueueName.JOBS, job_id))

    def submit_batch(self, plan: Plan, idempotency_key: str | None = None) -> Document:
        ttl = self._settings.batch_ttl
        order = Order(QueueName.BATCHES, plan.kind, plan.payload(), plan.fingerprint(), ttl, plan.count)
        key = _hashed(idempotency_key) if idempotency_key else ""
        submitted = self._submit(order, "max_active_batches", pages=plan.pages, idempotency_key=key)
        if submitted.work.order.fingerprint != order.fingerprint:
            raise InvalidRequest("This Idempotency-Key was used for a different request. Use a new key.")
        return self._batch_of(submitted)

    def batch(self, batch_id: str, wait: float = 0) -> Document:
        return self._batch_of(self._await(QueueName.BATCHES, batch_id, wait))

    def cancel_batch(self, batch_id: str) -> Document:
        return self._batch_of(self._cancel(QueueName.BATCHES, batch_id))

    def results(self, batch_id: str, offset: int = 0) -> Generator[bytes, None, None]:
        """Blocks of NDJSON lines in item order, following a running batch to its end.

        A refusal is raised here, before the first block. Later, `Unavailable` breaks the stream off, so that
        a short stream is never mistaken for a whole one.
        """
        work = self._read(QueueName.BATCHES, batch_id).work
        plan = _plan_of(work)
        if not plan.has_lines:
            raise InvalidRequest(f"A {plan.kind} keeps no line for each item: its status holds the result.")
        if not 0 <= offset <= plan.count:
            raise InvalidRequest(f"offset is {offset}; for this batch it must be from 0 to {plan.count}.")
        stream = self._stream(batch_id, work, plan, offset)
        next(stream)
        return stream

    def count_workers(self) -> int:
        """Raises `Unavailable` if the store is down or full."""
        return self._store.count_workers()

    def stats(self) -> StoreStats:
        return self._store.stats()

    def close(self) -> None:
        self._store.close()
        for runner in self._runners:
            runner.stop()

    def _submit(self, order: Order, limit_setting: str, **terms: Any) -> Submitted:
        limit = getattr(self._settings, limit_setting)
        submission = Submission(id=secrets.token_hex(16), order=order, queue_limit=limit, **terms)
        submitted = self._store.submit(submission)
        if submitted is None:
            raise QueueFull(
                f"{limit} {order.queue} are queued already ({variable(limit_setting)}). Try again shortly."
            )
        log.info("submitted to %s", order.queue, extra={"work": submitted.work.number})
        return submitted

    def _read(self, queue: QueueName, submission_id: str) -> Submitted:
        submitted = self._store.read(submission_id) if _ID.fullmatch(submission_id) else None
        if submitted is None or submitted.work.order.queue is not queue:
            raise self._not_found(queue)
        return submitted

    def _not_found(self, queue: QueueName) -> NotFound:
        noun = "job" if queue is QueueName.JOBS else "batch"
        seconds = getattr(self._settings, f"{noun}_ttl")
        return NotFound(f"No {noun} has this id. A {noun} is kept for {seconds} seconds after it ends.")

    def _await(self, queue: QueueName, submission_id: str, seconds: float) -> Submitted:
        submitted = self._read(queue, submission_id)
        if submitted.status.ended or seconds <= 0:
            return submitted
        with self._waiter_slot() as granted:
            if not granted:
                return submitted
            self._store.wait(submitted, seconds)
        return self._read(queue, submission_id)

    def _cancel(self, queue: QueueName, submission_id: str) -> Submitted:
        self._read(queue, submission_id)
        self._store.cancel(submission_id)
        return self._read(queue, submission_id)

    @contextmanager
    def _waiter_slot(self) -> Iterator[bool]:
        granted = self._waiters.acquire(blocking=False)
        try:
            yield granted
        finally:
            if granted:
                self._waiters.release()

    def _job_of(self, submitted: Submitted) -> Job:
        work, result, error = submitted.work, None, None
        if submitted.status in (Status.SUCCEEDED, Status.FAILED):
            chunk = self._store.chunk_from(work, 0)
            if chunk is None:
                raise self._not_found(QueueName.JOBS)
            result, error = (None, orjson.loads(chunk.data)) if work.failed else (chunk.data, None)
        return Job(submitted.id, work.order.kind, submitted.status, submitted.reply_format, result, error)

    def _batch_of(self, submitted: Submitted) -> Document:
        work, plan = submitted.work, _plan_of(submitted.work)
        batch = {"id": submitted.id, **progress_document(work), "seed": plan.seed, "expires_at": None}
        if work.ended_at is not None:
            expiry = datetime.fromtimestamp(work.ended_at + work.order.keep_seconds, UTC)
            batch["expires_at"] = f"{expiry:%Y-%m-%dT%H:%M:%SZ}"
        if summary := plan.summary(work.counts):
            batch["result"] = summary
        if work.failed and not plan.has_lines and (chunk := self._store.chunk_from(work, 0)):
            batch["error"] = orjson.loads(chunk.data)
        return batch

    def _stream(self, batch_id: str, work: Work, plan: Plan, index: int) -> Generator[bytes, None, None]:
        with self._waiter_slot() as granted:
            if not granted:
                raise QueueFull("Too many requests are waiting (NOGUESS_MAX_WAITERS). Try again shortly.")
            yield b""  # Taken by `results`: from here on, closing the stream frees the slot.
            patience = time.monotonic() + self._settings.stall_seconds
            while index < plan.count:
                chunk = self._store.chunk_from(work, index)
                has_gaps = work.status is Status.CANCELLED  # Any other gap is yet to fill, or was lost.
                if chunk and (chunk.start <= index or has_gaps):
                    lines = plan.lines(chunk.data, chunk.start, max(index, chunk.start))
                    while block := off_loop(b"".join, islice(lines, _LINES_A_BLOCK)):
                        yield block
                    index = chunk.stop
                    patience = time.monotonic() + self._settings.stall_seconds
                elif has_gaps:
                    self._read(QueueName.BATCHES, batch_id)  # Raises if the batch expired under the stream.
                    return
                elif time.monotonic() > patience:
                    raise Unavailable(f"Item {index} is overdue (NOGUESS_STALL_SECONDS). Resume there.")
                else:
                    time.sleep(_FOLLOW_SECONDS)
                    work = self._read(QueueName.BATCHES, batch_id).work


def _plan_of(work: Work) -> Plan:
    return PLANS[work.order.kind].from_payload(work.order.payload, work.order.total)


def _hashed(idempotency_key: str) -> str:
    """The key may hold the caller's API key, and is of any length."""
    return blake2b(idempotency_key.encode(errors="surrogatepass"), digest_size=20).hexdigest()
