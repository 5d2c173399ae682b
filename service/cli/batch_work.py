"""The two kinds of batch. Each can make any of its lines here, or say what to ask of a service."""

from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any, ClassVar

import orjson

from noguess.settings import Settings
from service.cli.options import Values, budget_of, given
from service.cli.solve_items import item_of, task_of
from solver_core.errors import NoguessError
from solver_core.generation import GenerateRequest
from worker.plans import ItemRequests, error_line, result_line
from worker.tasks import GenerateTask


@dataclass(frozen=True)
class Boards:
    unit: ClassVar[str] = "board"
    request: GenerateRequest
    count: int

    @property
    def seed(self) -> str:
        return self.request.seed

    @cached_property
    def _requests(self) -> ItemRequests:
        return ItemRequests(self.request)

    def document(self, index: int, settings: Settings) -> bytes:
        return GenerateTask(self._requests[index]).run(budget_of(settings)).document

    def body(self) -> dict[str, Any]:
        return {"generate": given(asdict(self.request)), "count": self.count}

    def fingerprint(self) -> str:
        """A longer batch of the same boards begins with the same lines, so the count is left out."""
        return blake2b(orjson.dumps(self.request)).hexdigest()


@dataclass(frozen=True)
class Positions:
    unit: ClassVar[str] = "position"
    seed: ClassVar[None] = None
    texts: list[str]
    options: Values

    @property
    def count(self) -> int:
        return len(self.texts)

    def document(self, index: int, settings: Settings) -> bytes:
        task = task_of(self.texts[index], self.options, budget_of(settings))
        return task.run(budget_of(settings), settings.exact_digits).document

    def body(self) -> dict[str, Any]:
        return {"solve": [item_of(text, self.options) for text in self.texts]}

    def fingerprint(self) -> str:
        digest = blake2b(repr(sorted(self.options.items())).encode())
        for text in self.texts:
            digest.update(orjson.dumps(text))
        return digest.hexdigest()


Work = Boards | Positions


def make_lines(work: Work, settings: Settings, items: range) -> list[bytes]:
    """One bad item fails alone."""
    lines = []
    for index in items:
        try:
            lines.append(result_line(index, work.document(index, settings)))
        except NoguessError as error:
            lines.append(error_line(index, error))
    return lines
