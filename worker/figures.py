"""From a store's raw counters and records to the figures that people read."""

from dataclasses import asdict
from itertools import accumulate

from worker.status import DURATION_BUCKETS, Figures, Progress, RecentBatch, Status
from worker.store import Census, Work

_OUTCOMES = (Status.SUCCEEDED, Status.FAILED, Status.CANCELLED)


def job_duration_counters(seconds: float) -> dict[str, int]:
    bucket = next(bound for bound in DURATION_BUCKETS if seconds <= bound)
    return {f"jobs_within_{bucket}": 1, "job_microseconds": round(seconds * 1e6)}


def progress_of(work: Work) -> Progress:
    rate = None
    if work.done and work.started_at is not None:
        rate = work.done / max((work.ended_at or work.read_at) - work.started_at, 0.001)
    eta = None
    if rate and work.status is not Status.CANCELLED:
        eta = round((work.total - work.done) / rate, 1)
    rate = rate and float(f"{rate:.4g}")
    return Progress(work.kind, work.status, work.total, work.done, work.failed, rate, eta)


def figures_of(census: Census) -> Figures:
    def count(name: str) -> int:
        return census.counters.get(name, 0)

    jobs_within = accumulate(count(f"jobs_within_{bound}") for bound in DURATION_BUCKETS)
    return Figures(
        queues=census.queues,
        workers=census.workers,
        batches=[_recent_batch(work) for work in census.batches],
        job_outcomes={status.value: count(f"jobs_{status}") for status in _OUTCOMES},
        job_duration_buckets=list(zip(DURATION_BUCKETS, jobs_within, strict=True)),
        job_seconds=count("job_microseconds") / 1e6,
        batch_items=count("batch_items"),
        leases_lost=count("leases_lost"),
        boards=count("boards"),
        deals=count("deals"),
        memory_used=census.memory_used,
        memory_limit=census.memory_limit,
    )


def _recent_batch(work: Work) -> RecentBatch:
    age = round(work.read_at - work.created_at, 1)
    return RecentBatch(**asdict(progress_of(work)), number=work.number, age_seconds=age)
