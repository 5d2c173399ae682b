"""The three kinds of batch, as they are submitted, and the lines of their results."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from hashlib import blake2b
from itertools import islice
from typing import Any, ClassVar, Self

import orjson

from noguess.problems import problem_document
from solver_core.errors import InvalidRequest, NoguessError
from solver_core.generation import GenerateRequest, Strategy
from solver_core.simulation import Policy, SimulationRequest
from worker.store import ITEMS_A_PAGE
from worker.tasks import encode_payload

REJECTED = b"!"
"""Starts an item that holds a problem object."""
UNREAD = b"{"
"""Starts an item that holds parameters as they were sent. Any other is the payload of a `SolveTask`."""

# Not orjson, which writes an infinite number as null: in a matrix, that is an empty cell.
_ITEM_ENCODER = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


@dataclass(frozen=True, slots=True)
class GeneratePlan:
    kind: ClassVar[str] = "generate"
    pages: ClassVar[Sequence[bytes]] = ()
    request: GenerateRequest
    count: int
    seed_drawn: bool = False
    """The caller gave no seed, so a resubmission is the same request though its seed differs."""

    def __post_init__(self) -> None:
        if self.count < 1:
            raise InvalidRequest(f"count is {self.count}; a batch needs at least one item.")

    def payload(self) -> bytes:
        return encode_payload(self.request)

    def fingerprint(self) -> str:
        request = replace(self.request, seed="drawn") if self.seed_drawn else self.request
        return _fingerprint(self.kind, request, self.count, self.seed_drawn)


@dataclass(frozen=True, slots=True)
class SimulationPlan:
    kind: ClassVar[str] = "simulation"
    pages: ClassVar[Sequence[bytes]] = ()
    request: SimulationRequest
    seed_drawn: bool = False

    @property
    def count(self) -> int:
        return self.request.games

    def payload(self) -> bytes:
        return encode_payload(self.request)

    def fingerprint(self) -> str:
        request = replace(self.request, seed="drawn") if self.seed_drawn else self.request
        return _fingerprint(self.kind, request, self.seed_drawn)

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        values = json.loads(payload)
        values["first_click"] = tuple(values["first_click"])
        values["strategy"] = Strategy(values["strategy"])
        values["policy"] = Policy(values["policy"])
        return cls(SimulationRequest(**values))


class SolvePlan:
    """An item is the values for `read_solve_task`. One that was refused is its error, and fails alone."""

    kind: ClassVar[str] = "solve"

    def __init__(self, positions: Iterable[Mapping[str, Any] | NoguessError]) -> None:
        # Compressed as they come: a million of them then reach Redis in one short command.
        self.pages: list[bytes] = []
        self.count = 0
        self._digest = blake2b(digest_size=20)
        payloads = map(_item_payload, positions)
        while items := list(islice(payloads, ITEMS_A_PAGE)):
            self.count += len(items)
            self._digest.update(page := b"\n".join(items))
            self.pages.append(zlib.compress(page, level=1))
        if not self.count:
            raise InvalidRequest("solve is empty; a batch needs at least one item.")

    def payload(self) -> bytes:
        return b"{}"

    def fingerprint(self) -> str:
        return self._digest.hexdigest()


Plan = GeneratePlan | SolvePlan | SimulationPlan


class ItemRequests:
    """Item `i` of a batch of boards is its request with the seed `<seed>/<i>`."""

    def __init__(self, request: GenerateRequest) -> None:
        # Passed by position: dataclasses.replace would take several times as long.
        self._values = [getattr(request, field.name) for field in fields(request)]
        self._seed_place = [field.name for field in fields(request)].index("seed")

    def __getitem__(self, index: int) -> GenerateRequest:
        values = self._values.copy()
        values[self._seed_place] += f"/{index}"
        return GenerateRequest(*values)


def result_line(index: int, document: bytes) -> bytes:
    return b'{"index":%d,%b\n' % (index, document[1:])


def error_line(index: int, error: NoguessError) -> bytes:
    return problem_line(index, orjson.dumps(problem_document(error)))


def problem_line(index: int, problem: bytes) -> bytes:
    return b'{"index":%d,"error":%b}\n' % (index, problem)


def _item_payload(item: Mapping[str, Any] | NoguessError) -> bytes:
    if isinstance(item, NoguessError):
        return REJECTED + orjson.dumps(problem_document(item))
    try:
        return _ITEM_ENCODER.encode(item).encode()
    except RecursionError:
        return _item_payload(InvalidRequest("The item is nested too deeply."))


def _fingerprint(*parts: object) -> str:
    return blake2b(encode_payload(parts), digest_size=20).hexdigest()
