"""The two kinds of batch. Each can make any of its lines here, or say what to ask of a service.

A fingerprint is kept in the note beside an unfinished file, so it must stay the same in every release.
"""

import json
from dataclasses import dataclass
from hashlib import blake2b
from typing import ClassVar

from noguess.operations.generate import GeneratePlan, GenerateTask
from noguess.operations.inputs import with_request_unpacked
from noguess.operations.plan import error_line, result_line
from noguess.operations.solve import SolveTask
from noguess.operations.task import Task, encode_payload
from noguess.parameters import Values, without_nulls
from noguess.settings import Settings
from solver_core.errors import InvalidRequest, NoguessError


class Boards(GeneratePlan):
    unit: ClassVar[str] = "board"

    def task(self, index: int, settings: Settings) -> Task:
        return GenerateTask(self.request_of(index))

    def body(self) -> Values:
        return {"generate": without_nulls(json.loads(self.payload())), "count": self.count}

    def note_fingerprint(self) -> str:
        """A longer batch of the same boards begins with the same lines, so the count is left out."""
        return blake2b(self.payload()).hexdigest()


@dataclass(frozen=True)
class Positions:
    unit: ClassVar[str] = "position"
    seed: ClassVar[None] = None
    texts: list[str]
    options: Values

    @property
    def count(self) -> int:
        return len(self.texts)

    def task(self, index: int, settings: Settings) -> Task:
        return SolveTask.load({"board": self.texts[index], **self.options}, settings)

    def body(self) -> Values:
        return {"solve": [self._item(text) for text in self.texts]}

    def note_fingerprint(self) -> str:
        digest = blake2b(repr(sorted(self.options.items())).encode())
        for text in self.texts:
            digest.update(encode_payload(text))
        return digest.hexdigest()

    def _item(self, text: str) -> Values:
        try:
            return with_request_unpacked({"board": text, **self.options}, SolveTask.parameters)
        except InvalidRequest:
            return {"board": text}  # The service refuses it alone, and in the same words.


Items = Boards | Positions


def make_lines(items: Items, settings: Settings, indexes: range) -> list[bytes]:
    """One bad item fails alone."""
    lines = []
    for index in indexes:
        try:
            answer = items.task(index, settings).run(settings.job_budget(), settings.exact_digits)
            lines.append(result_line(index, answer.document))
        except NoguessError as error:
            lines.append(error_line(index, error))
    return lines
