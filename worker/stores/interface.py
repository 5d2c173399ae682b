"""What the backend and the workers need of a store.

A job and a batch are both *work*: a numbered record of `total` items, of which a job has one. A caller holds
a *submission*, a random id that points at work. A worker takes a *lease* on a run of items and hands in a
*chunk* of results. Only the holder of the lease may do so, which is why every item comes out exactly once.

    submitted = store.submit(submission)                 # the API
    lease = store.claim(submitted.work.number, "me")     # a worker, when that work's turn has come
    store.heartbeat("me", lease)                         # several times a second, while it computes
    store.finish(lease, chunk, next_size=16)
    store.chunk_from(submitted.work, 0)                  # the API again
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from noguess.logs import request_id
from noguess.operations.plan import Chunk

RECORD_VERSION = 1
"""Stored with all work. It covers kinds, payloads and chunks, and every later release must read version 1."""

RECENT_BATCHES = 10


class QueueName(StrEnum):
    """In the order in which workers look at them."""

    JOBS = "jobs"
    BATCHES = "batches"


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def ended(self) -> bool:
        return self not in (Status.QUEUED, Status.RUNNING)


@dataclass(frozen=True, slots=True)
class Order:
    """What was asked for. It never changes once it is stored."""

    queue: QueueName
    kind: str
    payload: bytes
    fingerprint: str
    """Jobs with the same one share their work."""
    keep_seconds: int
    total: int = 1
    request_id: str = field(default_factory=lambda: request_id.get() or "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Submission:
    id: str
    order: Order
    queue_limit: int
    pages: Sequence[bytes] = ()
    reply_format: str = ""
    idempotency_key: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """Times are seconds since the epoch, by the store's clock."""

    number: int
    order: Order
    status: Status = Status.QUEUED
    done: int = 0
    """Includes `failed`."""
    failed: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)
    """The sum of its chunks' counts."""
    read_at: float
    created_at: float
    started_at: float | None = None
    ended_at: float | None = None


class Submitted(NamedTuple):
    id: str
    reply_format: str
    cancelled: bool
    work: Work

    @property
    def status(self) -> Status:
        return Status.CANCELLED if self.cancelled else self.work.status


class Lease(NamedTuple):
    work: Work
    start: int
    stop: int
    losses: int
    """Workers that fell silent while they held these items."""
    holder: str
    pages: Sequence[bytes]
    """Those that hold its items."""


class StoredChunk(NamedTuple):
    start: int
    stop: int
    data: bytes


@dataclass(frozen=True, slots=True)
class QueueStats:
    depth: int
    oldest_seconds: float
    """How long the first in line has waited; 0 for an empty queue."""


@dataclass(frozen=True, slots=True)
class WorkerStats:
    name: str
    busy: bool


class StoreStats(NamedTuple):
    queues: dict[str, QueueStats]
    workers: list[WorkerStats]
    batches: list[Work]
    """The latest few, newest first."""
    counters: Counter[str]
    """Cumulative, over all workers. `worker.stats` knows their names."""
    memory_used: int | None
    memory_limit: int | None


class Store(Protocol):
    """Safe to share between threads. Any method but the cache's two may raise `Unavailable`."""

    def cached(self, key: str) -> bytes | None:
        """Gives the document under this key, or None if it has gone or the store is down."""

    def cache(self, key: str, document: bytes) -> None:
        """Keeps a document until its room is needed. A failure is silent."""

    def submit(self, submission: Submission) -> Submitted | None:
        """Queues the work, or joins an identical job. Gives None if the queue is full.

        A known idempotency key gives the submission that first used it.
        """

    def read(self, submission_id: str) -> Submitted | None:
        """Gives None for an id that is unknown or has expired."""

    def wait(self, submitted: Submitted, seconds: float) -> None:
        """Returns once the submission has ended, or after `seconds`."""

    def cancel(self, submission_id: str) -> None:
        """Work stops with the last of its submissions. What has ended stays as it is."""

    def chunk_from(self, work: Work, index: int) -> StoredChunk | None:
        """Gives the chunk that holds this item, or else the nearest one after it."""

    def claim(self, number: int, holder: str) -> Lease | None:
        """Leases the first pending items of this work, and sends the rest to the back of their queue."""

    def heartbeat(self, worker: str, lease: Lease | None) -> bool:
        """Marks the worker as alive and renews its lease. False if that is lost, or its work unwanted."""

    def finish(self, lease: Lease, chunk: Chunk, next_size: int = 1) -> None:
        """Stores the chunk if the lease still holds, and queues the items that it lacks again."""

    def count_workers(self) -> int:
        """Counts the live workers, but raises `Unavailable` if the store could not take new work."""

    def stats(self) -> StoreStats: ...

    def close(self) -> None: ...
