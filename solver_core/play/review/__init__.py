"""A played game, graded move by move. docs/games.md is the guide, and reviewing.py is the place to start.

The time grows about as the board does, because what is proved is kept from move to move, and each mistake is
explained from the clues near it. The exception is a game that is played all over a large board at once: the
exact chance of each guess depends on every unsettled clue.
"""

from solver_core.play.review.results import (
    MOST_MOVES,
    BetterMove,
    ClickCounts,
    Grade,
    Review,
    ReviewedMove,
    ReviewRequest,
)
from solver_core.play.review.reviewing import review

__all__ = [
    "MOST_MOVES",
    "BetterMove",
    "ClickCounts",
    "Grade",
    "Review",
    "ReviewRequest",
    "ReviewedMove",
    "review",
]
