"""Games on Redis. scripts/shared/games.lua has their form."""

from collections.abc import Callable
from typing import Any

from noguess.settings import Settings
from worker.stores import room
from worker.stores.games import Offer, Outcome, StoredGame
from worker.stores.ledger import Ledger


class RedisGames:
    def __init__(
        self,
        settings: Settings,
        ledger: Ledger,
        rules: Callable[[], dict[str, Any]],
        sweep: Callable[[], None],
    ) -> None:
        """`rules` gives those of `room`, which takes a call to Redis."""
        self._settings, self._ledger, self._rules, self._sweep = settings, ledger, rules, sweep

    def read(self, game_id: str) -> tuple[float, StoredGame | None]:
        now, *found = self._ledger.run_in_company("read_game", id=game_id)
        if not found:
            return now / 1000, None
        record, stamp, held, expires_at = found
        return now / 1000, StoredGame(record, stamp.decode(), held, expires_at / 1000)

    def add(self, game_id: str, offer: Offer, caller: str) -> Outcome:
        self._sweep()
        rules = self._rules()
        terms = {"caller": caller, "limit": self._settings.max_games, "room": rules}
        if (outcome := self._write("add_game", game_id, offer, terms)) is None:
            raise room.refusal(offer.room, rules["size"])
        return outcome

    def replace(self, game_id: str, offer: Offer, earlier: StoredGame) -> Outcome:
        terms = {"earlier_stamp": earlier.stamp, "room": offer.room > earlier.room and self._rules()}
        if (outcome := self._write("replace_game", game_id, offer, terms)) is None:
            raise room.too_full()
        return outcome

    def _write(self, script: str, game_id: str, offer: Offer, terms: dict[str, Any]) -> Outcome | None:
        """Gives None if there is no room."""
        reply = self._ledger.run_in_company(
            script,
            offer.record,
            id=game_id,
            stamp=offer.stamp,
            room_needed=offer.room,
            is_unfinished=int(offer.is_unfinished),
            keep_seconds=self._settings.game_ttl,
            **terms,
        )
        return None if reply == b"no room" else Outcome(reply.decode())
