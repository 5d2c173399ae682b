"""Games in the store: each change is made to the latest record, or made again."""

import secrets
import time
from collections.abc import Callable
from copy import copy
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from noguess.games.hosted import HostedGame
from noguess.games.records import pack_game, unpack_game
from noguess.parameters import ID
from noguess.problems import NotFound, QueueFull, Unavailable
from noguess.settings import Settings, the_limit
from solver_core.errors import NoguessError
from worker.stores.games import GameStore, Offer, Outcome, StoredGame
from worker.stores.room import GAME_BYTES
from worker.threads import off_loop

_PATIENCE_SECONDS = 5
"""For a change that others keep overtaking."""
_MOST_REMEMBERED = 500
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

    def find(self, game_id: str) -> Seen | None:
        now, stored = self._store.read(game_id)
        return stored and Seen(game_id, unpack_game(stored.record), now, stored.expires_at)

    def read(self, game_id: str) -> Seen:
        now, stored = self._read(game_id)
        return Seen(game_id, unpack_game(stored.record), now, stored.expires_at)

    def add(self, game_id: str, game: HostedGame, caller: str, begin: Change) -> Seen:
        """`begin` is applied just before the game is stored. An id that is in use gives that game."""
        now, _ = self._store.read(game_id)
        room = GAME_BYTES + len(pack_game(game)) + game.bytes_to_reserve
        _apply(begin, game, now, len(game.layout.cells))
        outcome = self._store.add(game_id, _offer(game, room), caller)
        if outcome is Outcome.QUEUE_FULL:
            limit = the_limit("max_games", self._settings.max_games)
            raise QueueFull(f"Too many games are unfinished; {limit}. Resign some, or let them expire.")
        if outcome is Outcome.TAKEN:
            return self.read(game_id)
        return Seen(game_id, game, now, now + self._settings.game_ttl)

    def change(self, game_id: str, change: Change, growth: int = 0) -> Seen:
        """The room asked for depends on `growth` and not on the change, so a refusal tells nothing."""
        if seen := self._change_from_memory(game_id, change, growth):
            return seen
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            now, stored = self._read(game_id)
            game = unpack_game(stored.record)
            if not _apply(change, game, now, len(stored.record) + growth):
                return Seen(game_id, game, now, stored.expires_at)
            if seen := self._replace(game_id, game, stored, now, growth):
                return seen
        raise Unavailable("Too many requests are changing this game at once. Send them one at a time.")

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
        offer = _offer(game, max(earlier.room, GAME_BYTES + len(earlier.record) + growth))
        if self._store.replace(game_id, offer, earlier) is not Outcome.STORED:
            return None
        stored = StoredGame(offer.record, offer.stamp, offer.room, now + self._settings.game_ttl)
        if game.is_dealt and len(offer.record) <= _LONG_RECORD:
            with self._lock:
                self._latest[game_id] = _Latest(game, stored)
        return Seen(game_id, game, now, stored.expires_at)


def _apply(change: Change, game: HostedGame, now: float, size: int) -> bool:
    return off_loop(change, game, now) if size > _LONG_RECORD else change(game, now)


def _offer(game: HostedGame, room: int) -> Offer:
    return Offer(pack_game(game), secrets.token_hex(4), room, not game.status.ended)
