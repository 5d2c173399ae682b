"""A semaphore at which callers take turns. Each one limits a kind of long work in a web process.

Python runs one thread at a time, so more at once would end no sooner. They would only take more memory, and
more of the event loop's time.
"""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import NamedTuple

from noguess.problems import HungUp
from worker.waiting import Caller

SHARE = 100
"""The most that one caller's requests may hold at a time."""
_ALL = 2 * SHARE
"""Twice one share, so that no single caller can make another wait."""


class _Request(NamedTuple):
    size: int
    turn: Event


class FairSemaphore:
    def __init__(self) -> None:
        self._lock = Lock()
        self._held: Counter[str] = Counter()
        self._lines: dict[str, deque[_Request]] = {}
        """Each caller's waiting requests, with the callers in the order of their turns."""

    @property
    def waiting(self) -> int:
        with self._lock:
            return sum(map(len, self._lines.values()))

    @contextmanager
    def acquire(self, caller: Caller, size: int = SHARE) -> Iterator[None]:
        """Requests that are smaller than a `SHARE` run beside each other."""
        name, request = caller.name, _Request(min(size, SHARE), Event())
        with self._lock:
            self._lines.setdefault(name, deque()).append(request)
            self._give_turns()
        request.turn.wait()
        try:
            if caller.has_hung_up():
                raise HungUp
            yield
        finally:
            with self._lock:
                self._held -= Counter({name: request.size})
                if name in self._lines:
                    self._lines[name] = self._lines.pop(name)
                self._give_turns()

    def _give_turns(self) -> None:
        for name, line in list(self._lines.items()):
            while line and self._held[name] + line[0].size <= SHARE:
                if self._held.total() + line[0].size > _ALL:
                    return  # So that a run of small requests cannot keep this one out for good.
                self._held[name] += line[0].size
                line.popleft().turn.set()
            if not line:
                del self._lines[name]
