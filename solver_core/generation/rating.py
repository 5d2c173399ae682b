"""How hard a board is to reason through. docs/specification.md defines every figure here."""

from dataclasses import dataclass
from enum import StrEnum

from solver_core.board import Cell, Layout
from solver_core.kernels.budget import Budget
from solver_core.kernels.rate.rater import TOP_RATINGS, Rater


class Difficulty(StrEnum):
    """The hardest reasoning that a board needs. Compare by `rank`, because `<` compares the names.

    Attributes:
        EASY: One clue at a time is enough, with perhaps "no mine is left" at the end. Rated up to 99.
        MEDIUM: Some step needs two clues together. Rated from 100 to 499.
        HARD: Some step needs three or four clues together. Rated from 500 to 999.
        FIENDISH: Some step needs five or more clues, or clues with the number of mines left. Rated from 1000.
    """

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    FIENDISH = "fiendish"

    @property
    def rank(self) -> int:
        """The place of the difficulty, from 0 for `EASY` to 3 for `FIENDISH`."""
        return DIFFICULTY_BY_RANK.index(self)

    @property
    def ratings(self) -> range:
        """The ratings that boards of this difficulty can have. No two difficulties share one."""
        rank = self.rank
        return range(TOP_RATINGS[rank - 1] + 1 if rank else 0, TOP_RATINGS[rank] + 1)


DIFFICULTY_BY_RANK = tuple(Difficulty)


class HardestStall(StrEnum):
    """A kind of stall that a board needs. It then needs no longer chain, and no `count` stall.

    Attributes:
        PAIR: Two clues together, so the board is `medium`.
        SHORT_CHAIN: Three or four clues together, so it is `hard`.
        LONG_CHAIN: Five or more clues together, so it is `fiendish`.
    """

    PAIR = "pair"
    SHORT_CHAIN = "short_chain"
    LONG_CHAIN = "long_chain"

    @property
    def difficulty(self) -> Difficulty:
        """The difficulty of every board whose hardest stall this is."""
        return DIFFICULTY_BY_RANK[1 + list(HardestStall).index(self)]


@dataclass(frozen=True, slots=True)
class Stalls:
    """How often one clue at a time is not enough, by the easiest reasoning that then goes on.

    Attributes:
        simple_count: No mine is left, so every other cell is safe.
        pair: Two clues together prove a cell.
        short_chain: Three or four clues together prove a cell.
        long_chain: It takes five or more clues.
        count: It takes the clues together with the number of mines left.
    """

    simple_count: int
    pair: int
    short_chain: int
    long_chain: int
    count: int


@dataclass(frozen=True, slots=True)
class Rating:
    """How hard a layout is from one first click. It is a model, and is not calibrated on players.

    Attributes:
        difficulty: The hardest reasoning that the board needs.
        rating: A whole number within `difficulty.ratings`. It grows with the number of stalls, with their
            kinds, and with how hard the way on is to find.
        stalls: The number of stalls of each kind.
    """

    difficulty: Difficulty
    rating: int
    stalls: Stalls


def rate(layout: Layout, first_click: Cell, budget: Budget | None = None) -> Rating | None:
    """Measures how hard a layout is to clear by logic.

    Args:
        layout: Where the mines are.
        first_click: The `(x, y)` that is opened first.
        budget: Limits on work and memory, and a way to cancel. The default is `Budget()`.

    Returns:
        The `Rating`, which is the same in every release. It is None if the board needs a guess, or if the
            first click is on a mine.

    Raises:
        InvalidRequest: The first click is off the board or on a void.
        TooHard: The budget ran out.
        Cancelled: The budget was cancelled.
    """
    layout.topology.check_first_click(first_click)
    if layout[first_click]:
        return None
    tally = Rater(layout, first_click, budget or Budget()).tally()
    if tally is None:
        return None
    rank, rating, stalls = tally
    return Rating(DIFFICULTY_BY_RANK[rank], rating, Stalls(*stalls))
