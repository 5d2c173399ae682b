"""A batch that is one request and a count: item `i` is that request with the seed `<seed>/<i>`."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

from noguess.batches.plan import Plan, fingerprint_of
from noguess.payloads import encode_payload, with_geometry
from noguess.schemas.parameters import Parameters, Values
from noguess.settings import Settings
from solver_core.errors import InvalidRequest
from solver_core.generation.puzzles import PuzzleRequest
from solver_core.generation.request import DealRequest

Request = TypeVar("Request", bound=DealRequest | PuzzleRequest)


@dataclass
class SeededPlan(Plan, Generic[Request]):
    parameters: ClassVar[Parameters]
    request: Request
    count: int
    seed_drawn: bool = False
    """The caller gave no seed, so a resubmission is the same request though its seed differs."""
    geometry: bool = False

    def __post_init__(self) -> None:
        self.seed, self.result_bytes = self.request.seed, self.count * self.item_bytes()

    @classmethod
    def read(cls, values: Values, count: int, settings: Settings) -> Self:
        """Makes the plan from what `parameters` loaded."""
        settings.check_limit("max_batch_items", count, "count is too large")
        for_lines = {name: values[name] for name in ("geometry", "explain") if name in values}
        plan = cls(cls.request_in(values, settings), count, "seed" not in values, **for_lines)
        if count > (most := settings.max_batch_storage // plan.item_bytes()):
            raise InvalidRequest(
                f"count is {count}; a batch can store at most {most} {cls.item_name}s of this size "
                "(NOGUESS_MAX_BATCH_STORAGE)."
            )
        return plan

    @classmethod
    @abstractmethod
    def request_in(cls, values: Values, settings: Settings) -> Request: ...

    @abstractmethod
    def item_bytes(self) -> int:
        """What one result takes in a store."""

    @abstractmethod
    def stored(self) -> Values:
        """The request, as its payload has it."""

    def payload(self) -> bytes:
        return encode_payload(with_geometry(self.stored(), self.geometry))

    def fingerprint(self) -> str:
        return fingerprint_of(self.kind, self.chosen(), self.count, self.seed_drawn)

    def chosen(self) -> Values:
        """What the caller chose: `stored`, without the values that were drawn or filled in."""
        return with_geometry(self.stored(), self.geometry) | ({"seed": "drawn"} if self.seed_drawn else {})
