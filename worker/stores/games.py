"""What the backend needs of a store for games, and the embedded store's way of doing it.

A game is a record under a random id. Whoever changes one reads it, works out the next record, and offers that
with the *stamp* that it read. The store takes the offer only if no other came first, so any process can take
any move, and none is lost.
"""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from enum import StrEnum
from threading import Condition
from typing import NamedTuple, Protocol

from noguess.settings import Settings
from worker.stores import room


class StoredGame(NamedTuple):
    record: bytes
    stamp: str
    """New with each write."""
    room: int
    expires_at: float


class Offer(NamedTuple):
    record: bytes
    stamp: str
    room: int
    """Never less than the game holds already."""
    is_unfinished: bool


class Outcome(StrEnum):
    STORED = "stored"
    TAKEN = "taken"
    CHANGED = "changed"
    QUEUE_FULL = "queue full"


class GameStore(Protocol):
    """Each write keeps a game for `game_ttl` seconds more. Any method may raise `Unavailable`."""

    def read(self, game_id: str) -> tuple[float, StoredGame | None]:
        """Gives the time by the store's clock, and the game unless it is unknown or has expired."""

    def add(self, game_id: str, offer: Offer, caller: str) -> Outcome:
        """Gives `TAKEN` if the id is in use, or `QUEUE_FULL` past `max_games`. Raises a `room.refusal`."""

    def replace(self, game_id: str, offer: Offer, earlier: StoredGame) -> Outcome:
        """Gives `CHANGED` unless the game still has the earlier stamp. Raises if it cannot grow."""


class _Entry(NamedTuple):
    offer: Offer
    caller: str
    expires_at: float


class MemoryGames:
    def __init__(
        self, settings: Settings, lock: Condition, account: room.Room, on_charge: Callable[[], None]
    ) -> None:
        self._settings, self._lock, self._room, self._on_charge = settings, lock, account, on_charge
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        """In the order in which they expire."""
        self._unfinished: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._entries)

    def read(self, game_id: str) -> tuple[float, StoredGame | None]:
        with self._lock:
            self.sweep()
            if (entry := self._entries.get(game_id)) is None:
                return time.time(), None
            offer = entry.offer
            return time.time(), StoredGame(offer.record, offer.stamp, offer.room, entry.expires_at)

    def add(self, game_id: str, offer: Offer, caller: str) -> Outcome:
        with self._lock:
            self.sweep()
            if game_id in self._entries:
                return Outcome.TAKEN
            if self._unfinished[caller] >= self._settings.max_games:
                return Outcome.QUEUE_FULL
            if not self._room.fits(offer.room, _owner(caller), room.ADMISSION_RATIO):
                raise room.refusal(offer.room, self._room.size)
            return self._write(game_id, offer, caller)

    def replace(self, game_id: str, offer: Offer, earlier: StoredGame) -> Outcome:
        with self._lock:
            self.sweep()
            entry = self._entries.get(game_id)
            if entry is None or entry.offer.stamp != earlier.stamp:
                return Outcome.CHANGED
            growth = offer.room - earlier.room
            if growth and not self._room.fits(growth, _owner(entry.caller), room.GROWTH_RATIO):
                raise room.too_full()
            self._forget(game_id)
            return self._write(game_id, offer, entry.caller)

    def sweep(self) -> None:
        while (oldest := next(iter(self._entries), None)) and self._entries[oldest].expires_at <= time.time():
            self._forget(oldest)

    def _write(self, game_id: str, offer: Offer, caller: str) -> Outcome:
        self._entries[game_id] = _Entry(offer, caller, time.time() + self._settings.game_ttl)
        self._account(offer, caller, 1)
        self._on_charge()
        return Outcome.STORED

    def _forget(self, game_id: str) -> None:
        offer, caller, _ = self._entries.pop(game_id)
        self._account(offer, caller, -1)

    def _account(self, offer: Offer, caller: str, sign: int) -> None:
        self._room.charge(sign * offer.room, _owner(caller))
        self._unfinished[caller] += sign * offer.is_unfinished
        if not self._unfinished[caller]:
            del self._unfinished[caller]


def _owner(caller: str) -> str:
    return f"games {caller}"
