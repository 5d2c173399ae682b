from collections.abc import Iterable

from solver_core.board import Cell, Layout, Position
from solver_core.kernels.budget import Budget
from solver_core.kernels.explain.clue import Clue

class Reasoner:
    """What a line of reasoning has established, and quick questions about what may come next.

    Clues are named by their cells. Verdicts map a cell to True for a mine. With a layout, safe cells open.
    """

    def __init__(
        self, position: Position, trust_flags: bool, budget: Budget, layout: Layout | None = None
    ) -> None: ...
    @property
    def budget(self) -> Budget: ...
    @property
    def is_square(self) -> bool: ...
    @property
    def undecided_cells(self) -> int: ...
    @property
    def known_mines(self) -> int: ...
    @property
    def cleared(self) -> bool:
        """Whether there is a layout, and all its safe cells are open."""

    def is_undecided(self, cell: Cell) -> bool: ...
    def read(self, clue: Cell) -> Clue: ...
    def decide(self, safe_cells: Iterable[Cell], mine_cells: Iterable[Cell]) -> None: ...
    def find_easiest(self) -> list[Clue]:
        """One clue that decides a cell; else a 1-2-1 or a 1-2-2-1; else two, richer first; else none."""

    def live_clues(self) -> list[Cell]:
        """Those with an undecided neighbour, in reading order."""

    def nearest(self, cell: Cell, limit: int) -> list[Cell]:
        """The clues that shared cells join to a clue or an undecided cell, nearest first."""

    def fits(self, clues: Iterable[Cell], cell: Cell | None = None, is_mine: bool = False) -> bool:
        """Whether some layout fits these live clues, supposing that `cell` is a mine or is safe."""

    def totals(self, clues: Iterable[Cell], cell: Cell, is_mine: bool) -> tuple[list[int], int]:
        """The totals that the clues' cells can hold, and how many cells those are, less the supposed one."""

    def deduce_in_changed_component(self) -> dict[Cell, bool]:
        """What `enumeration` proves in some component, once `pair` is stuck. Empty if in none."""

    def deduce_from_total(self, clues: Iterable[Cell], mines_left: int) -> dict[Cell, bool]:
        """What these clues and the total prove. Cells that touch none of them come first."""

    def find_plain_conflict(self) -> list[Cell]:
        """One clue that cannot be met, or else two, or else none."""

    def find_suspect(self) -> Cell | None:
        """A clue near a conflict, if the position has one."""
