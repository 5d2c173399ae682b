"""`Plan`, which each kind of batch implements so that it can be split among processes, stored and read."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import ClassVar, NamedTuple, Self

import orjson

from noguess.batches.allowance import Allowance, LocalAllowance
from noguess.payloads import encode_payload
from noguess.problems import Document, problem_document
from noguess.schemas.replies import Reply
from noguess.settings import Settings
from solver_core.errors import NoguessError

ITEMS_A_PAGE = 64
"""Part of the stored format."""

ID_IN_LINE = rb'"id":(?:-?\d+|"(?:[^"\\]|\\.)*"),'
_ERROR_LINE = re.compile(rb'\{"index":\d+,(?:%b)?"error":' % ID_IN_LINE)


class Share(NamedTuple):
    """The items of a batch that one process runs at a time."""

    items: range
    pages: Sequence[bytes] = ()
    """The plan's pages that hold these items."""
    counts: Mapping[str, int] = {}
    """The sum of the counts of the batch's chunks so far."""


@dataclass(slots=True, kw_only=True)
class Chunk:
    """The results of the first `size` items of a share. The rest go back to the queue."""

    size: int = 0
    data: bytes = b""
    failed: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)
    """Added to the batch's counts."""
    counters: Counter[str] = field(default_factory=Counter)
    """Added to the counters behind the metrics."""


class Plan(ABC):
    """A batch of `count` items. An item's result must depend on the plan and on its index alone."""

    kind: ClassVar[str]
    item_name: ClassVar[str]
    has_lines: ClassVar[bool] = True
    """A plan without lines has a `summary`, and a chunk's data is then its first problem, if any."""
    line_schema: ClassVar[type[Reply]]
    """The result on each line, if it has lines."""

    count: int
    seed: str | None = None
    pages: Sequence[bytes] = ()
    """For items that differ by more than their index: their own payloads, `ITEMS_A_PAGE` to a page."""
    result_bytes: int = 0
    """What the data of all its chunks will take, or a generous estimate. A store reserves it."""
    geometry: bool = False
    """Whether its lines, or its summary, get `neighbours` and `outlines` as they are read."""

    @abstractmethod
    def payload(self) -> bytes:
        """What the items have in common, as it is stored. The rules of `Task.payload` hold."""

    @classmethod
    @abstractmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        """Reads the payload of this or any earlier release. The pages come with each `Share`."""

    @abstractmethod
    def fingerprint(self) -> str:
        """Tells a request that is sent again with its `Idempotency-Key` from a different one."""

    @abstractmethod
    def run(self, share: Share, allowance: Allowance) -> Chunk: ...

    def lines(self, data: bytes, start: int, first_wanted: int) -> Iterator[bytes]:
        """The NDJSON lines of a stored chunk that begins at the item `start`."""
        return iter(())

    def make_lines(self, share: Share, settings: Settings) -> list[bytes]:
        """Runs a whole share in this process, with no store, and gives its lines."""
        start = share.items.start
        return list(self.lines(self.run(share, LocalAllowance(settings)).data, start, start))

    def summary(self, counts: Mapping[str, int]) -> Document | None:
        """The result so far, from the sum of the chunks' counts."""
        return None


def fingerprint_of(*parts: object) -> str:
    return blake2b(encode_payload(parts), digest_size=20).hexdigest()


def line_start(index: int) -> bytes:
    return b'{"index":%d,' % index


def is_error(line: bytes) -> bool:
    return _ERROR_LINE.match(line) is not None


def result_line(index: int, document: bytes, item_id: bytes = b"") -> bytes:
    """`item_id` is the JSON of the `id` that the item carries, if it has one."""
    if item_id:
        return b'{"index":%d,"id":%b,%b\n' % (index, item_id, document[1:])
    return b'{"index":%d,%b\n' % (index, document[1:])


def problem_line(index: int, problem: bytes, item_id: bytes = b"") -> bytes:
    return result_line(index, b'{"error":%b}' % problem, item_id)


def error_line(index: int, error: NoguessError) -> bytes:
    return problem_line(index, orjson.dumps(problem_document(error)))
