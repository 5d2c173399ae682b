"""One worker's part, on either store: compute a lease in a thread, keep it alive, and hand its chunk in.

The calling thread only watches. Python runs a signal's handler in the main thread alone, and not while that
thread is inside a kernel.

A kernel cannot be set aside and taken up later, so long work would hold everyone up. Instead, a lease that
has run for a slice of time takes a *guest*: a second lease, computed beside it, on work that is not known to
be slow. A guest that has had its own slice is cut short as soon as anything else waits. If it had finished
nothing, its work is slow, and waits for a worker of its own. No result depends on any of this.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Thread

from noguess.batches.allowance import Allowance
from noguess.batches.plan import Chunk
from noguess.logs import request_id
from noguess.problems import Unavailable
from noguess.settings import Settings
from solver_core.errors import TooHard
from worker.computing import compute
from worker.stats import job_duration_counters
from worker.stores.interface import Lease, Pace, QueueName, Rota, Store

log = logging.getLogger(__name__)

_PULSE_SECONDS = 0.1
"""How often a lease is renewed, and so how soon a cancel reaches a kernel."""
_SLICE_SECONDS = 0.4
_HAND_BACK_SECONDS = 2.0
"""How long a stopping worker waits for its kernel, before it hands the whole lease back without it."""
_RETRY_SECONDS = 0.2
_LARGEST_CHUNK = 20_000
_LARGEST_CHUNK_BYTES = 2**19
"""Every reader of a batch holds one chunk."""
_CHUNK_GROWTH = 16
"""A few quick items prove little, so a lease is at most this many times the one before."""
_SUSPICIOUS_LOSSES = 2
"""Items that have lost so many workers take no guest, so that they alone are blamed for the next."""


@dataclass(eq=False)
class _Stint:
    """A lease while it is being computed."""

    lease: Lease
    allowance: Allowance
    is_guest: bool
    computing: Future[Chunk] = field(default_factory=Future)
    started: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    @property
    def chunk(self) -> Chunk:
        return self.computing.result() if self.computing.done() else Chunk()


class Runner:
    def __init__(self, store: Store, settings: Settings, name: str) -> None:
        self.name = name
        self.store = store
        self.stopping = False
        self.on_pulse: Callable[[], None] = lambda: None
        self._settings = settings
        self._stints: list[_Stint] = []
        self._hand_back_at = float("inf")

    def run(self, lease: Lease) -> Chunk:
        """Returns when the lease and its guests have all been handed in."""
        self._stints = []
        host = self._begin(lease, is_guest=False)
        while self._stints:
            wait([stint.computing for stint in self._stints], _PULSE_SECONDS, FIRST_COMPLETED)
            for stint in list(self._stints):
                if stint.computing.done() or time.monotonic() > self._hand_back_at:
                    self._end(stint)
            if self._stints:
                with suppress(Unavailable):
                    self._pulse()
        return host.chunk

    def stop(self) -> None:
        """Makes `run` hand in what it has done, and the rest back. Safe from any thread or handler."""
        self.stopping = True
        self._hand_back_at = min(self._hand_back_at, time.monotonic() + _HAND_BACK_SECONDS)
        for stint in list(self._stints):
            stint.allowance.cancel()

    def _begin(self, lease: Lease, is_guest: bool) -> _Stint:
        self._stints.append(stint := _Stint(lease, Allowance(self._settings, self._refusal(lease)), is_guest))
        if self.stopping:
            stint.allowance.cancel()
        self._log(lease, "started")
        # Not an executor's thread, for which a process would wait as it exits.
        Thread(target=self._compute, args=[stint], daemon=True).start()
        return stint

    def _compute(self, stint: _Stint) -> None:
        request_id.set(stint.lease.work.order.request_id or None)
        try:
            stint.computing.set_result(compute(stint.lease, stint.allowance, self.store))
        except BaseException as error:
            stint.computing.set_exception(error)

    def _refusal(self, lease: Lease) -> TooHard | None:
        if lease.stop - lease.start > 1 or lease.losses < self._settings.max_attempts:
            return None
        return TooHard(
            f"{lease.losses} workers died while running this, perhaps for lack of memory, "
            "so it is not tried again (NOGUESS_MAX_ATTEMPTS)."
        )

    def _pulse(self) -> None:
        for stint in self._stints:
            if not self.store.heartbeat(self.name, stint.lease):
                stint.allowance.cancel()
        self.on_pulse()
        latest, is_alone = self._stints[-1], len(self._stints) == 1
        if latest.seconds < _SLICE_SECONDS or self.stopping:
            return
        if not latest.is_guest:
            if latest.lease.losses < _SUSPICIOUS_LOSSES and (
                lease := self.store.claim(self.name, Rota.QUICK)
            ):
                self._begin(lease, is_guest=True)
        elif self.store.has_waiting_work():
            latest.allowance.cancel()
        elif is_alone:
            latest.is_guest = False  # It has outlasted its host, and takes nobody's turn.

    def _end(self, stint: _Stint) -> None:
        lease, chunk, seconds = stint.lease, stint.chunk, stint.seconds
        self._stints.remove(stint)
        if lease.work.order.queue is QueueName.JOBS:
            chunk.counters.update(job_duration_counters(seconds))
        self._hand_in(lease, chunk, self._pace(lease, chunk, seconds))
        event = "finished" if chunk.size else "stopped"
        self._log(lease, event, done=chunk.size, failed=chunk.failed, seconds=round(seconds, 4))

    def _pace(self, lease: Lease, chunk: Chunk, seconds: float) -> Pace:
        in_time = chunk.size * self._settings.chunk_seconds / max(seconds, 1e-6)
        in_bytes = chunk.size * _LARGEST_CHUNK_BYTES / max(len(chunk.data), 1)
        next_size = max(1, int(min(in_time, in_bytes, chunk.size * _CHUNK_GROWTH, _LARGEST_CHUNK)))
        # A plan may run its items as one, and so finish none of them when it is cut short.
        items = chunk.size or lease.stop - lease.start
        return Pace(seconds, next_size, is_slow=seconds >= items * _SLICE_SECONDS)

    def _hand_in(self, lease: Lease, chunk: Chunk, pace: Pace) -> None:
        """Outlasts an outage of the store, so that finished work is not done again."""
        while True:
            try:
                return self.store.finish(lease, chunk, pace)
            except Unavailable:
                if self.stopping:
                    return None
                time.sleep(_RETRY_SECONDS)

    def _log(self, lease: Lease, event: str, **fields: object) -> None:
        order = lease.work.order
        cause = {"request_id": order.request_id} if order.request_id else {}
        fields = {**cause, "worker": self.name, "work": lease.work.number, "kind": order.kind, **fields}
        if order.queue is QueueName.JOBS:
            log.info("job %s", event, extra=fields)
        else:
            level = logging.DEBUG if event == "started" else logging.INFO
            log.log(level, "chunk %s", event, extra={**fields, "start": lease.start})
