"""Reads and changes the games in a store. A change that another overtakes is made again, on the new record.

A game that has ended shows its mines. So this module returns none until the store has saved its end.
Otherwise a restart could bring it back for a player who knows them.
"""

import secrets
import time
from collections.abc import Callable
from copy import copy
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from noguess.games.hosted import KEYLESS, HostedGame
from noguess.games.records import pack_game, unpack_game
from noguess.problems import NotFound, QueueFull, Unavailable
from noguess.schemas.parameters import ID
from noguess.settings import Settings, the_limit
from solver_core.errors import NoguessError
from worker.idempotency import IdempotencyKey, hashed_key
from worker.stores.games import GameCount, GameStore, GameWrite, Outcome, StoredGame
from worker.stores.room import GAME_BYTES, GAME_KEY_BYTES
from worker.threads import off_loop
from worker.waiting import Caller

_RETRY_SECONDS = 5
"""How long a change is tried again while others keep overtaking it."""
_MOST_REMEMBERED = 500
_SPARE_BYTES = 256
"""A game that grows takes this much more, so that few of its moves have to ask for room."""
_LONG_RECORD = 8192
"""A game and its new moves that are larger take milliseconds, so they are changed off the event loop."""

Change = Callable[[HostedGame, float], bool]
"""It gets a game and the time, and says whether it changed the game. It may be called again."""


class GameSnapshot(NamedTuple):
    """A game at one moment. Times are by the store's clock."""

    id: str
    game: HostedGame
    now: float
    expires_at: float


class _Latest(NamedTuple):
    game: HostedGame
    stored: StoredGame


