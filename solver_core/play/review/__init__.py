"""A played game, graded move by move. docs/review.md defines every verdict and figure."""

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
