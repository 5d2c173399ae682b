"""How each kind of work turns a lease into a chunk, and a stored chunk into lines."""

import json
import logging
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from itertools import islice

import orjson

from noguess.problems import InternalError, problem_document
from noguess.settings import Settings
from solver_core.errors import Cancelled, InvalidRequest, NoguessError, TooHard
from solver_core.generation import generate
from solver_core.kernels.budget import Budget
from solver_core.simulation import SimulationRequest, Tally, play_games
from worker.allowance import Allowance
from worker.documents import board_document
from worker.packed_boards import pack_board, pack_problem, unpack_boards
from worker.plans import (
    REJECTED,
    UNREAD,
    GeneratePlan,
    ItemRequests,
    SimulationPlan,
    SolvePlan,
    problem_line,
    result_line,
)
from worker.reading import read_solve_task
from worker.store import ITEMS_A_PAGE, Chunk, Lease, Queue, Store, StoredChunk, Work
from worker.tasks import TASKS_BY_KIND, GenerateTask, SolveTask, cache_key

log = logging.getLogger(__name__)

_LIMITS = "The service's limits are NOGUESS_JOB_WORK, NOGUESS_JOB_MEMORY and NOGUESS_EXACT_DIGITS."


class _Items(ABC):
    """Collects the results of a lease, one item at a time."""

    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        self.records: list[bytes] = []
        self.failed = 0
        self.counters = {"boards": 0, "deals": 0}

    @abstractmethod
    def run(self, index: int, budget: Budget, settings: Settings) -> bytes:
        """The record of one item."""

    @abstractmethod
    def failure(self, index: int, problem: bytes) -> bytes:
        """The record of an item that failed."""

    def fail(self, index: int, error: Exception) -> None:
        self.failed += 1
        self.records.append(self.failure(index, _problem(error)))

    def run_all(self, allowance: Allowance) -> None:
        """Stops early, keeping what is done, when the allowance is cancelled or overdue."""
        for index in range(self.lease.start, self.lease.stop):
            try:
                self.records.append(self.run(index, allowance.next_budget(), allowance.settings))
            except Cancelled:
                return
            except Exception as error:
                self.fail(index, error)
            if allowance.overdue:
                return

    def data(self) -> bytes:
        return b"".join(self.records)

    def chunk(self) -> Chunk:
        return Chunk(size=len(self.records), data=self.data(), failed=self.failed, counters=self.counters)


class _Job(_Items):
    """Stored as the document, or as the problem object."""

    def __init__(self, lease: Lease, store: Store) -> None:
        super().__init__(lease)
        self.store = store

    def run(self, index: int, budget: Budget, settings: Settings) -> bytes:
        kind, payload = self.lease.work.kind, self.lease.work.payload
        key = cache_key(kind, payload)
        if document := self.store.cached(key):
            return document
        answer = TASKS_BY_KIND[kind].from_payload(payload).run(budget, settings.exact_digits)
        self.store.cache(key, answer.document)
        if answer.deals:
            self.counters = {"boards": 1, "deals": answer.deals}
        return answer.document

    def failure(self, index: int, problem: bytes) -> bytes:
        return problem


class _Boards(_Items):
    """Stored as packed boards."""

    @cached_property
    def requests(self) -> ItemRequests:
        return ItemRequests(GenerateTask.from_payload(self.lease.work.payload).request)

    def run(self, index: int, budget: Budget, settings: Settings) -> bytes:
        board = generate(self.requests[index], budget)
        self.counters["boards"] += 1
        self.counters["deals"] += board.stats.attempts or 0
        return pack_board(board)

    def failure(self, index: int, problem: bytes) -> bytes:
        return pack_problem(problem)


