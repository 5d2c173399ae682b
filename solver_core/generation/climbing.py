"""The `repair` method for a request that limits the rating or the stalls, or names a pattern.

Each repaired layout *climbs*: mines move until both are in range. docs/specification.md has the rule.
"""

from enum import IntEnum

from solver_core.generation.repair import repair_one
from solver_core.generation.request import GenerateRequest
from solver_core.kernels.budget import Budget
from solver_core.kernels.deal.dealer import Dealer
from solver_core.solving.logic import Logic

# Part of version 1.
FIRST_CLIMBING_STREAM = 2**32
DEALS_PER_FREE_CLIMB = 32
"""One deal in so many climbs even from the wrong difficulty. Mostly it is quicker to deal again."""

DEAL_WORK = 30_000  # what Python spends


class Climb(IntEnum):  # as in kernels/deal/climbing.pxd
    ARRIVED = 0
    DROPPED = 1
    GAVE_UP = 2


def must_climb(request: GenerateRequest) -> bool:
    """Off the square grid nothing is planted, so `min_logic` is met by moving mines too."""
    needs_logic = request.min_logic not in (None, Logic.SINGLE)
    return bool(request.ratings) or (needs_logic and not request.board_topology.is_square)


def repair_and_climb(request: GenerateRequest, dealer: Dealer, budget: Budget, allowance: int) -> int | None:
    """Returns the deals made, with the board in the dealer; or None after that much work."""
    deal, last_work = 0, budget.spent + allowance
    while budget.spent < last_work:
        budget.spend(DEAL_WORK)
        if cells := repair_one(request, deal, budget):
            from_any_difficulty = (deal + 1) % DEALS_PER_FREE_CLIMB == 0
            result = dealer.climb(
                cells, FIRST_CLIMBING_STREAM + deal, from_any_difficulty, last_work - budget.spent
            )
            if result == Climb.GAVE_UP:
                break
            # Checked again from the first click, so that a fault in the climb cannot serve a wrong board.
            if result == Climb.ARRIVED and dealer.accepts(dealer.checker.cells()):
                return deal + 1
        deal += 1
    return None
