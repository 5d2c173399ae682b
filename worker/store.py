"""What a backend needs of its store. Redis and the embedded store both provide it.

A job and a batch are both *work*: a numbered record of `total` items, of which a job has one. A caller holds
a *submission*, a random id that points at work. A worker takes a *lease* on a run of items and hands in a
*chunk* of results. Only the holder of the lease may do so, which is why every item comes out exactly once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

from worker.status import QueueState, Status, WorkerState

RECORD_VERSION = 1
"""Stored with all work. It covers payloads and chunks, and every later release must read version 1."""

ITEMS_A_PAGE = 64
"""Part of the stored format."""

RECENT_BATCHES = 10


class Queue(StrEnum):
    """In the order in which workers look at them."""

    JOBS = "jobs"
    BATCHES = "batches"


@dataclass(frozen=True, slots=True, kw_only=True)
class Submission:
    id: str
    queue: Queue
    queue_limit: int
    kind: str
    payload: bytes
    fingerprint: str
    """Jobs with the same one share their work."""
    keep_seconds: int
    request_id: str
    total: int = 1
    pages: Sequence[bytes] = ()
    """The items' own payloads, `ITEMS_A_PAGE` to a page, where they differ by more than their index."""
    reply_format: str = ""
    idempotency_key: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """Times are seconds since the epoch, by the store's clock."""

    number: int
    version: int
    queue: Queue
    kind: str
    payload: bytes
    fingerprint: str
    request_id: str
    keep_seconds: int
    total: int
    status: Status = Status.QUEUED
    done: int = 0
    failed: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)
    """The sum of its chunks' counts."""
    read_at: float
    created_at: float
    started_at: float | None = None
    ended_at: float | None = None

    @classmethod
    def new(cls, number: int, submission: Submission, now: float) -> Self:
        return cls(
            number=number,
            version=RECORD_VERSION,
            queue=submission.queue,
            kind=submission.kind,
            payload=submission.payload,
            fingerprint=submission.fingerprint,
            request_id=submission.request_id,
            keep_seconds=submission.keep_seconds,
            total=submission.total,
            read_at=now,
            created_at=now,
        )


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Chunk:
    """The results of a lease's first `size` items. The rest go back to the queue."""

    size: int
    data: bytes = b""
    failed: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)
    """Added to the work's counts."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """Added to the store's counters."""
    next_size: int = 1
    """How many items the next lease should hold."""


class StoredChunk(NamedTuple):
    start: int
    stop: int
    data: bytes


class Census(NamedTuple):
    queues: dict[str, QueueState]
    workers: list[WorkerState]
    batches: list[Work]
    counters: Mapping[str, int]
    memory_used: int
    memory_limit: int | None


class Store(Protocol):
    """Any method but the cache's two may raise `Unavailable`."""

    def cached(self, key: str) -> bytes | None: ...

    def cache(self, key: str, document: bytes) -> None: ...

    def submit(self, submission: Submission) -> Submitted | None:
        """None if the queue is full. A known idempotency key gives the submission that first used it."""

    def read(self, submission_id: str) -> Submitted | None: ...

    def wait(self, submitted: Submitted, seconds: float) -> None:
        """Returns once the submission has ended, or after `seconds`."""

    def cancel(self, submission_id: str) -> None:
        """Work stops with the last of its submissions. What has ended stays as it is."""

    def chunk_from(self, work: Work, index: int) -> StoredChunk | None:
        """The chunk that holds this item, or else the nearest one after it."""

    def heartbeat(self, worker: str, lease: Lease | None) -> bool:
        """Marks the worker as alive and renews its lease. False if that is lost, or its work unwanted."""

    def finish(self, lease: Lease, chunk: Chunk) -> None: ...

    def count_workers(self) -> int:
        """Raises `Unavailable` if the store could not take new work."""

    def census(self) -> Census: ...

    def close(self) -> None: ...
