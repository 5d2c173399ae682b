"""The store for a machine with no Redis: this process's memory. It is its own queue."""

import math
import time
from bisect import bisect_right, insort
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count
from threading import Condition

from cachetools import TTLCache

from noguess.operations.plan import ITEMS_A_PAGE, Chunk
from noguess.problems import Unavailable
from noguess.settings import Settings
from worker.stores.interface import (
    RECENT_BATCHES,
    Lease,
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

_SWEEP_SECONDS = 0.2
_RECORD_BYTES = 1000
"""Roughly what a submission costs beyond its payload."""


def _cached_size(document: bytes) -> int:
    return len(document) + 300  # Roughly what its key and its entry cost.


@dataclass(slots=True)
class _Entry:
    work: Work
    pages: Sequence[bytes]
    pending: list[tuple[int, int]]
    """A heap of the runs of items that nobody holds."""
    chunks: list[StoredChunk] = field(default_factory=list)
    reply_formats: dict[str, str] = field(default_factory=dict)
    """By submission."""
    cancelled: set[str] = field(default_factory=set)
    idempotency_key: str = ""
    next_size: int = 1
    size: int = 0


class MemoryStore:
    def __init__(self, settings: Settings) -> None:
        self._limit = settings.store_memory
        self._used = 0
        self._cache: TTLCache[str, bytes] = TTLCache(math.inf, settings.cache_ttl, getsizeof=_cached_size)
        self._changed = Condition()
        self._numbers = count(1)
        self._entries: dict[int, _Entry] = {}
        self._submissions: dict[str, _Entry] = {}
        self._shared: dict[str, _Entry] = {}
        self._idempotent: dict[str, str] = {}
        self._waiting: dict[QueueName, dict[int, float]] = {queue: {} for queue in QueueName}
        self._expiry: list[tuple[float, int]] = []
        self._recent: deque[int] = deque(maxlen=RECENT_BATCHES)
        self._counters: Counter[str] = Counter()
        self._busy_by_worker: dict[str, bool] = {}
        self._closed = False

    def cached(self, key: str) -> bytes | None:
        with self._changed:
            return self._cache.get(key)

    def cache(self, key: str, document: bytes) -> None:
        with self._changed:
            self._cache[key] = document
            self._shrink_cache()

    def submit(self, submission: Submission) -> Submitted | None:
        with self._changed:
            self._sweep()
            if earlier := self._idempotent.get(submission.idempotency_key):
                return self.read(earlier)
            self._require_room()
            entry = self._shared.get(submission.order.fingerprint)
            if entry is None:
                if len(self._waiting[submission.order.queue]) >= submission.queue_limit:
                    return None
                entry = self._create(submission)
            entry.reply_formats[submission.id] = submission.reply_format
            self._submissions[submission.id] = entry
            self._charge(entry, _RECORD_BYTES)
            return self.read(submission.id)

    def read(self, submission_id: str) -> Submitted | None:
        with self._changed:
            self._sweep()
            entry = self._submissions.get(submission_id)
            if entry is None:
                return None
            work = replace(entry.work, read_at=time.time())
            cancelled = submission_id in entry.cancelled
            return Submitted(submission_id, entry.reply_formats[submission_id], cancelled, work)

    def wait(self, submitted: Submitted, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (now := self.read(submitted.id)) or now.status.ended, seconds)

    def cancel(self, submission_id: str) -> None:
        with self._changed:
            entry = self._submissions.get(submission_id)
            if entry is None or entry.work.status.ended:
                return
            entry.cancelled.add(submission_id)
            if len(entry.cancelled) == len(entry.reply_formats):
                self._end(entry, Status.CANCELLED)
            self._changed.notify_all()

    def chunk_from(self, work: Work, index: int) -> StoredChunk | None:
        with self._changed:
            chunks = entry.chunks if (entry := self._entries.get(work.number)) else []
            place = bisect_right(chunks, index, key=lambda chunk: chunk.stop)
            return chunks[place] if place < len(chunks) else None

    def next_lease(self, holder: str) -> Lease | None:
        """Waits for the first work in line. Gives None once the store is closed."""
        with self._changed:
            while not self._closed:
                self._sweep()
                first = next((number for waiting in self._waiting.values() for number in waiting), None)
                if first is not None and self._used < self._limit:
                    return self.claim(first, holder)
                self._changed.wait(_SWEEP_SECONDS)
            return None

    def claim(self, number: int, holder: str) -> Lease | None:
        with self._changed:
            entry = self._entries.get(number)
            if entry is None or self._waiting[entry.work.order.queue].pop(number, None) is None:
                return None
            start, end = heappop(entry.pending)
            stop = min(end, start + entry.next_size)
            if stop < end:
                heappush(entry.pending, (stop, end))
            if entry.pending:
                self._enqueue(entry)
            started_at = entry.work.started_at or time.time()
            entry.work = replace(entry.work, status=Status.RUNNING, started_at=started_at)
            self._busy_by_worker[holder] = True
            pages = entry.pages[start // ITEMS_A_PAGE : (stop - 1) // ITEMS_A_PAGE + 1]
            return Lease(entry.work, start, stop, 0, holder, pages)

    def heartbeat(self, worker: str, lease: Lease | None) -> bool:
        with self._changed:
            self._busy_by_worker[worker] = lease is not None
            return lease is not None and self._wanted(lease) is not None

    def finish(self, lease: Lease, chunk: Chunk, next_size: int = 1) -> None:
        with self._changed:
            self._busy_by_worker[lease.holder] = False
            entry = self._wanted(lease)
            if entry is None:
                return
            stop = lease.start + chunk.size
            if chunk.size:
                self._add(entry, StoredChunk(lease.start, stop, chunk.data), chunk)
                entry.next_size = next_size
            work = entry.work
            if stop < lease.stop:
                heappush(entry.pending, (stop, lease.stop))
                self._enqueue(entry)
            elif work.done == work.order.total:
                self._end(
                    entry,
                    Status.FAILED if work.order.queue is QueueName.JOBS and work.failed else Status.SUCCEEDED,
                )

    def count_workers(self) -> int:
        with self._changed:
            self._sweep()
            self._require_room()
            return len(self._busy_by_worker)

    def stats(self) -> StoreStats:
        with self._changed:
            now = time.time()
            recent = (self._entries.get(number) for number in reversed(self._recent))
            return StoreStats(
                queues={
                    queue.value: QueueStats(len(waiting), now - min(waiting.values(), default=now))
                    for queue, waiting in self._waiting.items()
                },
                workers=[WorkerStats(name, busy) for name, busy in self._busy_by_worker.items()],
                batches=[replace(entry.work, read_at=now) for entry in recent if entry],
                counters=self._counters.copy(),
                memory_used=self._used + int(self._cache.currsize),
                memory_limit=self._limit,
            )

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _create(self, submission: Submission) -> _Entry:
        now = time.time()
        work = Work(number=next(self._numbers), order=submission.order, read_at=now, created_at=now)
        entry = self._entries[work.number] = _Entry(work, submission.pages, [(0, work.order.total)])
        if work.order.queue is QueueName.JOBS:
            self._shared[work.order.fingerprint] = entry
        else:
            self._recent.append(work.number)
        if submission.idempotency_key:
            entry.idempotency_key = submission.idempotency_key
            self._idempotent[submission.idempotency_key] = submission.id
        self._charge(entry, len(work.order.payload) + sum(map(len, entry.pages)))
        self._enqueue(entry)
        return entry

    def _enqueue(self, entry: _Entry) -> None:
        self._waiting[entry.work.order.queue].setdefault(entry.work.number, time.time())
        self._changed.notify_all()

    def _wanted(self, lease: Lease) -> _Entry | None:
        entry = self._entries.get(lease.work.number)
        return None if entry is None or entry.work.status.ended else entry

    def _add(self, entry: _Entry, stored: StoredChunk, chunk: Chunk) -> None:
        work = entry.work
        counts = Counter(work.counts)
        counts.update(chunk.counts)
        done, failed = work.done + chunk.size, work.failed + chunk.failed
        entry.work = replace(work, done=done, failed=failed, counts=counts)
        self._counters.update(chunk.counters)
        if stored.data:
            insort(entry.chunks, stored)
            self._charge(entry, len(stored.data))

    def _end(self, entry: _Entry, status: Status) -> None:
        now = time.time()
        work = entry.work = replace(entry.work, status=status, ended_at=now)
        self._waiting[work.order.queue].pop(work.number, None)
        self._charge(entry, -sum(map(len, entry.pages)))
        entry.pages = ()
        if work.order.queue is QueueName.JOBS:
            del self._shared[work.order.fingerprint]
            self._counters[f"jobs_{status}"] += 1
        heappush(self._expiry, (now + work.order.keep_seconds, work.number))
        self._changed.notify_all()

    def _sweep(self) -> None:
        while self._expiry and self._expiry[0][0] <= time.time():
            entry = self._entries.pop(heappop(self._expiry)[1])
            for submission_id in entry.reply_formats:
                del self._submissions[submission_id]
            self._idempotent.pop(entry.idempotency_key, None)
            self._used -= entry.size

    def _charge(self, entry: _Entry, size: int) -> None:
        entry.size += size
        self._used += size
        self._shrink_cache()

    def _shrink_cache(self) -> None:
        """The cache takes whatever room work leaves. The least recently used documents go first."""
        with suppress(KeyError):
            while self._cache.currsize > self._limit - self._used:
                self._cache.popitem()

    def _require_room(self) -> None:
        if self._used >= self._limit:
            raise Unavailable("The store is full (NOGUESS_STORE_MEMORY) until jobs or batches expire.")
