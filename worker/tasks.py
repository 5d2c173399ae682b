"""The three kinds of task. Each turns a request of the core into a JSON document, wherever it is run."""

import json
from dataclasses import dataclass, field
from hashlib import blake2b
from importlib.metadata import version
from typing import Any, ClassVar, Self

import orjson

from noguess.problems import InconsistentRequest
from solver_core.board import Layout, Position
from solver_core.errors import InconsistentPosition
from solver_core.generation import GenerateRequest, generate
from solver_core.kernels.budget import Budget
from solver_core.solution import DEFAULT_EXACT_DIGITS, SOLVER_VERSION, Flags, SolveRequest
from solver_core.solving import solve
from solver_core.verification import VerifyRequest, verify
from worker.documents import board_document, solution_document, verification_document
from worker.status import Answer

# During an upgrade two releases share one cache, and their documents may differ.
_KEY_PREFIX = f"{version('noguess')}:{SOLVER_VERSION}"

_TO_LETTERS = bytes.maketrans(bytes(range(11)), b"0123456789a")
_FROM_LETTERS = bytes.maketrans(b"0123456789a", bytes(range(11)))


@dataclass(frozen=True, slots=True)
class GenerateTask:
    kind: ClassVar[str] = "generate"
    request: GenerateRequest

    def run(self, budget: Budget | None = None, exact_digits: int = DEFAULT_EXACT_DIGITS) -> Answer:
        board = generate(self.request, budget)
        return Answer(board_document(self.request, board), False, board.stats.attempts or 0)

    def payload(self) -> bytes:
        return encode_payload(self.request)

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        return cls(GenerateRequest(**json.loads(payload)))


@dataclass(frozen=True, slots=True)
class SolveTask:
    kind: ClassVar[str] = "solve"
    request: SolveRequest
    legend: dict[str, str] = field(default_factory=dict)
    """How the position's symbols were read, which the document echoes."""

    def run(self, budget: Budget | None = None, exact_digits: int = DEFAULT_EXACT_DIGITS) -> Answer:
        try:
            solution = solve(self.request, budget, exact_digits=exact_digits)
        except InconsistentPosition as error:
            raise InconsistentRequest(error, self.request) from None
        return Answer(solution_document(solution, self.legend))

    def payload(self) -> bytes:
        return encode_payload([self.request, sorted(self.legend.items())])

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        fields, legend = json.loads(payload)
        fields["position"] = Position(*_decode_grid(fields["position"]))
        fields["flags"] = Flags(fields["flags"])
        return cls(SolveRequest(**fields), dict(legend))


@dataclass(frozen=True, slots=True)
class VerifyTask:
    kind: ClassVar[str] = "verify"
    request: VerifyRequest

    def run(self, budget: Budget | None = None, exact_digits: int = DEFAULT_EXACT_DIGITS) -> Answer:
        return Answer(verification_document(self.request, verify(self.request, budget)))

    def payload(self) -> bytes:
        return encode_payload(self.request)

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        fields = json.loads(payload)
        fields["layout"] = Layout(*_decode_grid(fields["layout"]))
        fields["first_click"] = fields["first_click"] and tuple(fields["first_click"])
        return cls(VerifyRequest(**fields))


Task = GenerateTask | SolveTask | VerifyTask

TASKS_BY_KIND: dict[str, type[Task]] = {
    GenerateTask.kind: GenerateTask,
    SolveTask.kind: SolveTask,
    VerifyTask.kind: VerifyTask,
}


def cache_key(kind: str, payload: bytes) -> str:
    """The payload holds every field of the request, the generator's version among them."""
    return f"{_KEY_PREFIX}:{kind}:{blake2b(payload, digest_size=20).hexdigest()}"


def encode_payload(value: object) -> bytes:
    """JSON in which a request is an object of its fields. A field added to one later needs a default."""
    try:
        return orjson.dumps(value, default=_plain)
    except orjson.JSONEncodeError:  # An integer past 64 bits, or half a surrogate pair.
        return json.dumps(value, default=_plain).encode()


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return value.translate(_TO_LETTERS).decode()
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _decode_grid(fields: dict[str, Any]) -> tuple[int, int, bytes]:
    return fields["width"], fields["height"], fields["cells"].encode().translate(_FROM_LETTERS)
