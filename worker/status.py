"""What a backend reports: answers, jobs, batches, and the figures behind the metrics."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

DURATION_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, float("inf"))
"""Upper bounds, in seconds, of the histogram of job durations."""


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def ended(self) -> bool:
        return self not in (Status.QUEUED, Status.RUNNING)


class Answer(NamedTuple):
    document: bytes
    cache_hit: bool = False
    deals: int = 0
    """Deals made for it just now; 0 unless it is a fresh board."""


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    kind: str
    """`generate`, `solve` or `verify`."""
    status: Status
    reply_format: str
    result: bytes | None = None
    """The JSON document, once it has succeeded."""
    error: dict[str, Any] | None = None
    """The problem object, once it has failed."""


@dataclass(frozen=True, slots=True)
class Progress:
    kind: str
    """`generate`, `solve` or `simulation`."""
    status: Status
    total: int
    done: int
    """Includes `failed`."""
    failed: int
    items_per_second: float | None
    eta_seconds: float | None


@dataclass(frozen=True, slots=True)
class Batch(Progress):
    id: str
    seed: str | None
    """None for positions."""
    expires_at: str | None
    """When it will be forgotten, in RFC 3339; None until it ends."""
    result: dict[str, Any] | None
    """A simulation's summary of the games played so far; None before the first, and for other kinds."""
    error: dict[str, Any] | None
    """The problem object of a simulation's first game that could not be played."""


@dataclass(frozen=True, slots=True)
class RecentBatch(Progress):
    number: int
    """Tells batches apart, and appears in logs. Unlike an id, it lets nobody read or cancel one."""
    age_seconds: float


@dataclass(frozen=True, slots=True)
class WorkerState:
    name: str
    busy: bool


@dataclass(frozen=True, slots=True)
class QueueState:
    depth: int
    oldest_seconds: float
    """How long the first in line has waited; 0 for an empty queue."""


@dataclass(frozen=True, slots=True)
class Readiness:
    ready: bool
    """The store answers, has room, and has a live worker."""
    detail: str
    workers: int


@dataclass(frozen=True, slots=True)
class Figures:
    """Counts are cumulative, and cover all workers. They leave out inline work."""

    queues: dict[str, QueueState]
    """Under `jobs` and `batches`."""
    workers: list[WorkerState]
    batches: list[RecentBatch]
    """The latest few, newest first."""
    job_outcomes: dict[str, int]
    """Under `succeeded`, `failed` and `cancelled`."""
    job_duration_buckets: list[tuple[float, int]]
    """How many jobs ran for at most each of `DURATION_BUCKETS`."""
    job_seconds: float
    batch_items: int
    leases_lost: int
    """How often work was taken back from a worker that fell silent."""
    boards: int
    deals: int
    memory_used: int
    memory_limit: int | None
