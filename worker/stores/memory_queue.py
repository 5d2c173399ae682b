"""The work that waits in the embedded store, and whose turn it is. `Rota` has the rules."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from cachetools import TTLCache

from worker.stores.interface import Order, QueueName, Rota, Work

_TURN_MEMORY_SECONDS = 60


class _Place(NamedTuple):
    caller: str
    since: float


class MemoryQueue:
    def __init__(self) -> None:
        self._waiting: dict[QueueName, dict[int, _Place]] = {queue: {} for queue in QueueName}
        self._last_turns: TTLCache[tuple[Rota, str], float] = TTLCache(math.inf, _TURN_MEMORY_SECONDS)

    def add(self, work: Work) -> None:
        """Work that waits already keeps its place."""
        waiting = self._waiting[work.order.queue]
        since = waiting[work.number].since if work.number in waiting else time.monotonic()
        waiting[work.number] = _Place(work.order.caller, since)

    def remove(self, work: Work) -> None:
        self._waiting[work.order.queue].pop(work.number, None)

    def depth(self, queue: QueueName) -> int:
        return len(self._waiting[queue])

    def age(self, queue: QueueName) -> float:
        """How long the work that has waited longest has done so."""
        first = next(iter(self._waiting[queue].values()), None)
        return time.monotonic() - first.since if first else 0

    def count_of(self, order: Order) -> int:
        """Counts what this order's caller has waiting in its queue."""
        return sum(place.caller == order.caller for place in self._waiting[order.queue].values())

    def take_turn(self, rota: Rota, is_slow: Callable[[int], bool]) -> int | None:
        """Removes the work whose turn it is, and gives its number."""
        firsts: dict[str, tuple[float, QueueName, int]] = {}
        for queue, waiting in self._waiting.items():
            for number in sorted(waiting) if queue is QueueName.JOBS else waiting:
                caller, since = waiting[number]
                if caller not in firsts and (rota is Rota.ALL or not is_slow(number)):
                    last_turn = self._last_turns.get((rota, caller), since - _TURN_MEMORY_SECONDS)
                    firsts[caller] = (last_turn, queue, number)
        if not firsts:
            return None
        _, queue, number = min(firsts.values())
        self._last_turns[rota, self._waiting[queue].pop(number).caller] = time.monotonic()
        return number
