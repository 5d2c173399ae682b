from solver_core.board import Topology
from solver_core.kernels.budget import Budget

class PositionRater:
    def __init__(self, topology: Topology, budget: Budget) -> None: ...
    def rank(self, position: bytes, numbers: bytes) -> int | None:
        """That of the position's difficulty, or None if no cell can be proved safe.

        `position` is a `Position.cells`, and `numbers` the `Layout.numbers` of any layout that fits it.
        """
