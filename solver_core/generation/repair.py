"""The `repair` method: layouts for the requests that dealing afresh would almost never meet.

docs/specification.md has the rule, and kernels/repair does the work of each deal.
"""

from operator import or_

from solver_core.board import Topology
from solver_core.generation.cut_off import REPAIRS_IN_TURN, main_part_to_deal, main_part_totals
from solver_core.generation.lessons import Pattern
from solver_core.generation.rating import Difficulty
from solver_core.generation.rating_limits import USUAL_LOGIC, difficulties_within
from solver_core.generation.request import RNG_INDEX, GenerateRequest
from solver_core.kernels.budget import Budget
from solver_core.kernels.deal.dealer import Dealer
from solver_core.kernels.repair.repair import repair_deal
from solver_core.seeds import seed_key
from solver_core.solving.logic import Logic

# Part of version 1: this many deals plant exactly `min_logic`, before harder steps get their turn.
DEALS_AT_MIN_LOGIC = 4

# When to give up. Raising these turns errors into boards, and changes no board.
MOST_DEALS = 2000
ALLOWANCE = 1_000_000_000
ALLOWANCE_PER_CELL = 60_000


def repair_until_accepted(request: GenerateRequest, dealer: Dealer, budget: Budget) -> int | None:
    """Returns the deals made, with the board in the dealer; or None once the allowance runs out."""
    last_work = budget.spent + ALLOWANCE + ALLOWANCE_PER_CELL * request.cell_count
    for deal in range(MOST_DEALS):
        # Checked again from the first click, so that a fault in the repair cannot serve a wrong board.
        if (cells := repair_one(request, deal, budget)) and dealer.accepts(cells):
            return deal + 1
        if budget.spent > last_work:
            break
    return None


def repair_one(request: GenerateRequest, deal: int, budget: Budget) -> bytes | None:
    """The cells of one deal's layout, or None if it came to nothing.

    It has its mines, a zero at the first click and the wanted 3BV. The caller must check its logic.
    """
    main_part = main_part_to_deal(request)
    if not (main_part and main_part.cut_off_cells):
        return _repair(
            request, request.board_topology, request.mines, _planted_logic(request, deal), deal, budget
        )
    totals = main_part_totals(request, main_part)
    mines = totals[deal // REPAIRS_IN_TURN % len(totals)]
    if mines == request.mines:
        # Opening the empty parts takes the total, which is the hardest rule set, and a click for each.
        planted = (
            _planted_for_rating(request, ratings, deal, Logic.SINGLE) if (ratings := request.ratings) else 0
        )
        return _repair(request, main_part.topology, mines, planted, deal, budget, main_part.cut_off_parts)
    cells = _repair(request, main_part.topology, mines, _planted_logic(request, deal), deal, budget)
    return None if cells is None else bytes(map(or_, cells, main_part.cut_off))


def _repair(
    request: GenerateRequest,
    topology: Topology,
    mines: int,
    planted_logic: int,
    deal: int,
    budget: Budget,
    clicks_cut_off: int = 0,
) -> bytes | None:
    safe_cells = topology.cell_count - mines
    highest = safe_cells if request.max_3bv is None else min(request.max_3bv - clicks_cut_off, safe_cells)
    lowest = max((request.min_3bv or 0) - clicks_cut_off, 1)
    if lowest > highest:
        return None
    return repair_deal(
        topology.adjacency,
        mines,
        request.first_click,
        (RNG_INDEX[request.rng], seed_key(request.seed), deal),
        _may_need_pairs(request),
        planted_logic,
        (lowest, highest),
        budget,
    )


def _may_need_pairs(request: GenerateRequest) -> bool:
    if ratings := request.ratings:
        if request.max_stalls is not None and ratings[0] >= Difficulty.HARD.ratings[0]:
            return False  # beside a hard step, a climb adds stalls far more easily than it removes them
        return ratings[-1] not in Difficulty.EASY.ratings
    return request.max_logic != Logic.SINGLE


def _planted_for_rating(request: GenerateRequest, ratings: range, deal: int, min_logic: Logic) -> int:
    """The rank of the step that gives the easiest of the difficulties allowed."""
    levels = difficulties_within(ratings)
    rank = max(min_logic.rank, USUAL_LOGIC[levels[0]].rank)
    if request.pattern is Pattern.COUNT or rank > USUAL_LOGIC[levels[-1]].rank:
        return Logic.MINE_COUNT.rank
    if request.hardest:
        return Logic.SINGLE.rank  # stirring finds the step
    if deal % 2 and levels[0] is Difficulty.FIENDISH and request.max_logic in (None, Logic.MINE_COUNT):
        return Logic.MINE_COUNT.rank  # few planted chains are long
    if deal % 2 == 0 and rank == Logic.PAIR.rank:
        return Logic.SINGLE.rank  # most boards need a pair anyway
    return rank


def _planted_logic(request: GenerateRequest, deal: int) -> int:
    """The rank of the step that this deal plants."""
    if ratings := request.ratings:
        return _planted_for_rating(request, ratings, deal, request.min_logic or Logic.SINGLE)
    if request.min_logic is None and deal < DEALS_AT_MIN_LOGIC:
        return 0  # the usual case, and a rank is slow to look up
    lowest = (request.min_logic or Logic.SINGLE).rank
    highest = (request.max_logic or Logic.MINE_COUNT).rank
    if deal == 0 and request.min_logic == Logic.PAIR:
        return Logic.SINGLE.rank  # most boards need a pair anyway
    if deal < DEALS_AT_MIN_LOGIC:
        return lowest
    return highest - (deal - DEALS_AT_MIN_LOGIC) % (highest - lowest + 1)
