"""The budget for long work in Python: a process does one of each kind at a time, and callers take turns.

Python runs one thread at a time, so more at once would end no sooner. They would only take more memory, and
more of the event loop's time.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

from noguess.problems import HungUp
from worker.waiting import Caller


class Turns:
    def __init__(self) -> None:
        self._lock = Lock()
        self._lines: dict[str, deque[Event]] = {}
        """Each caller's requests. The turn is with the first request of the first caller."""

    @contextmanager
    def of(self, caller: Caller) -> Iterator[None]:
        with self._lock:
            self._lines.setdefault(caller.name, deque()).append(turn := Event())
            self._wake_the_first()
        turn.wait()
        try:
            if caller.has_hung_up():
                raise HungUp
            yield
        finally:
            with self._lock:
                (line := self._lines.pop(caller.name)).popleft()
                if line:
                    self._lines[caller.name] = line
                self._wake_the_first()

    def _wake_the_first(self) -> None:
        if line := next(iter(self._lines.values()), None):
            line[0].set()
