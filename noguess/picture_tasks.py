"""Tasks that keep a picture unread until a worker has it, and then run the usual operation on it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import ClassVar, Self

from noguess.operations.hint import HintTask
from noguess.operations.read import ReadTask
from noguess.operations.solve import SolveTask
from noguess.payloads import encode_payload
from noguess.problems import TooLarge
from noguess.schemas.parameters import Upload, Values
from noguess.schemas.replies import Drawing
from noguess.schemas.topologies import bytes_for_topology, topology_given
from noguess.settings import Settings, the_limit
from noguess.tasks import Answer, Task, bytes_for_grid
from solver_core.board import topology_of
from solver_core.formats.context import Context
from solver_core.formats.other_files import is_picture
from solver_core.kernels.budget import Budget
from solver_core.solving.solution import DEFAULT_EXACT_DIGITS

_USUAL_SIDE = 50
"""The side of the board for which a result's space is reserved. Few pictures show a larger one."""


def has_picture(values: Values) -> bool:
    return isinstance(board := values.get("board"), Upload) and is_picture(board.content)


@dataclass
class PictureTask(Task):
    """The picture is its only entry in `pages`, so a store drops it when the job ends."""

    operation: ClassVar[type[Task]]
    runs_inline = False
    options: Values
    max_side: int
    digest: str
    pages: Sequence[bytes] = ()

    @classmethod
    def read(cls, values: Values, settings: Settings, budget: Budget) -> Self:
        options = dict(values)
        if len(picture := options.pop("board").content) > settings.max_picture:
            raise TooLarge(
                f"The picture has too many bytes; {the_limit('max_picture', settings.max_picture)}."
            )
        Context(topology=topology_given(options)).state("a screenshot")  # So that no job is made in vain.
        return cls(options, settings.max_side, blake2b(picture, digest_size=20).hexdigest(), [picture])

    def compute(self, budget: Budget | None = None, exact_digits: int = DEFAULT_EXACT_DIGITS) -> Answer:
        settings = Settings(data_dir=Path(), max_side=self.max_side)
        task = self.operation.load(self.options | {"board": self.pages[0]}, settings, budget)
        return task.run(budget, exact_digits)

    def answer(self, result: Answer) -> Answer:
        return result

    @classmethod
    def draw(cls, document: bytes, reply_format: str) -> Drawing:
        return cls.operation.draw(document, reply_format)

    def payload(self) -> bytes:
        return encode_payload([dict(sorted(self.options.items())), self.max_side, self.digest])

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        return cls(*json.loads(payload))

    @property
    def result_bytes(self) -> int:
        usual = topology_of(_USUAL_SIDE, _USUAL_SIDE)
        for_geometry = bytes_for_topology(usual, self.options.get("geometry", False))
        return bytes_for_grid(usual.width, usual.height, has_steps=True) + for_geometry


class ReadPictureTask(PictureTask):
    kind, operation = "read_picture", ReadTask


class SolvePictureTask(PictureTask):
    kind, operation = "solve_picture", SolveTask


class HintPictureTask(PictureTask):
    kind, operation = "hint_picture", HintTask
