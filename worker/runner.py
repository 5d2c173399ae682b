"""One worker's part, on either store: run a lease, keep it alive, and hand its chunk in."""

import logging
import time
from collections import Counter
from dataclasses import replace

from noguess.logs import request_id
from noguess.problems import Unavailable
from noguess.settings import Settings
from solver_core.errors import TooHard
from worker.allowance import Allowance
from worker.chunks import fail_lease, run_lease
from worker.figures import job_duration_counters
from worker.store import Chunk, Lease, Queue, Store

log = logging.getLogger(__name__)

PULSE_SECONDS = 0.15
"""How often `pulse` is due while a lease runs, and so how soon a cancel reaches a kernel."""

_RETRY_SECONDS = 0.2
_LARGEST_CHUNK = 20_000
_CHUNK_GROWTH = 16
"""A few quick items prove little, so a lease is at most this many times the one before."""


class Runner:
    def __init__(self, store: Store, settings: Settings, name: str) -> None:
        self.name = name
        self.stopping = False
        self._store = store
        self._settings = settings
        self._current: tuple[Lease, Allowance] | None = None

    @property
    def lease(self) -> Lease | None:
        current = self._current
        return current[0] if current else None

    def run(self, lease: Lease) -> None:
        allowance = Allowance(self._settings)
        self._current = lease, allowance
        if self.stopping:
            allowance.cancel()
        token = request_id.set(lease.work.request_id or None)
        try:
            self._log(lease, "started")
            started = time.monotonic()
            chunk = self._chunk(lease, allowance)
            seconds = time.monotonic() - started
            self._hand_in(lease, self._with_timing(lease, chunk, seconds))
            event = "finished" if chunk.size else "stopped"
            self._log(lease, event, done=chunk.size, failed=chunk.failed, seconds=round(seconds, 4))
        finally:
            request_id.reset(token)
            self._current = None

    def pulse(self) -> None:
        """Renews the lease, or stops work that nobody wants. Called from another thread than `run`."""
        lease, allowance = self._current or (None, None)
        if not self._store.heartbeat(self.name, lease) and allowance:
            allowance.cancel()

    def stop(self) -> None:
        """Makes `run` hand in what it has done, and the rest back. Safe from any thread."""
        self.stopping = True
        if current := self._current:
            current[1].cancel()

    def _chunk(self, lease: Lease, allowance: Allowance) -> Chunk:
        if lease.stop - lease.start == 1 and lease.losses >= self._settings.max_attempts:
            error = TooHard(
                f"{lease.losses} workers died while running this, perhaps for lack of memory, "
                "so it is not tried again (NOGUESS_MAX_ATTEMPTS)."
            )
            return fail_lease(lease, error, self._store)
        return run_lease(lease, allowance, self._store)

    def _with_timing(self, lease: Lease, chunk: Chunk, seconds: float) -> Chunk:
        counters = Counter(chunk.counters)
        if lease.work.queue is Queue.JOBS:
            counters.update(job_duration_counters(seconds))
        else:
            counters["batch_items"] = chunk.size
        fitting = int(chunk.size * self._settings.chunk_seconds / max(seconds, 1e-6))
        next_size = max(1, min(fitting, chunk.size * _CHUNK_GROWTH, _LARGEST_CHUNK))
        return replace(chunk, counters=+counters, next_size=next_size)

    def _hand_in(self, lease: Lease, chunk: Chunk) -> None:
        """Outlasts an outage of the store, so that finished work is not done again."""
        while True:
            try:
                return self._store.finish(lease, chunk)
            except Unavailable:
                if self.stopping:
                    return None
                time.sleep(_RETRY_SECONDS)

    def _log(self, lease: Lease, event: str, **fields: object) -> None:
        work = lease.work
        fields = {"worker": self.name, "work": work.number, "kind": work.kind, **fields}
        if work.queue is Queue.JOBS:
            log.info("job %s", event, extra=fields)
        else:
            level = logging.DEBUG if event == "started" else logging.INFO
            log.log(level, "chunk %s", event, extra={**fields, "start": lease.start})
