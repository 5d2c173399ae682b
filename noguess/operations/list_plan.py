"""A batch that is a list of requests, all for one kind of task."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, islice
from typing import Any, ClassVar, Self

import orjson

from noguess.operations.allowance import Allowance, Failed
from noguess.operations.inputs import holds_board
from noguess.operations.plan import ITEMS_A_PAGE, Chunk, Plan, Share, problem_line, result_line
from noguess.operations.task import Task
from noguess.problems import problem_document
from noguess.settings import Settings
from solver_core.errors import InvalidRequest, NoguessError
from solver_core.kernels.budget import Budget

_BLOCK_BYTES = 2**16
_REJECTED = b"!"
"""Starts a stored item that holds a problem object."""
_UNREAD = b"{"
"""Starts a stored item that holds its parameters. Any other is the payload of a task."""

# Not orjson, which writes an infinite number as null: in a matrix, that is an empty cell.
_ITEM_ENCODER = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


@dataclass
class ListPlan(Plan):
    """Pages and chunks are both stored as compressed lines."""

    task: ClassVar[type[Task]]
    count: int
    pages: Sequence[bytes] = ()
    digest: str = ""
    result_bytes: int = 0

    @classmethod
    def read(cls, items: Iterable[Any], settings: Settings) -> Self:
        """An item is a request or a bare position. One that is refused, or is an error, fails alone.

        Only the parameters are checked here. The workers read the positions, which can take far longer.
        """
        pages, count, result_bytes, digest = [], 0, 0, blake2b(digest_size=20)
        stored = (_stored_item(item, cls.task) for item in items)
        # Compressed as they come: a million of them then reach Redis in one short command.
        for first in stored:
            page, pieces = zlib.compressobj(level=1), []
            for line in chain([first], (b"\n" + line for line in islice(stored, ITEMS_A_PAGE - 1))):
                digest.update(line)
                pieces.append(page.compress(line))
                count += 1
                result_bytes += _bytes_for_result(line)
            cls.check_count(count, settings)
            pages.append(b"".join([*pieces, page.flush()]))
        if not count:
            raise InvalidRequest("solve is empty; a batch needs at least one item.")
        return cls(count, pages, digest.hexdigest(), min(result_bytes, settings.max_batch_storage))

    @staticmethod
    def check_count(count: int, settings: Settings) -> None:
        settings.check_limit("max_batch_items", count, "The batch has too many items")

    def payload(self) -> bytes:
        return b"{}"

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        return cls(count)

    def fingerprint(self) -> str:
        return self.digest

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        settings, start = allowance.settings, share.items.start
        stored = b"\n".join(map(zlib.decompress, share.pages)).split(b"\n")[start % ITEMS_A_PAGE :]

        def solve_item(index: int, budget: Budget) -> bytes | Failed:
            item = stored[index - start]
            if item.startswith(_REJECTED):
                return Failed(item.removeprefix(_REJECTED))
            # Unlike boards, solutions have no size that is known when their batch is submitted.
            if share.counts.get("stored_bytes", 0) > settings.max_batch_storage:
                raise InvalidRequest(
                    "The results so far take all that one batch may store (NOGUESS_MAX_BATCH_STORAGE). "
                    "Send the rest as another batch."
                )
            if item.startswith(_UNREAD):
                task = self.task.read(json.loads(item), settings, budget)
            else:
                task = self.task.from_payload(item)
            return task.run(budget, settings.exact_digits).document

        lines, failed = [], 0
        for index, result in enumerate(allowance.each(share.items, solve_item), start):
            if isinstance(result, Failed):
                lines.append(problem_line(index, result.problem))
                failed += 1
            else:
                lines.append(result_line(index, result))
        data = zlib.compress(b"".join(lines), level=1)
        return Chunk(size=len(lines), data=data, failed=failed, counts={"stored_bytes": len(data)})

    def lines(self, data: bytes, start: int, first_wanted: int) -> Iterator[bytes]:
        return islice(_decompressed_lines(data), first_wanted - start, None)


def _bytes_for_result(item: bytes) -> int:
    """Measured, a compressed solution takes twice the text of its position, or five times with steps."""
    return len(item) * (6 if b'"explain":true' in item or b'"exact":true' in item else 3)


def _decompressed_lines(data: bytes) -> Iterator[bytes]:
    """A little at a time, because a slow reader holds whatever has been decompressed for it."""
    decompressor, rest = zlib.decompressobj(), b""
    while block := decompressor.decompress(data, max(_BLOCK_BYTES, len(rest))):
        data = decompressor.unconsumed_tail
        *lines, rest = (rest + block).split(b"\n")
        yield from (line + b"\n" for line in lines)


def _stored_item(item: Any, task: type[Task]) -> bytes:
    if isinstance(item, NoguessError):
        return _REJECTED + orjson.dumps(problem_document(item))
    try:
        if isinstance(item, dict) and holds_board(item, task.parameters.fields):
            item = _ITEM_ENCODER.encode(item)
        values = task.parameters.load(item if isinstance(item, dict) else {"board": item})
        return _ITEM_ENCODER.encode(values).encode()
    except NoguessError as error:
        return _stored_item(error, task)
    except RecursionError:
        return _stored_item(InvalidRequest("The item is nested too deeply."), task)
