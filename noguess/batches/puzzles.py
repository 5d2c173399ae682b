"""The plan of a batch of clue puzzles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Self

from noguess.batches.allowance import Allowance, Failed
from noguess.batches.packed_boards import pack_problem, pack_puzzle, packed_puzzle_size, unpack_puzzles
from noguess.batches.plan import Chunk, Share, problem_line, result_line
from noguess.batches.seeded_plan import SeededPlan
from noguess.operations.puzzle import (
    PuzzleParameters,
    PuzzleReply,
    PuzzleTask,
    puzzle_document,
    puzzle_request,
)
from noguess.payloads import stored_request
from noguess.schemas.deals import batch_seed
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from solver_core.generation.puzzles import Puzzle, PuzzleRequest, puzzle
from solver_core.kernels.budget import Budget


class BatchPuzzleParameters(PuzzleParameters):
    seed = batch_seed()


class PuzzlesPlan(SeededPlan[PuzzleRequest]):
    """A chunk is stored as packed puzzles."""

    kind, item_name = "puzzles", "puzzle"
    parameters = BatchPuzzleParameters()
    line_schema = PuzzleReply

    @classmethod
    def request_in(cls, values: Values, settings: Settings) -> PuzzleRequest:
        return puzzle_request(values, settings, "max_batch_seed_length")

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        task = PuzzleTask.from_payload(payload)
        return cls(task.request, count, geometry=task.geometry)

    def stored(self) -> Values:
        return stored_request(self.request)

    def item_bytes(self) -> int:
        return packed_puzzle_size(self.request)

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        records, failed = [], 0
        for made in allowance.each(share.items, self._make):
            if isinstance(made, Failed):
                records.append(pack_problem(made.problem))
                failed += 1
            else:
                records.append(pack_puzzle(made))
        return Chunk(size=len(records), data=b"".join(records), failed=failed)

    def lines(self, data: bytes, start: int, first_wanted: int) -> Iterator[bytes]:
        puzzles = enumerate(unpack_puzzles(data, self.request), start)
        for index, made in islice(puzzles, first_wanted - start, None):
            if isinstance(made, bytes):
                yield problem_line(index, made)
            else:
                seeded = replace(made, seed=f"{self.seed}/{index}")
                yield result_line(index, puzzle_document(self.request, seeded, self.geometry))

    def _make(self, index: int, budget: Budget) -> Puzzle:
        return puzzle(replace(self.request, seed=f"{self.seed}/{index}"), budget)