class _Solutions(_Items):
    """Stored as their lines, compressed."""

    @cached_property
    def payloads(self) -> dict[int, bytes]:
        first = self.lease.start - self.lease.start % ITEMS_A_PAGE
        return dict(enumerate(b"\n".join(map(zlib.decompress, self.lease.pages)).split(b"\n"), first))

    def run(self, index: int, budget: Budget, settings: Settings) -> bytes:
        item = self.payloads[index]
        if item.startswith(REJECTED):
            self.failed += 1
            return problem_line(index, item.removeprefix(REJECTED))
        # Unlike boards, solutions have no size that is known when their batch is submitted.
        if self.lease.work.counts.get("stored_bytes", 0) > settings.max_batch_storage:
            raise InvalidRequest(
                "The results so far take all that one batch may store (NOGUESS_MAX_BATCH_STORAGE). "
                "Send the rest as another batch."
            )
        if item.startswith(UNREAD):
            task = read_solve_task(json.loads(item), budget, settings.max_side)
        else:
            task = SolveTask.from_payload(item)
        return result_line(index, task.run(budget, settings.exact_digits).document)

    def failure(self, index: int, problem: bytes) -> bytes:
        return problem_line(index, problem)

    def data(self) -> bytes:
        return zlib.compress(super().data(), level=1)

    def chunk(self) -> Chunk:
        chunk = super().chunk()
        return replace(chunk, counts={"stored_bytes": len(chunk.data)})


class _Games(_Items):
    """Stored as a tally, which the store adds to the work's counts, and the first problem if any."""

    def __init__(self, lease: Lease) -> None:
        super().__init__(lease)
        self.tally = Tally()

    @cached_property
    def request(self) -> SimulationRequest:
        return SimulationPlan.from_payload(self.lease.work.payload).request

    def run_all(self, allowance: Allowance) -> None:
        start, stop = self.lease.start, self.lease.stop
        try:
            self.tally = play_games(self.request, start, stop, allowance.next_budget())
            self.records = [b""] * (stop - start)
        except Exception:
            super().run_all(allowance)  # One game at a time, so that only the game at fault fails.

    def run(self, index: int, budget: Budget, settings: Settings) -> bytes:
        self.tally += play_games(self.request, index, index + 1, budget)
        return b""

    def failure(self, index: int, problem: bytes) -> bytes:
        return problem if self.failed == 1 else b""

    def chunk(self) -> Chunk:
        return replace(super().chunk(), counts=asdict(self.tally))


_BATCHES_BY_KIND: dict[str, Callable[[Lease], _Items]] = {
    GeneratePlan.kind: _Boards,
    SolvePlan.kind: _Solutions,
    SimulationPlan.kind: _Games,
}


def run_lease(lease: Lease, allowance: Allowance, store: Store) -> Chunk:
    items = _items_of(lease, store)
    items.run_all(allowance)
    return items.chunk()


def fail_lease(lease: Lease, error: NoguessError, store: Store) -> Chunk:
    items = _items_of(lease, store)
    for index in range(lease.start, lease.stop):
        items.fail(index, error)
    return items.chunk()


def chunk_lines(work: Work, chunk: StoredChunk, offset: int) -> Iterator[bytes]:
    """The lines of a chunk of boards or solutions, from the item `offset` on."""
    skipped = max(offset - chunk.start, 0)
    if work.kind == SolvePlan.kind:
        yield from zlib.decompress(chunk.data).splitlines(keepends=True)[skipped:]
        return
    request = GenerateTask.from_payload(work.payload).request
    requests = ItemRequests(request)
    for index, item in islice(enumerate(unpack_boards(chunk.data, request), chunk.start), skipped, None):
        if isinstance(item, bytes):
            yield problem_line(index, item)
        else:
            yield result_line(index, board_document(requests[index], item))


def _items_of(lease: Lease, store: Store) -> _Items:
    return _Job(lease, store) if lease.work.queue is Queue.JOBS else _BATCHES_BY_KIND[lease.work.kind](lease)


def _problem(error: Exception) -> bytes:
    if isinstance(error, TooHard):
        return orjson.dumps(problem_document(TooHard(f"{error} {_LIMITS}")))
    if isinstance(error, NoguessError):
        return orjson.dumps(problem_document(error))
    log.error("an item failed unexpectedly", exc_info=error)
    return _problem(InternalError("The worker met a fault in noguess itself; its log has the details."))