class Games:
    def __init__(self, store: GameStore, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._latest: LRUCache[str, _Latest] = LRUCache(_MOST_REMEMBERED)
        self._lock = Lock()
        self._clock_offset = 0.0
        """From this process's monotonic clock to the store's, as of the latest read."""

    def find(self, key: IdempotencyKey, caller: Caller) -> GameSnapshot | None:
        forms = [key.text, *key.other_forms]
        if game_id := self._store.find([hashed_key(form) for form in forms]):
            return self.read(game_id)
        for form in forms:  # A stored game that is not in the index of keys has an id made from its key.
            _, stored = self._store.read(game_id := hashed_key(f"game {form}")[:32])
            if stored and caller.is_called(stored.caller):
                return self.read(game_id)
        return None

    def read(self, game_id: str) -> GameSnapshot:
        return self._change(game_id, lambda game, now: False)

    def add(
        self, game_id: str, game: HostedGame, caller: Caller, key: IdempotencyKey | None, begin: Change
    ) -> GameSnapshot:
        """`begin` is applied just before the game is stored. A key that is in use gives that key's game."""
        now, _ = self._store.read(game_id)
        room = _room_for(game, pack_game(game)) + game.bytes_to_reserve
        _apply(begin, game, now, len(game.layout.cells))
        write = self._prepare_write(game, room, now)
        outcome = self._store.add(game_id, write, caller.name, hashed_key(key.text) if key else "")
        if outcome is Outcome.QUEUE_FULL:
            limit = the_limit("max_games", self._settings.max_games)
            raise QueueFull(f"Too many games are unfinished; {limit}. Resign some, or let them expire.")
        if outcome is Outcome.STORED:
            snapshot = self._once_saved(GameSnapshot(game_id, game, now, write.expires_at), write.stamp)
        else:
            snapshot = key and self.find(key, caller)
        if snapshot is None:
            raise Unavailable("The game was lost or freed as it was being created. Try again.")
        return snapshot

    def change(self, game_id: str, change: Change, growth: int = 0) -> GameSnapshot:
        """It asks for `growth` bytes whatever the change does, so a refusal tells nothing of the mines."""
        return self._change_from_memory(game_id, change, growth) or self._change(game_id, change, growth)

    def free(self, game_id: str) -> None:
        with self._lock:
            self._latest.pop(game_id, None)
        self._store.free(game_id)

    def count(self, caller: Caller) -> GameCount:
        counts = [self._store.count(name) for name in {caller.name, *caller.aliases}]
        return GameCount(*map(sum, zip(*counts, strict=True)))

    def _change(self, game_id: str, change: Change, growth: int = 0) -> GameSnapshot:
        deadline = time.monotonic() + _RETRY_SECONDS
        while time.monotonic() < deadline:
            now, stored = self._read(game_id)
            is_long = len(stored.record) > _LONG_RECORD
            game = off_loop(unpack_game, stored.record) if is_long else unpack_game(stored.record)
            # Release 1.1 stored no creator for a caller who had no API key.
            game.creator = game.creator or KEYLESS + stored.caller
            if _apply(change, game, now, len(stored.record) + growth):
                snapshot = self._replace(game_id, game, stored, now, growth)
            else:
                snapshot = self._once_saved(GameSnapshot(game_id, game, now, stored.expires_at), stored.stamp)
            if snapshot:
                return snapshot
        raise Unavailable("Too many requests are changing this game at once. Send them one at a time.")

    def _once_saved(self, snapshot: GameSnapshot, stamp: str) -> GameSnapshot | None:
        """Gives None if the store has lost the game's end."""
        is_lost = snapshot.game.status.ended and not self._store.await_saved(snapshot.id, stamp)
        return None if is_lost else snapshot

    def _read(self, game_id: str) -> tuple[float, StoredGame]:
        now, stored = self._store.read(game_id) if ID.fullmatch(game_id) else (0, None)
        if stored is None:
            seconds = self._settings.game_ttl
            raise NotFound(f"No game has this id. A game is kept for {seconds} seconds after its last move.")
        self._clock_offset = now - time.monotonic()
        return now, stored

    def _change_from_memory(self, game_id: str, change: Change, growth: int) -> GameSnapshot | None:
        """Saves reading a game that this process wrote last. If another has since, the store refuses."""
        with self._lock:
            latest = self._latest.pop(game_id, None)
        if latest is None:
            return None
        game, now = copy(latest.game), time.monotonic() + self._clock_offset
        try:
            has_changed = _apply(change, game, now, len(latest.stored.record) + growth)
        except NoguessError:  # The remembered game may be out of date.
            return None
        return self._replace(game_id, game, latest.stored, now, growth) if has_changed else None

    def _replace(
        self, game_id: str, game: HostedGame, earlier: StoredGame, now: float, growth: int
    ) -> GameSnapshot | None:
        shortfall = _room_for(game, earlier.record) + growth - earlier.room
        growth = shortfall + _SPARE_BYTES if growth and shortfall > 0 else 0
        write = self._prepare_write(game, earlier.room + growth, now)
        if self._store.replace(game_id, write, earlier, growth) is not Outcome.STORED:
            return None
        # Any other topology has tables, which may be hundreds of times the size of its record.
        if game.is_dealt and len(write.record) <= _LONG_RECORD and game.layout.topology.is_square:
            stored = StoredGame(write.record, write.stamp, write.room, write.expires_at, earlier.caller)
            with self._lock:
                self._latest[game_id] = _Latest(game, stored)
        return self._once_saved(GameSnapshot(game_id, game, now, write.expires_at), write.stamp)

    def _prepare_write(self, game: HostedGame, reserved: int, now: float) -> GameWrite:
        """A game that has ended gives back what it had reserved."""
        record, is_unfinished = pack_game(game), not game.status.ended
        room = max(_room_for(game, record), reserved if is_unfinished else 0)
        expires_at = round(now + self._settings.game_ttl, 3)  # As finely as Redis keeps it.
        return GameWrite(record, secrets.token_hex(4), room, is_unfinished, expires_at)


def _apply(change: Change, game: HostedGame, now: float, size: int) -> bool:
    return off_loop(change, game, now) if size > _LONG_RECORD else change(game, now)


def _room_for(game: HostedGame, record: bytes) -> int:
    return GAME_BYTES + GAME_KEY_BYTES * bool(game.fingerprint) + len(record)
