"""What the two kinds of simulation share: whole games, and games played on from a position."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict

from noguess.batches.allowance import Allowance, Failed
from noguess.batches.plan import Chunk, Plan, Share
from noguess.problems import Document
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from solver_core.kernels.budget import Budget
from solver_core.play.simulation import SimulationResult

DEFAULT_GAMES = 1000


class GamesPlan(Plan):
    """An item is a game, and all that a chunk keeps of its games is counts that add up."""

    kind = "simulation"
    has_lines = False
    seed_drawn: bool

    @abstractmethod
    def counts_of(self, games: range, budget: Budget | None) -> Mapping[str, int]:
        """Plays the games. With no budget, each of them may use a default one."""

    @abstractmethod
    def result(self, counts: Mapping[str, int]) -> SimulationResult:
        """The counts must have at least one game."""

    def compute(self, budget: Budget | None = None) -> SimulationResult:
        """Plays all the games, here and now."""
        return self.result(self.counts_of(range(self.count), budget))

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        try:
            counts = self.counts_of(share.items, allowance.next_budget())
        except Exception:
            return self._run_singly(share.items, allowance)
        return Chunk(size=len(share.items), counts=counts)

    def summary(self, counts: Mapping[str, int]) -> Document | None:
        return asdict(self.result(counts)) if counts.get("games") else None

    def _run_singly(self, games: range, allowance: Allowance) -> Chunk:
        """Slower, but only the game at fault fails."""
        chunk, counts = Chunk(), Counter[str]()
        for result in allowance.each(
            games, lambda game, budget: self.counts_of(range(game, game + 1), budget)
        ):
            chunk.size += 1
            if isinstance(result, Failed):
                chunk.failed += 1
                chunk.data = chunk.data or result.problem
            else:
                counts.update(result)
        chunk.counts = counts
        return chunk


def games_in(values: Values, settings: Settings) -> int:
    games: int = values.get("games", min(DEFAULT_GAMES, settings.max_batch_items))
    settings.check_limit("max_batch_items", games, "games is too large")
    return games
