"""The interface of a store for games, and its implementation in memory.

A game is a record under a random id, with a stamp that is new with each write. To change one, a process reads
it, works out the next record, and sends that with the stamp that it read. The store takes the write only if
the stamp is unchanged, so any process can take any move, and none is lost.
"""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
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
    caller: str


class GameWrite(NamedTuple):
    record: bytes
    stamp: str
    room: int
    """The bytes that the game holds once it is written."""
    is_unfinished: bool
    expires_at: float


class GameCount(NamedTuple):
    unfinished: int
    room_held: int


class Outcome(StrEnum):
    STORED = "stored"
    TAKEN = "taken"
    CHANGED = "changed"
    QUEUE_FULL = "queue full"


class GameStore(Protocol):
    """Any method may raise `Unavailable`."""

    def read(self, game_id: str) -> tuple[float, StoredGame | None]:
        """Gives the time by the store's clock, and the game unless it is unknown or has expired."""

    def find(self, idempotency_keys: Sequence[str]) -> str | None:
        """Gives the id of the game that was added with the first of these keys to have one."""

    def add(self, game_id: str, write: GameWrite, caller: str, idempotency_key: str) -> Outcome:
        """Gives `TAKEN` if the key has a game, or `QUEUE_FULL` past `max_games`. Raises if it has no room."""

    def replace(self, game_id: str, write: GameWrite, earlier: StoredGame, growth: int) -> Outcome:
        """Gives `CHANGED` unless the game still has the earlier stamp. Raises unless `growth` bytes fit."""

    def await_saved(self, game_id: str, stamp: str) -> bool:
        """Returns once this write would outlast a restart. Gives False if the game no longer has it."""

    def free(self, game_id: str) -> None: ...

    def count(self, caller: str) -> GameCount: ...


class _Entry(NamedTuple):
    write: GameWrite
    caller: str
    idempotency_key: str


class MemoryGames:
    def __init__(
        self, settings: Settings, lock: Condition, account: room.Room, on_charge: Callable[[], None]
    ) -> None:
        self.part = room.Room(room.games_part(account.size))
        self._settings, self._lock, self._room, self._on_charge = settings, lock, account, on_charge
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        """In the order in which they expire."""
        self._ids_by_key: dict[str, str] = {}
        self._unfinished: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._entries)

    def read(self, game_id: str) -> tuple[float, StoredGame | None]:
        with self._lock:
            self.forget_expired()
            if (entry := self._entries.get(game_id)) is None:
                return time.time(), None
            write, caller, _ = entry
            return time.time(), StoredGame(write.record, write.stamp, write.room, write.expires_at, caller)

    def find(self, idempotency_keys: Sequence[str]) -> str | None:
        with self._lock:
            self.forget_expired()
            return next(filter(None, map(self._ids_by_key.get, idempotency_keys)), None)

    def add(self, game_id: str, write: GameWrite, caller: str, idempotency_key: str) -> Outcome:
        with self._lock:
            if self.find([idempotency_key]):
                return Outcome.TAKEN
            if self._unfinished[caller] >= self._settings.max_games:
                return Outcome.QUEUE_FULL
            self._require_room(write.room, caller, room.ADMISSION_RATIO, room.GAME_ADMISSION_RATIO)
            return self._write(game_id, write, caller, idempotency_key)

    def replace(self, game_id: str, write: GameWrite, earlier: StoredGame, growth: int) -> Outcome:
        with self._lock:
            self.forget_expired()
            entry = self._entries.get(game_id)
            if entry is None or entry.write.stamp != earlier.stamp:
                return Outcome.CHANGED
            if growth:
                self._require_room(growth, entry.caller, room.GROWTH_RATIO, room.GAME_GROWTH_RATIO)
            self.free(game_id)
            return self._write(game_id, write, entry.caller, entry.idempotency_key)

    def await_saved(self, game_id: str, stamp: str) -> bool:
        return True  # No game outlasts a restart, so none can come back as it was before.

    def free(self, game_id: str) -> None:
        with self._lock:
            if entry := self._entries.pop(game_id, None):
                self._ids_by_key.pop(entry.idempotency_key, None)
                self._account(entry.write, entry.caller, -1)

    def count(self, caller: str) -> GameCount:
        with self._lock:
            self.forget_expired()
            return GameCount(self._unfinished[caller], self.part.held_by(caller))

    def forget_expired(self) -> None:
        now = time.time()
        while (oldest := next(iter(self._entries), None)) and self._entries[oldest].write.expires_at <= now:
            self.free(oldest)

    def _require_room(self, size: int, caller: str, ratio: int, ratio_in_part: int) -> None:
        if not (self._room.fits(size, _owner(caller), ratio) and self.part.fits(size, caller, ratio_in_part)):
            raise room.too_full_for_games()

    def _write(self, game_id: str, write: GameWrite, caller: str, idempotency_key: str) -> Outcome:
        self._entries[game_id] = _Entry(write, caller, idempotency_key)
        if idempotency_key:
            self._ids_by_key[idempotency_key] = game_id
        self._account(write, caller, 1)
        self._on_charge()
        return Outcome.STORED

    def _account(self, write: GameWrite, caller: str, sign: int) -> None:
        self._room.charge(sign * write.room, _owner(caller))
        self.part.charge(sign * write.room, caller)
        self._unfinished[caller] += sign * write.is_unfinished
        if not self._unfinished[caller]:
            del self._unfinished[caller]


def _owner(caller: str) -> str:
    return f"games {caller}"
