"""The one door to running work: the cache, inline answers, jobs and batches, on either store."""

import json
import logging
import re
import secrets
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import islice
from threading import Semaphore

import orjson

from noguess.logs import request_id
from noguess.problems import NotFound, QueueFull, Unavailable
from noguess.settings import Settings
from solver_core.errors import InvalidRequest, TooHard
from solver_core.kernels.budget import Budget
from solver_core.simulation import Tally, summarise
from worker.chunks import chunk_lines
from worker.embedded import EmbeddedStore
from worker.figures import figures_of, progress_of
from worker.packed_boards import packed_size
from worker.plans import GeneratePlan, Plan, SimulationPlan
from worker.redis_store import RedisStore
from worker.status import Answer, Batch, Figures, Job, Readiness, Status
from worker.store import Queue, Store, Submission, Submitted, Work
from worker.tasks import Task, cache_key

log = logging.getLogger(__name__)

_ID = re.compile("[0-9a-f]{32}")
_LINES_A_BLOCK = 64
_FOLLOW_SECONDS = 0.1


def open_backend(settings: Settings) -> "Backend":
    """Connects to nothing yet, so it succeeds while Redis is down."""
    return Backend(RedisStore(settings) if settings.redis_url else EmbeddedStore(settings), settings)


class Backend:
    """Safe to share between threads. All but `answer_now` and `readiness` may raise `Unavailable`."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.mode = "redis" if settings.redis_url else "embedded"
        self._store = store
        self._settings = settings
        self._waiters = Semaphore(settings.waiter_slots)

    def answer_now(self, task: Task) -> Answer | None:
        """From the cache, or else inline. None if the task needs a job."""
        settings = self._settings
        key = cache_key(task.kind, task.payload())
        if document := self._store.cached(key):
            return Answer(document, True)
        if not settings.inline_budget:
            return None
        budget = Budget(min(settings.inline_budget, settings.job_work), settings.job_memory)
        try:
            answer = task.run(budget, settings.exact_digits)
        except TooHard:
            return None
        self._store.cache(key, answer.document)
        return answer

    def submit(self, task: Task, reply_format: str = "json") -> Job:
        payload = task.payload()
        submission = Submission(
            id=secrets.token_hex(16),
            queue=Queue.JOBS,
            queue_limit=self._settings.max_queued_jobs,
            kind=task.kind,
            payload=payload,
            fingerprint=cache_key(task.kind, payload),
            keep_seconds=self._settings.job_ttl,
            request_id=request_id.get() or "",
            reply_format=reply_format,
        )
        return self._job_of(self._submit(submission, "NOGUESS_MAX_QUEUED_JOBS"))

    def job(self, job_id: str, wait: float = 0) -> Job:
        """Waits up to `wait` seconds for it to end, unless too many requests are waiting already."""
        return self._job_of(self._await(Queue.JOBS, job_id, wait))

    def cancel_job(self, job_id: str) -> Job:
        return self._job_of(self._cancel(Queue.JOBS, job_id))

    def submit_batch(self, plan: Plan, idempotency_key: str | None = None) -> Batch:
        if isinstance(plan, GeneratePlan):
            self._check_storage(plan)
        submission = Submission(
            id=secrets.token_hex(16),
            queue=Queue.BATCHES,
            queue_limit=self._settings.max_active_batches,
            kind=plan.kind,
            payload=plan.payload(),
            fingerprint=plan.fingerprint(),
            keep_seconds=self._settings.batch_ttl,
            request_id=request_id.get() or "",
            total=plan.count,
            pages=plan.pages,
            idempotency_key=_hashed(idempotency_key) if idempotency_key else "",
        )
        submitted = self._submit(submission, "NOGUESS_MAX_ACTIVE_BATCHES")
        if submitted.work.fingerprint != submission.fingerprint:
            raise InvalidRequest("This Idempotency-Key was used for a different request. Use a new key.")
        return self._batch_of(submitted)

    def batch(self, batch_id: str, wait: float = 0) -> Batch:
        return self._batch_of(self._await(Queue.BATCHES, batch_id, wait))

    def cancel_batch(self, batch_id: str) -> Batch:
        return self._batch_of(self._cancel(Queue.BATCHES, batch_id))

    def results(self, batch_id: str, offset: int = 0) -> Generator[bytes, None, None]:
        """Blocks of NDJSON lines in item order, following a running batch to its end.

        A refusal is raised here, before the first block. Later, `Unavailable` breaks the stream off, so that
        a short stream is never mistaken for a whole one.
        """
        work = self._read(Queue.BATCHES, batch_id).work
        if work.kind == SimulationPlan.kind:
            raise InvalidRequest("A simulation keeps no line for each game: its status holds the result.")
        if not 0 <= offset <= work.total:
            raise InvalidRequest(f"offset is {offset}; for this batch it must be from 0 to {work.total}.")
        stream = self._stream(batch_id, work, offset)
        next(stream)
        return stream

    def readiness(self) -> Readiness:
        try:
            workers = self._store.count_workers()
        except Unavailable as error:
            return Readiness(False, str(error), 0)
        if not workers:
            return Readiness(False, "No worker is running, so queued work will wait.", 0)
        return Readiness(True, "Ready.", workers)

    def figures(self) -> Figures:
        return figures_of(self._store.census())

    def close(self) -> None:
        self._store.close()

    def _check_storage(self, plan: GeneratePlan) -> None:
        """A batch that the store can never hold would stop all queued work until it was cancelled."""
        most = self._settings.max_batch_storage // packed_size(plan.request)
        if plan.count > most:
            raise InvalidRequest(
                f"count is {plan.count}; a batch can store at most {most} boards of this size "
                "(NOGUESS_MAX_BATCH_STORAGE)."
            )

    def _submit(self, submission: Submission, limit_setting: str) -> Submitted:
        submitted = self._store.submit(submission)
        if submitted is None:
            raise QueueFull(
                f"{submission.queue_limit} {submission.queue} are queued already ({limit_setting}). "
                "Try again shortly."
            )
        log.info("submitted to %s", submission.queue, extra={"work": submitted.work.number})
        return submitted

    def _read(self, queue: Queue, submission_id: str) -> Submitted:
        submitted = self._store.read(submission_id) if _ID.fullmatch(submission_id) else None
        if submitted is None or submitted.work.queue is not queue:
            raise self._not_found(queue)
        return submitted

    def _not_found(self, queue: Queue) -> NotFound:
        settings = self._settings
        noun, seconds = ("job", settings.job_ttl) if queue is Queue.JOBS else ("batch", settings.batch_ttl)
        return NotFound(f"No {noun} has this id. A {noun} is kept for {seconds} seconds after it ends.")

    def _await(self, queue: Queue, submission_id: str, seconds: float) -> Submitted:
        submitted = self._read(queue, submission_id)
        if submitted.status.ended or seconds <= 0:
            return submitted
        with self._waiter_slot() as granted:
            if not granted:
                return submitted
            self._store.wait(submitted, seconds)
        return self._read(queue, submission_id)

    def _cancel(self, queue: Queue, submission_id: str) -> Submitted:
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
        result = error = None
        if submitted.status in (Status.SUCCEEDED, Status.FAILED):
            chunk = self._store.chunk_from(submitted.work, 0)
            if chunk is None:
                raise self._not_found(Queue.JOBS)
            result, error = (None, orjson.loads(chunk.data)) if submitted.work.failed else (chunk.data, None)
        return Job(submitted.id, submitted.work.kind, submitted.status, submitted.reply_format, result, error)

    def _batch_of(self, submitted: Submitted) -> Batch:
        work = submitted.work
        expires_at = result = error = None
        if work.ended_at is not None:
            expiry = datetime.fromtimestamp(work.ended_at + work.keep_seconds, UTC)
            expires_at = f"{expiry:%Y-%m-%dT%H:%M:%SZ}"
        if work.kind == SimulationPlan.kind:
            if work.done > work.failed:
                result = asdict(summarise(Tally(**work.counts)))
            if work.failed and (chunk := self._store.chunk_from(work, 0)):
                error = orjson.loads(chunk.data)
        seed = json.loads(work.payload).get("seed")
        progress = asdict(progress_of(work))
        return Batch(
            **progress, id=submitted.id, seed=seed, expires_at=expires_at, result=result, error=error
        )

    def _stream(self, batch_id: str, work: Work, index: int) -> Generator[bytes, None, None]:
        with self._waiter_slot() as granted:
            if not granted:
                raise QueueFull("Too many requests are waiting (NOGUESS_MAX_WAITERS). Try again shortly.")
            yield b""  # Taken by `results`: from here on, closing the stream frees the slot.
            patience = time.monotonic() + self._settings.stall_seconds
            while index < work.total:
                chunk = self._store.chunk_from(work, index)
                # Only a cancelled batch has gaps that will never fill.
                if chunk and (chunk.start <= index or work.status.ended):
                    lines = chunk_lines(work, chunk, index)
                    while block := b"".join(islice(lines, _LINES_A_BLOCK)):
                        yield block
                    index = chunk.stop
                    patience = time.monotonic() + self._settings.stall_seconds
                elif work.status.ended:
                    self._read(Queue.BATCHES, batch_id)  # Raises if the batch expired under the stream.
                    return
                elif time.monotonic() > patience:
                    raise Unavailable(f"Item {index} is overdue (NOGUESS_STALL_SECONDS). Resume there.")
                else:
                    time.sleep(_FOLLOW_SECONDS)
                    work = self._read(Queue.BATCHES, batch_id).work


def _hashed(idempotency_key: str) -> str:
    """The key may hold the caller's API key, and is of any length."""
    return blake2b(idempotency_key.encode(errors="surrogatepass"), digest_size=20).hexdigest()
