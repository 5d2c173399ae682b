"""How `auto` picks a method. The rule is part of version 1, so no figure here may ever change.

It picks `uniform` where enough deals qualify: about one in a hundred at the highest density that it allows.
"""

from functools import lru_cache
from math import comb, isqrt

from solver_core.board import MAX_SIDE, SQUARE, Cell, Topology
from solver_core.generation.climbing import must_climb
from solver_core.generation.cut_off import DEALS_IN_TURN, main_part_to_deal, main_part_totals
from solver_core.generation.main_part import MainPart
from solver_core.generation.rating import Difficulty
from solver_core.generation.request import GenerateRequest, Method
from solver_core.solving.logic import Logic

# The presets' width, height and mines, and the 3BV of the middle 98% of their no-guess boards.
USUAL_3BV = {
    (9, 9, 10): (6, 26),
    (16, 16, 40): (40, 93),
    (30, 16, 99): (128, 219),
    (30, 20, 130): (179, 280),
}
SELDOM_EASY = (30, 20, 130)

# Mines per hundred cells, by the most that the longer side may be; less a deduction by the shorter side.
DENSEST = {10: 27, 16: 24, 32: 22, 64: 20, 128: 17, 255: 13}
NARROW_DEDUCTION = {1: 100, 2: 100, 3: 8, 4: 5, 5: 5, 6: 2, 7: 2, 8: 2}
LOGIC_DEDUCTION = 5
SPARSEST_WITH_MIN_LOGIC = 10

DENSEST_ON_OTHER_GRIDS = 25
MOST_MINES_WITHIN_TWO_STEPS = 9
CELLS_ON_TRIAL = 65_536
CELLS_ON_TRIAL_BEFORE_CLIMBING = 262_144  # which costs far more than a repair
SMALL = 10_000_000

_UNIFORM, _REPAIR = Method.UNIFORM, Method.REPAIR  # slow to look up


def choose_method(request: GenerateRequest) -> Method:
    if request.topology is SQUARE and not request.wrap:
        suits = _enough_deals_qualify(request)
    else:
        suits = _other_grid_suits(request)
    return _UNIFORM if suits or is_small(request) else _REPAIR


def trial_deals(request: GenerateRequest) -> int:
    """Off a rectangle, one thin place can spoil nearly every deal, and the request does not show it. So
    `uniform` stands only if one of this many candidates qualifies."""
    if request.board_topology.is_square:
        return DEALS_IN_TURN
    cells = CELLS_ON_TRIAL_BEFORE_CLIMBING if must_climb(request) else CELLS_ON_TRIAL
    return cells // (request.width * request.height)


def _other_grid_suits(request: GenerateRequest) -> bool:
    """Where few clues share cells, as on a random graph, judging one stuck deal can take all the memory."""
    topology, mines = request.board_topology, request.mines
    return (
        100 * mines <= DENSEST_ON_OTHER_GRIDS * topology.cell_count
        and mines * _count_within_two_steps(topology, request.first_click)
        <= MOST_MINES_WITHIN_TWO_STEPS * topology.cell_count
    )


@lru_cache(maxsize=8)  # a batch asks the same for every board
def _count_within_two_steps(topology: Topology, cell: Cell) -> int:
    around, index = topology.adjacency.neighbours_of, topology.index(cell)
    return len({index}.union(around(index), *map(around, around(index))))


def _enough_deals_qualify(request: GenerateRequest) -> bool:
    if request.ratings and not _uniform_finds_rating(request):
        return False
    if request.mask and (main_part := main_part_to_deal(request)):
        return _shape_suits(request, main_part)
    usual_3bv = USUAL_3BV.get((request.width, request.height, request.mines))
    if request.min_3bv is None and request.max_3bv is None:
        return usual_3bv is not None or _rectangle_suits(request)
    return usual_3bv is not None and _allows_3bv(request, *usual_3bv) and _rectangle_suits(request)


def is_small(request: GenerateRequest) -> bool:
    """Are its layouts few enough to try them all?"""
    cells, totals = request.cell_count, [request.mines]
    if main_part := main_part_to_deal(request):
        cells, totals = main_part.cells, main_part_totals(request, main_part)
    room, layouts = cells - request.cells_kept_clear, 0
    for total in totals:
        if 10 < total < room - 10:
            return False  # the count is over the bound anyway, and slow to work out on a huge board
        layouts += comb(room, total)
    return request.width * request.height * layouts <= SMALL


def _uniform_finds_rating(request: GenerateRequest) -> bool:
    """True for a difficulty or a pattern on a preset, unless it is `easy` on evil."""
    size = request.width, request.height, request.mines
    steered = request.min_rating, request.max_rating, request.min_stalls, request.max_stalls, request.hardest
    if size not in USUAL_3BV or request.mask or steered != (None,) * 5:
        return False
    return request.difficulty is not Difficulty.EASY or size != SELDOM_EASY


def _allows_3bv(request: GenerateRequest, low: int, high: int) -> bool:
    return (request.min_3bv or 0) <= high and (request.max_3bv is None or request.max_3bv >= low)


def _rectangle_suits(request: GenerateRequest) -> bool:
    shorter, longer = sorted((request.width, request.height))
    return _density_suits(request, shorter, longer, shorter * longer, request.mines)


def _shape_suits(request: GenerateRequest, main_part: MainPart) -> bool:
    """A shape is judged as the rectangle with the same area and outline: a ragged one as long and narrow."""
    if request.min_3bv is not None or request.max_3bv is not None:
        return False
    both_sides = main_part.outline // 2
    shorter = max((both_sides - isqrt(both_sides**2 - 4 * main_part.cells)) // 2, 1)
    mines = main_part_totals(request, main_part)[0]
    return _density_suits(request, shorter, min(both_sides - shorter, MAX_SIDE), main_part.cells, mines)


def _density_suits(request: GenerateRequest, shorter: int, longer: int, cells: int, mines: int) -> bool:
    densest = next(percent for side, percent in DENSEST.items() if longer <= side)
    densest -= NARROW_DEDUCTION.get(shorter, 0)
    if request.max_logic is Logic.SINGLE or request.min_logic in (Logic.ENUMERATION, Logic.MINE_COUNT):
        densest -= LOGIC_DEDUCTION
    sparsest = 0 if request.min_logic in (None, Logic.SINGLE) else SPARSEST_WITH_MIN_LOGIC
    return sparsest * cells <= 100 * mines <= densest * cells
