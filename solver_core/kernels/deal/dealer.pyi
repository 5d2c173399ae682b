from solver_core.board import Cell
from solver_core.kernels.deal.checker import Checker

class Dealer:
    """Lays layouts in its checker. Strategies, generators and rule sets are given by their enums' order."""

    def __init__(
        self, checker: Checker, mines: int, first_click: Cell, strategy: int, generator: int, key: int
    ) -> None: ...
    @property
    def checker(self) -> Checker: ...
    @property
    def attempts(self) -> int: ...
    def limit_logic(self, low: int, high: int) -> None: ...
    def limit_3bv(self, low: int, high: int) -> None: ...
    def limit_rating(self, low: int, high: int, pattern: int) -> None:
        """With this limit a layout must need no guess. The pattern is -1 for none."""

    def limit_stalls(self, low: int, high: int, on_hardest: bool) -> None:
        """It goes with `limit_rating`, whose range gives the kind of `hardest`."""

    def keep_to_main_part(self, cut_off: bytes, totals: list[int], turn: int) -> None:
        """Deals no cell that is marked as cut off, and deals each of one or two totals for `turn` candidates.

        A total is the board's own, or else what is left when every cut-off cell is a mine.
        """

    def search(self, work: int, most_attempts: int = ...) -> bool:
        """Deals the next candidates until one qualifies. Pauses after about this much work, or this many."""

    def accepts(self, cells: bytes) -> bool:
        """Takes this layout, and says whether it qualifies."""

    def climb(self, cells: bytes, candidate: int, from_any_difficulty: bool, allowance: int) -> int:
        """Takes this layout, and moves mines by that candidate's stream. Returns a `climbing.Climb`."""

    def any_layout_qualifies(self) -> bool:
        """Tries every layout that the strategy can deal."""

    def describe(self) -> tuple[int, int, int, int]:
        """3BV, openings, islands and logic (-1 for a guess) of the layout held, which has qualified."""
