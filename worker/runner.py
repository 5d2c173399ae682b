"""One worker's part, on either store: compute a lease in a thread, keep it alive, and hand its chunk in.

The calling thread only watches. Python runs a signal's handler in the main thread alone, and not while that
thread is inside a kernel.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import copy_context
from threading import Thread

from noguess.logs import request_id
from noguess.operations import PLANS, TASKS
from noguess.operations.allowance import Allowance, Failed
from noguess.operations.plan import Chunk, Share
from noguess.operations.task import Answer, cache_key
from noguess.problems import Unavailable
from noguess.settings import Settings
from solver_core.errors import TooHard
from solver_core.kernels.budget import Budget
from worker.stats import job_duration_counters
from worker.stores.interface import Lease, Order, QueueName, Store
from worker.threads import off_loop

log = logging.getLogger(__name__)

_PULSE_SECONDS = 0.15
"""How often a lease is renewed, and so how soon a cancel reaches a kernel."""
_HAND_BACK_SECONDS = 2.0
"""How long a stopping worker waits for its kernel, before it hands the whole lease back without it."""
_RETRY_SECONDS = 0.2
_LARGEST_CHUNK = 20_000
_CHUNK_GROWTH = 16
"""A few quick items prove little, so a lease is at most this many times the one before."""


class Runner:
    def __init__(self, store: Store, settings: Settings, name: str) -> None:
        self.name = name
        self.store = store
        self.stopping = False
        self.on_pulse: Callable[[], None] = lambda: None
        self._settings = settings
        self._allowance = Allowance(settings)

    def run(self, lease: Lease) -> Chunk:
        self._allowance = Allowance(self._settings, self._refusal(lease))
        if self.stopping:
            self._allowance.cancel()
        token = request_id.set(lease.work.order.request_id or None)
        try:
            self._log(lease, "started")
            started = time.monotonic()
            chunk = self._watch(lease, _in_thread(lambda: self._compute(lease)))
            seconds = time.monotonic() - started
            self._hand_in(lease, chunk, seconds)
            event = "finished" if chunk.size else "stopped"
            self._log(lease, event, done=chunk.size, failed=chunk.failed, seconds=round(seconds, 4))
            return chunk
        finally:
            request_id.reset(token)

    def stop(self) -> None:
        """Makes `run` hand in what it has done, and the rest back. Safe from any thread or handler."""
        self.stopping = True
        self._allowance.cancel()

    def _refusal(self, lease: Lease) -> TooHard | None:
        if lease.stop - lease.start > 1 or lease.losses < self._settings.max_attempts:
            return None
        return TooHard(
            f"{lease.losses} workers died while running this, perhaps for lack of memory, "
            "so it is not tried again (NOGUESS_MAX_ATTEMPTS)."
        )

    def _watch(self, lease: Lease, computing: Future[Chunk]) -> Chunk:
        deadline = float("inf")
        while not wait([computing], _PULSE_SECONDS).done:
            if self.stopping:
                deadline = min(deadline, time.monotonic() + _HAND_BACK_SECONDS)
            if time.monotonic() > deadline:
                return Chunk()
            with suppress(Unavailable):
                if not self.store.heartbeat(self.name, lease):
                    self._allowance.cancel()
                self.on_pulse()
        return computing.result()

    def _compute(self, lease: Lease) -> Chunk:
        order, items = lease.work.order, range(lease.start, lease.stop)
        if order.queue is QueueName.BATCHES:
            plan = PLANS[order.kind].from_payload(order.payload, order.total)
            chunk = off_loop(plan.run, Share(items, lease.pages, lease.work.counts), self._allowance)
            chunk.counters["batch_items"] = chunk.size
            return chunk
        answer = next(self._allowance.each(items, lambda _, budget: self._answer(order, budget)), None)
        if answer is None:
            return Chunk()
        if isinstance(answer, Failed):
            return Chunk(size=1, data=answer.problem, failed=1)
        chunk = Chunk(size=1, data=answer.document)
        chunk.counters.update(boards=int(answer.deals > 0), deals=answer.deals)
        return chunk

    def _answer(self, order: Order, budget: Budget) -> Answer:
        key = cache_key(order.kind, order.payload)
        if document := self.store.cached(key):
            return Answer(document, cache_hit=True)
        task = TASKS[order.kind].from_payload(order.payload)
        answer = off_loop(task.run, budget, self._settings.exact_digits)
        self.store.cache(key, answer.document)
        return answer

    def _hand_in(self, lease: Lease, chunk: Chunk, seconds: float) -> None:
        """Outlasts an outage of the store, so that finished work is not done again."""
        if lease.work.order.queue is QueueName.JOBS:
            chunk.counters.update(job_duration_counters(seconds))
        fitting = int(chunk.size * self._settings.chunk_seconds / max(seconds, 1e-6))
        next_size = max(1, min(fitting, chunk.size * _CHUNK_GROWTH, _LARGEST_CHUNK))
        while True:
            try:
                return self.store.finish(lease, chunk, next_size)
            except Unavailable:
                if self.stopping:
                    return None
                time.sleep(_RETRY_SECONDS)

    def _log(self, lease: Lease, event: str, **fields: object) -> None:
        order = lease.work.order
        fields = {"worker": self.name, "work": lease.work.number, "kind": order.kind, **fields}
        if order.queue is QueueName.JOBS:
            log.info("job %s", event, extra=fields)
        else:
            level = logging.DEBUG if event == "started" else logging.INFO
            log.log(level, "chunk %s", event, extra={**fields, "start": lease.start})


def _in_thread(compute: Callable[[], Chunk]) -> Future[Chunk]:
    """Not an executor's thread, for which a process would wait as it exits."""
    future: Future[Chunk] = Future()

    def fulfil() -> None:
        try:
            future.set_result(compute())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[fulfil], daemon=True).start()
    return future
