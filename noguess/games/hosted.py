"""What a hosted game adds to the rules: a deal at the first click, a clock, hints, and safe retries.

Nothing here may refuse a request because of what its moves uncovered. A refusal is not stored, so it would
let a player try a cell for free.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from noguess.games.move_log import log_after, pack_move, unpack_moves
from noguess.problems import Conflict, NoHintsLeft
from solver_core.board import FLAG, Cell, Layout, Position
from solver_core.board.game import Action, Game, GameMove
from solver_core.errors import GameOver, InvalidRequest, OffBoard
from solver_core.play.review import MOST_MOVES

KEYLESS = "@"
"""Begins the name of a creator that had no API key."""
_MOST_RESERVED = 1024


class GameStatus(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"

    @property
    def ended(self) -> bool:
        return self not in (GameStatus.READY, GameStatus.PLAYING)


class StillDealing(Conflict):
    def __init__(self) -> None:
        super().__init__("The board is still being dealt for an earlier move. Wait for that first.")


class Waiting(NamedTuple):
    """Moves that will be made once a worker has dealt the board."""

    job_id: str
    log: bytes


@dataclass(kw_only=True)
class HostedGame:
    layout: Layout
    """Until the deal, it has the board's shape and no mines."""
    packed_topology: bytes
    """As records.py stores it. It is kept so that a move need not write a graph again."""
    position: Position
    mines: int
    origin: bytes
    """Until the deal, the task that makes it; afterwards, the board's document. See deals.py."""
    status: GameStatus = GameStatus.READY
    is_dealt: bool = False
    waiting: Waiting | None = None
    log: bytes = b""
    move_count: int = 0
    hit_mines: Sequence[Cell] = ()
    started_at: float | None = None
    hundredths: int = 0
    """The clock at the last move, or at the end."""
    hints: int | None = None
    hints_used: int = 0
    last_hint: str = ""
    reveal: bool = True
    creator: str = ""
    """The name of the caller that created it."""
    fingerprint: str = ""
    """Of the request that made it, if that had an idempotency key."""

    @property
    def moves(self) -> list[GameMove]:
        return list(unpack_moves(self.log, self.layout))

    @property
    def mines_left(self) -> int:
        return self.mines - self.position.cells.count(FLAG)

    @property
    def bytes_to_reserve(self) -> int:
        """For the deal and the moves of an ordinary game. A larger one is charged as it grows."""
        return min(2 * len(self.layout.cells), _MOST_RESERVED)

    def seconds(self, now: float) -> float:
        return (self.hundredths if self.status.ended else self._clock(now)) / 100

    def has_made(self, moves: Sequence[GameMove], after: int | None) -> bool:
        """Whether these moves repeat an earlier request. If not, it raises unless they can be made now."""
        if after is not None and after != self.move_count:
            count, made = self.move_count - after, unpack_moves(log_after(self.log, after), self.layout)
            # A request's moves stop at the one that ends the game.
            is_whole = count >= len(moves) or (count > 0 and self.status in (GameStatus.WON, GameStatus.LOST))
            if is_whole and all(one[:2] == other[:2] for one, other in zip(moves, made, strict=False)):
                return True
        self._check_is_current(after)
        self._check_moves(moves)
        if self.waiting and self.waiting.log != self.log_of(moves):
            raise StillDealing
        return False

    def first_click_in(self, moves: Sequence[GameMove]) -> Cell | None:
        """The cell around which the board must be dealt, if these moves open the first one."""
        if not self.is_dealt:
            blank = Game(self.layout, self.position)
            for move in moves:
                if move.action == Action.OPEN and blank.cells_clicked(move):
                    return move.cell
                blank.play(move)
        return None

    def play(self, moves: Sequence[GameMove], now: float) -> None:
        """Stops at a move that ends the game."""
        game, entries = Game(self.layout, self.position), []
        for move in moves:
            if game.over:
                break
            if game.play(move) and move.action == Action.OPEN and self.started_at is None:
                self.status, self.started_at = GameStatus.PLAYING, now
            clock = self._clock(now)
            entries.append(pack_move(move, clock - self.hundredths, self.layout))
            self.hundredths = clock
        self.log += b"".join(entries)
        self.move_count += len(entries)
        self.position, self.hit_mines, self.waiting = game.position, game.hit_mines, None
        if game.over:
            self.status = GameStatus.WON if game.won else GameStatus.LOST

    def resign(self, now: float) -> bool:
        """Says whether that changed anything."""
        if self.status.ended:
            return False
        self.status, self.hundredths, self.waiting = GameStatus.RESIGNED, self._clock(now), None
        return True

    def use_hint(self, name: str, after: int | None) -> bool:
        """`name` tells one kind of hint from another. Gives False for a repeat, which is not counted."""
        self._check_is_current(after)
        if self.status is GameStatus.READY:
            raise Conflict("Nothing is open yet, so there is nothing to hint at. Open any cell.")
        this_hint = f"{self.move_count} {name}"
        if after is not None and this_hint == self.last_hint:
            return False
        if self.hints is not None and self.hints_used >= self.hints:
            raise NoHintsLeft(f"This game allows {self.hints} hint{'s' * (self.hints != 1)}.")
        self.hints_used, self.last_hint = self.hints_used + 1, this_hint
        return True

    def log_of(self, moves: Sequence[GameMove]) -> bytes:
        return b"".join(pack_move(move, 0, self.layout) for move in moves)

    def _clock(self, now: float) -> int:
        """It never runs backwards, even if the store's does."""
        return 0 if self.started_at is None else max(self.hundredths, round(100 * (now - self.started_at)))

    def _check_is_current(self, after: int | None) -> None:
        if self.status.ended:
            raise GameOver(f"The game is over: it was {self.status}.")
        if after not in (None, self.move_count):
            raise Conflict(f"after is {after}, but move_count is {self.move_count}. Get the game again.")

    def _check_moves(self, moves: Sequence[GameMove]) -> None:
        # Each move rewrites the log, so that is kept in proportion to the board.
        most = min(1000 + 4 * len(self.layout.cells), MOST_MOVES)
        if self.move_count + len(moves) > most:
            raise InvalidRequest(f"A game of this size can have at most {most} moves.")
        for index, move in enumerate(moves):
            try:
                self.layout.index(move.cell)
            except OffBoard as error:
                raise InvalidRequest(f"moves[{index}]: {error}") from None
