"""Which layout each method serves, as docs/specification.md has it. Both give the attempts and the layout."""

from functools import partial
from itertools import count
from math import comb

from tests.reference.closures import LOGICS
from tests.reference.grid import SQUARE
from tests.reference.plain_climb import PlainClimb, overlap
from tests.reference.plain_repair import PlainRepair
from tests.reference.rounds import RATINGS
from tests.solver_core.generation import plain_dealer
from tests.solver_core.generation.plain_dealer import board_of, cut_off_ways, parts_of


def qualifies(request, layout, tiling=SQUARE):
    limits = PlainClimb(board_of(request, tiling), request)
    if request.ratings:
        judged = limits.judge(frozenset(layout))
        return judged is not None and judged[1] == 0
    may_guess = not plain_dealer.must_be_fair(request)
    return limits.has_wanted_3bv(layout) and (may_guess or limits.has_wanted_logic(layout))


def uniform(request, tiling=SQUARE, most_attempts=None):
    for number in count() if most_attempts is None else range(most_attempts):
        if qualifies(request, layout := plain_dealer.candidate(request, number, tiling), tiling):
            return number + 1, layout
    return None


def repair(request, tiling=SQUARE):
    """On the square grid it knows what to plant only for a range of ratings."""
    climb = PlainClimb(board_of(request, tiling), request)
    for deal in range(2000):
        layout, below = _repaired(request, deal, tiling), _stream(request, 2**32 + deal)
        if layout is not None and (request.hardest or not tiling.is_square):
            layout = climb.stir(layout, below)
        if layout is not None and request.ratings:
            layout = climb.climb(layout, below, from_any_difficulty=deal % 32 == 31)
        if layout is not None:
            return deal + 1, layout
    return None


def auto_off_the_square_grid(request, tiling):
    """The method, and then what it serves."""
    board, (cut_off, ways) = board_of(request, tiling), cut_off_ways(request, tiling)
    area, cells = request.width * request.height, len(board.cells)
    clear = {request.first_click, *board.around(request.first_click)}
    layouts = sum(comb(cells - len(cut_off) - len(clear), request.mines - len(way)) for way in ways)
    if area * layouts <= 10_000_000:
        return "uniform", *uniform(request, tiling)
    within_two_steps = clear.union(*map(board.around, clear))
    if 4 * request.mines <= cells and request.mines * len(within_two_steps) <= 9 * cells:
        must_climb = request.ratings or request.min_logic not in (None, "single")
        if found := uniform(request, tiling, (262_144 if must_climb else 65_536) // area):
            return "uniform", *found
    return "repair", *repair(request, tiling)


def _stream(request, candidate):
    return partial(plain_dealer.below, plain_dealer.open_stream(request.rng, request.seed, candidate))


def _repaired(request, deal, tiling):
    board, (cut_off, ways) = board_of(request, tiling), cut_off_ways(request, tiling)
    filled = ways[deal // 8 % len(ways)]
    mines, range_3bv = request.mines - len(filled), None
    if request.min_3bv is not None or request.max_3bv is not None:
        safe, empty_parts = len(board.cells) - len(cut_off) - mines, 0 if filled else len(parts_of(board)) - 1
        highest = safe if request.max_3bv is None else min(request.max_3bv - empty_parts, safe)
        range_3bv = max((request.min_3bv or 0) - empty_parts, 1), highest
        if range_3bv[0] > highest:
            return None
    is_single = request.ratings[-1] < 100 if request.ratings else request.max_logic == "single"
    is_single = is_single or (request.max_stalls is not None and request.ratings[0] >= 500)
    layout = PlainRepair(
        *(request.width, request.height, mines, request.first_click, _stream(request, deal)),
        *("single" if is_single else "pair", range_3bv, board.voids | cut_off, tiling),
    ).deal(_planted_logic(request, deal, bool(cut_off and not filled)) if tiling.is_square else None)
    return None if layout is None else filled | layout


def _planted_logic(request, deal, has_empty_parts):
    usual = {"easy": 0, "medium": 1, "hard": 2, "fiendish": 2}
    levels = [level for level, ratings in RATINGS.items() if overlap(ratings, request.ratings)]
    rank = max(usual[levels[0]], 0 if has_empty_parts else LOGICS.index(request.min_logic or "single"))
    if request.pattern == "count" or rank > usual[levels[-1]]:
        return "mine_count"
    if request.hardest:
        return None
    if deal % 2 and levels == ["fiendish"] and request.max_logic in (None, "mine_count"):
        return "mine_count"
    return None if rank == 0 or (rank == 1 and deal % 2 == 0) else LOGICS[rank]
