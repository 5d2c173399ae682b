"""Games in the store: each change is made to the latest record, or made again.

A game that has ended shows its mines. So none leaves this module until the store has saved its end, or a
restart could bring it back for a player who knows them.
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
from worker.stores.games import GameCount, GameStore, Offer, Outcome, StoredGame
from worker.stores.room import GAME_BYTES, GAME_KEY_BYTES
from worker.threads import off_loop
from worker.waiting import Caller

_PATIENCE_SECONDS = 5
"""For a change that others keep overtaking."""
_MOST_REMEMBERED = 500
_SPARE_BYTES = 256
"""A game that grows takes this much more, so that few of its moves have to ask for room."""
_LONG_RECORD = 8192
"""Bytes of a game and its new moves that may take a few milliseconds."""

Change = Callable[[HostedGame, float], bool]
"""It gets a game and the time, and says whether it changed the game. It may be called again."""


class Seen(NamedTuple):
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

    def find(self, key: IdempotencyKey, caller: Caller) -> Seen | None:
        forms = [key.text, *key.other_forms]
        if game_id := self._store.find([hashed_key(form) for form in forms]):
            return self.read(game_id)
        for form in forms:  # Release 1.1 made a game's id from its key.
            _, stored = self._store.read(game_id := hashed_key(f"game {form}")[:32])
            if stored and caller.is_called(stored.caller):
                return self.read(game_id)
        return None

    def read(self, game_id: str) -> Seen:
        return self._change(game_id, lambda game, now: False)

    def add(
        self, game_id: str, game: HostedGame, caller: Caller, key: IdempotencyKey | None, begin: Change
    ) -> Seen:
        """`begin` is applied just before the game is stored. A key that is in use gives that key's game."""
        now, _ = self._store.read(game_id)
        room = _room_for(game, pack_game(game)) + game.bytes_to_reserve
        _apply(begin, game, now, len(game.layout.cells))
        offer = self._offer(game, room, now)
        outcome = self._store.add(game_id, offer, caller.name, hashed_key(key.text) if key else "")
        if outcome is Outcome.QUEUE_FULL:
            limit = the_limit("max_games", self._settings.max_games)
            raise QueueFull(f"Too many games are unfinished; {limit}. Resign some, or let them expire.")
        if outcome is Outcome.STORED:
            seen = self._once_saved(Seen(game_id, game, now, offer.expires_at), offer.stamp)
        else:
            seen = key and self.find(key, caller)
        if seen is None:
            raise Unavailable("The game was lost or freed as it was being created. Try again.")
        return seen

    def change(self, game_id: str, change: Change, growth: int = 0) -> Seen:
        """The room asked for depends on `growth` and not on the change, so a refusal tells nothing."""
        return self._change_from_memory(game_id, change, growth) or self._change(game_id, change, growth)

    def free(self, game_id: str) -> None:
        with self._lock:
            self._latest.pop(game_id, None)
        self._store.free(game_id)

    def count(self, caller: Caller) -> GameCount:
        counts = [self._store.count(name) for name in {caller.name, *caller.aliases}]
        return GameCount(*map(sum, zip(*counts, strict=True)))

    def _change(self, game_id: str, change: Change, growth: int = 0) -> Seen:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            now, stored = self._read(game_id)
            game = unpack_game(stored.record)
            game.creator = game.creator or KEYLESS + stored.caller
            if _apply(change, game, now, len(stored.record) + growth):
                seen = self._replace(game_id, game, stored, now, growth)
            else:
                seen = self._once_saved(Seen(game_id, game, now, stored.expires_at), stored.stamp)
            if seen:
                return seen
        raise Unavailable("Too many requests are changing this game at once. Send them one at a time.")

    def _once_saved(self, seen: Seen, stamp: str) -> Seen | None:
        """Gives None if the store has lost the game's end."""
        return seen if not seen.game.status.ended or self._store.await_saved(seen.id, stamp) else None

    def _read(self, game_id: str) -> tuple[float, StoredGame]:
        now, stored = self._store.read(game_id) if ID.fullmatch(game_id) else (0, None)
        if stored is None:
            seconds = self._settings.game_ttl
            raise NotFound(f"No game has this id. A game is kept for {seconds} seconds after its last move.")
        self._clock_offset = now - time.monotonic()
        return now, stored

    def _change_from_memory(self, game_id: str, change: Change, growth: int) -> Seen | None:
        """Saves reading a game that this process wrote last. If another has since, the store refuses."""
        with self._lock:
            latest = self._latest.pop(game_id, None)
        if latest is None:
            return None
        game, now = copy(latest.game), time.monotonic() + self._clock_offset
        try:
            has_changed = _apply(change, game, now, len(latest.stored.record) + growth)
        except NoguessError:  # It may be about a state that has passed.
            return None
        return self._replace(game_id, game, latest.stored, now, growth) if has_changed else None

    def _replace(
        self, game_id: str, game: HostedGame, earlier: StoredGame, now: float, growth: int
    ) -> Seen | None:
        shortfall = _room_for(game, earlier.record) + growth - earlier.room
        growth = shortfall + _SPARE_BYTES if growth and shortfall > 0 else 0
        offer = self._offer(game, earlier.room + growth, now)
        if self._store.replace(game_id, offer, earlier, growth) is not Outcome.STORED:
            return None
        if game.is_dealt and len(offer.record) <= _LONG_RECORD:
            stored = StoredGame(offer.record, offer.stamp, offer.room, offer.expires_at, earlier.caller)
            with self._lock:
                self._latest[game_id] = _Latest(game, stored)
        return self._once_saved(Seen(game_id, game, now, offer.expires_at), offer.stamp)

    def _offer(self, game: HostedGame, reserved: int, now: float) -> Offer:
        """A game that has ended gives back what it had reserved."""
        record, is_unfinished = pack_game(game), not game.status.ended
        room = max(_room_for(game, record), reserved if is_unfinished else 0)
        expires_at = round(now + self._settings.game_ttl, 3)  # As finely as Redis keeps it.
        return Offer(record, secrets.token_hex(4), room, is_unfinished, expires_at)


def _apply(change: Change, game: HostedGame, now: float, size: int) -> bool:
    return off_loop(change, game, now) if size > _LONG_RECORD else change(game, now)


def _room_for(game: HostedGame, record: bytes) -> int:
    return GAME_BYTES + GAME_KEY_BYTES * bool(game.fingerprint) + len(record)
