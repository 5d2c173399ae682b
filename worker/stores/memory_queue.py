"""The work that waits in the embedded store, and whose turn it is. `ClaimScope` has the rules."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from cachetools import TTLCache

from worker.stores.interface import ClaimScope, QueueName, Work, WorkOrder

_TURN_MEMORY_SECONDS = 60


class _Waiting(NamedTuple):
    caller: str
    since: float


class MemoryQueue:
    def __init__(self) -> None:
        self._waiting: dict[QueueName, dict[int, _Waiting]] = {queue: {} for queue in QueueName}
        self._last_turns: TTLCache[tuple[ClaimScope, str], float] = TTLCache(math.inf, _TURN_MEMORY_SECONDS)

    def add(self, work: Work) -> None:
        """Work that waits already keeps its place."""
        waiting = self._waiting[work.order.queue]
        since = waiting[work.number].since if work.number in waiting else time.monotonic()
        waiting[work.number] = _Waiting(work.order.caller, since)

    def remove(self, work: Work) -> None:
        self._waiting[work.order.queue].pop(work.number, None)

    def depth(self, queue: QueueName) -> int:
        return len(self._waiting[queue])

    def age(self, queue: QueueName) -> float:
        """How long the work that has waited longest has done so."""
        first = next(iter(self._waiting[queue].values()), None)
        return time.monotonic() - first.since if first else 0

    def count_of(self, order: WorkOrder) -> int:
        """Counts what this order's caller has waiting in its queue."""
        return sum(each.caller == order.caller for each in self._waiting[order.queue].values())

    def take_turn(self, scope: ClaimScope, is_slow: Callable[[int], bool]) -> int | None:
        """Removes the work whose turn it is, and gives its number."""
        firsts: dict[str, tuple[float, QueueName, int]] = {}
        for queue, waiting in self._waiting.items():
            for number in sorted(waiting) if queue is QueueName.JOBS else waiting:
                caller, since = waiting[number]
                if caller not in firsts and (scope is ClaimScope.ALL or not is_slow(number)):
                    last_turn = self._last_turns.get((scope, caller), since - _TURN_MEMORY_SECONDS)
                    firsts[caller] = (last_turn, queue, number)
        if not firsts:
            return None
        _, queue, number = min(firsts.values())
        self._last_turns[scope, self._waiting[queue].pop(number).caller] = time.monotonic()
        return number
