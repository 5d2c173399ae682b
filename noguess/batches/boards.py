"""The plan of a batch of generated boards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

from noguess.batches.allowance import Allowance, Failed
from noguess.batches.packed_boards import pack_board, pack_problem, packed_size, unpack_boards
from noguess.batches.plan import Chunk, Share, problem_line, result_line
from noguess.batches.seeded_plan import SeededPlan
from noguess.operations.generate import (
    BoardReply,
    ExplainedBoardParameters,
    GenerateTask,
    board_document,
    board_request_in,
    deal_board,
    stored_board_request,
)
from noguess.schemas.deals import batch_seed
from noguess.schemas.parameters import Values
from noguess.settings import Settings
from noguess.tasks import bytes_for_grid
from solver_core.generation import Board, GenerateRequest
from solver_core.generation.lessons import find_lesson
from solver_core.kernels.budget import Budget


class BatchBoardParameters(ExplainedBoardParameters):
    seed = batch_seed()


@dataclass
class GeneratePlan(SeededPlan[GenerateRequest]):
    """A chunk is stored as packed boards."""

    kind, item_name = "generate", "board"
    parameters = BatchBoardParameters()
    line_schema = BoardReply
    explain: bool = False

    @classmethod
    def request_in(cls, values: Values, settings: Settings) -> GenerateRequest:
        return board_request_in(values, settings, "max_batch_seed_length")

    @classmethod
    def from_payload(cls, payload: bytes, count: int) -> Self:
        task = GenerateTask.from_payload(payload)
        return cls(task.request, count, geometry=task.geometry, explain=task.explain)

    def stored(self) -> Values:
        return stored_board_request(self.request, self.explain)

    def item_bytes(self) -> int:
        for_steps = bytes_for_grid(self.request.width, self.request.height, has_steps=True)
        return packed_size(self.request) + self.explain * for_steps

    def run(self, share: Share, allowance: Allowance) -> Chunk:
        records, failed, deals = [], 0, 0
        for board in allowance.each(share.items, self._deal):
            if isinstance(board, Failed):
                records.append(pack_problem(board.problem))
                failed += 1
            else:
                records.append(pack_board(board, self.request))
                deals += board.stats.attempts or 0
        counters = Counter(boards=len(records) - failed, deals=deals)
        return Chunk(size=len(records), data=b"".join(records), failed=failed, counters=counters)

    def lines(self, data: bytes, start: int, first_wanted: int) -> Iterator[bytes]:
        boards = enumerate(unpack_boards(data, self.request, self.explain), start)
        for index, board in islice(boards, first_wanted - start, None):
            if isinstance(board, bytes):
                yield problem_line(index, board)
            else:
                seed, board = f"{self.seed}/{index}", self._with_lesson(board)
                yield result_line(index, board_document(self.request, seed, board, self.geometry))

    def _with_lesson(self, board: Board) -> Board:
        """A lesson is many times the size of its packed board and quick to find, so it is not stored."""
        if self.request.pattern is None:
            return board
        return replace(
            board, lesson=find_lesson(board.layout, board.first_click, self.request.pattern, Budget())
        )

    def _deal(self, index: int, budget: Budget) -> Board:
        # dataclasses.replace would add a tenth to the time of an expert board.
        return deal_board(GenerateRequest(**self._values, seed=f"{self.seed}/{index}"), self.explain, budget)

    @cached_property
    def _values(self) -> Values:
        return {name: value for name, value in stored_board_request(self.request).items() if name != "seed"}
