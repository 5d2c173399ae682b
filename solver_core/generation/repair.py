"""The `repair` method: layouts for the requests that dealing afresh would never meet. See docs/repair.md."""

from collections.abc import Iterator

from solver_core.board import Layout
from solver_core.generation.request import RNG_INDEX, GenerateRequest, seed_key
from solver_core.kernels.budget import Budget
from solver_core.kernels.repair.repair import repair_deal
from solver_core.logic import Logic

# Part of version 1: this many deals plant exactly `min_logic`, before harder steps get their turn.
DEALS_AT_MIN_LOGIC = 4

# When to give up. Raising these turns errors into boards, and changes no board.
MOST_DEALS = 2000
PATIENCE = 1_000_000_000
PATIENCE_PER_CELL = 60_000


def repair_candidates(request: GenerateRequest, budget: Budget) -> Iterator[Layout | None]:
    """A layout for each deal, or None where a deal came to nothing, until more deals look hopeless.

    Each has the right number of mines, a clear 3x3 and the wanted 3BV. The caller must check its logic.
    """
    cells = request.width * request.height
    key = seed_key(request.seed)
    range_3bv = _range_3bv(request)
    last_work = budget.spent + PATIENCE + PATIENCE_PER_CELL * cells
    for deal in range(MOST_DEALS):
        repaired = repair_deal(
            request.width,
            request.height,
            request.mines,
            request.first_click,
            (RNG_INDEX[request.rng], key, deal),
            request.max_logic != Logic.SINGLE,
            _planted_logic(request, deal),
            range_3bv,
            budget,
        )
        yield None if repaired is None else Layout(request.width, request.height, repaired)
        if budget.spent > last_work:
            return


def _range_3bv(request: GenerateRequest) -> tuple[int, int]:
    safe_cells = request.width * request.height - request.mines
    highest = safe_cells if request.max_3bv is None else min(request.max_3bv, safe_cells)
    return max(request.min_3bv or 1, 1), highest


def _planted_logic(request: GenerateRequest, deal: int) -> int:
    """The rank of the step that this deal plants."""
    lowest = (request.min_logic or Logic.SINGLE).rank
    highest = (request.max_logic or Logic.MINE_COUNT).rank
    if deal == 0 and request.min_logic == Logic.PAIR:
        return Logic.SINGLE.rank  # most boards need a pair anyway
    if deal < DEALS_AT_MIN_LOGIC:
        return lowest
    return highest - (deal - DEALS_AT_MIN_LOGIC) % (highest - lowest + 1)
