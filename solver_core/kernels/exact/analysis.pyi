from typing import TypeAlias

from solver_core.board import Position
from solver_core.kernels.budget import Budget

ExportedBox: TypeAlias = tuple[list[int], list[tuple[int, int]]]
"""Its cells, and its leaves as (state, mines)."""

ExportedCircuit: TypeAlias = tuple[list[ExportedBox], list[tuple[int, int, int]], int]
"""The boxes, the joins as (left, right, result), and the number of states. The last state is the root."""

class Analysis:
    """What is known of one position. Each call may raise `InconsistentPosition`, and adds to `verdicts`."""

    def __init__(self, position: Position, trust_flags: bool, budget: Budget) -> None: ...
    @property
    def hidden(self) -> int:
        """The number of hidden cells in the position as it was given."""

    @property
    def flags(self) -> int: ...
    def close(self, rank: int, mines: int = 0) -> None: ...
    def probabilities(self, mines: int = 0, density: float = 0) -> tuple[bytes, float | None]:
        """A double a cell, and the interior's if there is one. A density other than 0 replaces the total."""

    def verdicts(self) -> bytes: ...
    def frontier_totals(self) -> tuple[list[int], int]:
        """The numbers of mines that fit outside the interior, and the interior's size."""

    def circuits(self) -> list[ExportedCircuit]: ...
