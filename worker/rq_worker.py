"""A worker process: RQ takes tickets in one thread, while the main thread keeps the lease and hears signals.

Python runs a signal's handler only in the main thread, and not while that thread is inside a kernel.
"""

import logging
import os
import secrets
import signal
import socket
import time
from contextlib import closing, suppress
from contextvars import ContextVar
from threading import Thread

import redis
from rq import SimpleWorker
from rq.serializers import JSONSerializer
from rq.timeouts import BaseDeathPenalty

from noguess.problems import Unavailable
from noguess.settings import Settings
from worker.redis_store import RedisStore
from worker.redis_store.connections import connect
from worker.runner import PULSE_SECONDS, Runner
from worker.store import Chunk, Queue

log = logging.getLogger(__name__)

_RECONNECT_SECONDS = 1.0
_HAND_BACK_SECONDS = 2.0
"""How long a stopping worker waits for its kernel, before it hands the whole lease back without it."""
_RQ_WORKER_TTL = 20
"""From this RQ derives a pop of 5 seconds, and gives up on a silent Redis after 15."""
_IDLE_BEATS_A_LEASE = 5
_OUTAGES = (redis.ConnectionError, redis.TimeoutError, redis.OutOfMemoryError)

_process: ContextVar["WorkerProcess"] = ContextVar("process")


def run_ticket(work: int) -> None:
    """What every RQ job calls. Tickets in Redis name it, so it must not move."""
    _process.get().take_lease(work)


def workers_on_this_host(settings: Settings) -> list[str]:
    with closing(RedisStore(settings)) as store:
        names = [worker.name for worker in store.census().workers]
    return [name for name in names if name.rsplit("-", 2)[0] == socket.gethostname()]


def _is_news(record: logging.LogRecord) -> bool:
    """The store reports an outage once. RQ would at every attempt, with a traceback."""
    causes = (*(record.args or ()), *(record.exc_info or ()))
    return not any(isinstance(cause, _OUTAGES) for cause in causes)


class _NoDeadline(BaseDeathPenalty):
    """Budgets bound a job. RQ's alarm could not interrupt a kernel anyway."""

    def setup_death_penalty(self) -> None:
        pass

    def cancel_death_penalty(self) -> None:
        pass


class _TicketWorker(SimpleWorker):
    """Does not fork, and leaves signals and cancelling to `WorkerProcess`."""

    death_penalty_class = _NoDeadline
    max_connection_wait_time = 2 * _RECONNECT_SECONDS

    def stop_after_ticket(self) -> None:
        self._stop_requested = True

    def _install_signal_handlers(self) -> None:
        pass

    def subscribe(self) -> None:
        pass


class WorkerProcess:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = RedisStore(settings)
        # In containers, host name and process id alone can repeat.
        name = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(2)}"
        self._runner = Runner(self._store, settings, name)
        self._rq: _TicketWorker | None = None
        self._signalled = False

    def run(self) -> None:
        """Works until SIGTERM or SIGINT, through any outage of Redis."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)
        logging.getLogger("rq.worker").addFilter(_is_news)
        log.info("worker started", extra={"worker": self._runner.name})
        tickets = Thread(target=self._take_tickets, name="tickets", daemon=True)
        tickets.start()
        next_idle_beat = 0.0
        while not self._signalled and tickets.is_alive():
            if self._runner.lease or time.monotonic() >= next_idle_beat:
                next_idle_beat = time.monotonic() + self._settings.lease_seconds / _IDLE_BEATS_A_LEASE
                with suppress(Unavailable):
                    self._runner.pulse()
                    self._store.sweep_if_due()
            time.sleep(PULSE_SECONDS)
        self._stop(tickets)
        if not self._signalled:
            raise RuntimeError("The thread that takes tickets has died; its traceback is above.")

    def take_lease(self, work: int) -> None:
        """A ticket that is dropped here is issued again by the next sweep."""
        with suppress(Unavailable):
            if not self._runner.stopping and (lease := self._store.claim(work, self._runner.name)):
                self._runner.run(lease)

    def _on_signal(self, number: int, frame: object) -> None:
        self._signalled = True

    def _take_tickets(self) -> None:
        """RQ's loop quits when Redis is full, or fails in mid-job; another starts once Redis is usable."""
        _process.set(self)
        while not self._runner.stopping:
            with suppress(Unavailable, redis.RedisError):
                self._store.count_workers()
                self._warn_of_eviction()
                self._run_rq()
            time.sleep(0 if self._runner.stopping else _RECONNECT_SECONDS)

    def _run_rq(self) -> None:
        assert self._settings.redis_url
        with connect(self._settings.redis_url, self._settings.redis_timeout) as connection:
            # RQ lengthens the socket timeout to fit its pop, which only holds for connections made later.
            self._rq = _TicketWorker(
                [f"noguess-{queue}" for queue in Queue],
                connection=connection,
                serializer=JSONSerializer,
                worker_ttl=_RQ_WORKER_TTL,
            )
            connection.connection_pool.reset()
            self._rq.work(logging_level="WARNING")

    def _warn_of_eviction(self) -> None:
        policy = self._store.memory().get("maxmemory_policy", "")
        if policy and not policy.startswith("volatile"):
            harm = "can erase jobs" if policy.startswith("allkeys") else "lets the cache crowd out jobs"
            log.warning("Redis's maxmemory-policy is %s, which %s. Use volatile-lru.", policy, harm)

    def _stop(self, tickets: Thread) -> None:
        if self._rq:
            self._rq.stop_after_ticket()
        busy = self._runner.lease is not None
        self._runner.stop()
        if busy:
            tickets.join(_HAND_BACK_SECONDS)
        with suppress(Unavailable, redis.RedisError):
            if lease := self._runner.lease:
                self._store.finish(lease, Chunk(size=0))
            self._store.retire(self._runner.name)
            if self._rq and tickets.is_alive():
                self._rq.register_death()  # type: ignore[no-untyped-call]
        log.info("worker stopped", extra={"worker": self._runner.name})
