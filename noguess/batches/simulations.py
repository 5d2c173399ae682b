"""A simulation as a batch: whole games, or games played on from a position."""

import json
from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from noguess.batches.allowance import Allowance, Failed
from noguess.batches.plan import Chunk, Plan, Share, fingerprint_of
from noguess.operations.simulate import SimulationParameters, read_play_outs, read_whole_games
from noguess.payloads import encode_payload, restored_request, stored_request, with_geometry
from noguess.problems import Document, warning_documents
from noguess.schemas.inputs import warnings_of
from noguess.schemas.parameters import Values
from noguess.schemas.topologies import topology_fields
from noguess.settings import Settings
from solver_core.board import InputWarning, Topology
from solver_core.kernels.budget import Budget
from solver_core.play.play_outs import PlayOutRequest, PlayOutResult, play_out, summarise_play_outs
from solver_core.play.simulation import SimulationRequest, SimulationResult, Tally, play_games, summarise


class GamesPlan(Plan):
    """An item is a game, and all that a chunk keeps of its games is counts that add up."""

    kind, item_name = "simulation", "game"
    has_lines = False
    request: SimulationRequest | PlayOutRequest
    seed_drawn: bool

    def __post_init__(self) -> None:
        self.count, self.seed = self.request.games, self.request.seed

    @abstractmethod
    def stored(self) -> Values: ...

    @property
    @abstractmethod
    def topology(self) -> Topology: ...

    def payload(self) -> bytes:
        return encode_payload(self.stored())

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> "GamesPlan":
        stored = json.loads(payload)
        geometry = stored.pop("geometry", False)
        if "position" not in stored:
            return SimulationPlan(restored_request(SimulationRequest, stored), geometry=geometry)
        warnings = warnings_of(stored.pop("warnings"))
        return PlayOutPlan(restored_request(PlayOutRequest, stored), warnings=warnings, geometry=geometry)

    def fingerprint(self) -> str:
        stored = self.stored() | ({"seed": "drawn"} if self.seed_drawn else {})
        return fingerprint_of(self.kind, stored, self.seed_drawn)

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
        if not counts.get("games"):
            return None
        return {**asdict(self.result(counts)), **topology_fields(self.topology, self.geometry)}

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


@dataclass
class SimulationPlan(GamesPlan):
    """Each game is played on a board of its own."""

    parameters = SimulationParameters()
    request: SimulationRequest
    seed_drawn: bool = False
    geometry: bool = False

    def stored(self) -> Values:
        return with_geometry(stored_request(self.request, always="strategy policy games"), self.geometry)

    @property
    def topology(self) -> Topology:
        return self.request.board_topology

    def counts_of(self, games: range, budget: Budget | None) -> Mapping[str, int]:
        return asdict(play_games(self.request, games.start, games.stop, budget))

    def result(self, counts: Mapping[str, int]) -> SimulationResult:
        return summarise(Tally(**counts))


@dataclass
class PlayOutPlan(GamesPlan):
    """An item is one layout, on which every candidate is played."""

    request: PlayOutRequest
    seed_drawn: bool = False
    warnings: tuple[InputWarning, ...] = ()
    geometry: bool = False

    def stored(self) -> Values:
        return with_geometry(stored_request(self.request, always="policy effort"), self.geometry)

    @property
    def topology(self) -> Topology:
        return self.request.position.topology

    def payload(self) -> bytes:
        return encode_payload(self.stored() | {"warnings": warning_documents(self.warnings)})

    def counts_of(self, games: range, budget: Budget | None) -> Mapping[str, int]:
        return play_out(self.request, games, budget)

    def result(self, counts: Mapping[str, int]) -> PlayOutResult:
        return replace(summarise_play_outs(self.request, counts), warnings=self.warnings)

    def summary(self, counts: Mapping[str, int]) -> Document | None:
        summary = super().summary(counts)
        return summary and summary | {"warnings": warning_documents(self.warnings)}


def read_simulation(
    values: Values, settings: Settings, budget: Budget | None = None
) -> SimulationPlan | PlayOutPlan:
    """Makes the plan from what `SimulationParameters` loaded. A position is read within `budget`."""
    geometry = values.get("geometry", False)
    if "board" not in values:
        return SimulationPlan(read_whole_games(values, settings), "seed" not in values, geometry)
    request, warnings = read_play_outs(values, settings, budget or settings.job_budget())
    return PlayOutPlan(request, "seed" not in values, warnings, geometry)
