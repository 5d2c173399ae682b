import hashlib
import threading
import time
from functools import partial
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver_core.board import Layout, Topology
from solver_core.errors import Cancelled, ImpossibleBoard, TooHard
from solver_core.generation import GenerateRequest, Method, Rng, generate
from solver_core.generation.repair import repair_one
from solver_core.kernels.budget import Budget
from solver_core.solving.logic import Logic
from tests.reference.plain_repair import PlainRepair
from tests.reference.player import play
from tests.solver_core.generation import plain_dealer
from tests.solver_core.generation.plain_checks import plain_stats
from tests.solver_core.generation.quality import buried_share, clumping


def request_for(width, height, mines, seed=0, first_click=None, **options):
    first_click = first_click or Topology(width, height).default_first_click
    return GenerateRequest(width, height, mines, str(seed), first_click, method=Method.REPAIR, **options)


def repaired(*size, **options):
    return generate(request_for(*size, **options))


def played_logic(board):
    """The weakest rule set with which a player who cannot see the mines clears the board."""
    layout = board.layout
    return play(layout.width, layout.height, set(layout.mine_cells), board.first_click).logic


def check_board(board, mines):
    layout = board.layout
    assert layout.mines == mines
    assert not any(layout[cell] for cell in [board.first_click, *layout.neighbours(board.first_click)])
    assert board.no_guess
    assert board.method is Method.REPAIR


# Version 1 is frozen: a failure here means that a released seed now gives another board.
GOLDEN = [
    ((30, 16, 170), {"rng": Rng.PCG}, "3258b747eebaf2dc", 1),
    ((30, 16, 170), {"rng": Rng.MT19937}, "f7af8ea759f0ca6e", 1),
    ((30, 16, 170), {"rng": Rng.XORSHIFT128PLUS}, "169ed07dac3e5b74", 1),
    ((30, 16, 170), {"rng": Rng.LCG}, "375b505689b61469", 1),
    ((30, 16, 240), {}, "503da420c8a4d2e1", 1),
    ((30, 16, 275), {}, "3c8b3a7cd9393f8b", 1),
    ((30, 16, 400), {}, "f615d4def331c13b", 1),
    ((255, 255, 13000), {"first_click": (0, 0)}, "46eaf2f582e50709", 1),
    ((255, 2, 100), {}, "ba0424536a271b2f", 1),
    ((30, 16, 170), {"max_logic": Logic.SINGLE}, "5f09e236569d384d", 1),
    ((30, 16, 8), {"min_logic": Logic.PAIR}, "ebf80338b9f8bbf8", 2),
    ((30, 16, 170), {"min_logic": Logic.ENUMERATION}, "1925f43b0d84f1a3", 4),
    ((30, 16, 170), {"min_logic": Logic.MINE_COUNT}, "f0c53be761a838be", 1),
    ((30, 16, 2), {"min_logic": Logic.ENUMERATION}, "a67c3f2e2627cb2f", 5),
    ((6, 6, 8), {"min_logic": Logic.ENUMERATION}, "e97547d217824326", 1),
    ((30, 16, 99), {"max_3bv": 60}, "d04a5f8eb4ac1a2d", 1),
    ((50, 50, 750), {"min_3bv": 1650}, "2b0e31e5399b7ba4", 1),
]


@pytest.mark.parametrize(("size", "options", "digest", "attempts"), GOLDEN)
def test_a_seed_keeps_its_board(size, options, digest, attempts):
    board = repaired(*size, seed="golden", **options)
    assert (hashlib.sha256(board.layout.cells).hexdigest()[:16], board.stats.attempts) == (digest, attempts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "options", "seeds"),
    [
        ((9, 7, 22), {}, 2),
        ((7, 6, 19), {"first_click": (0, 0), "rng": Rng.MT19937}, 2),
        ((10, 6, 20), {"max_logic": Logic.SINGLE, "first_click": (9, 2)}, 3),
        ((7, 6, 27), {}, 1),
        ((1, 12, 6), {"first_click": (0, 1)}, 1),
        ((2, 9, 4), {}, 2),
        ((9, 7, 12), {"min_3bv": 28, "max_3bv": 40}, 2),
        ((9, 7, 14), {"min_3bv": 8, "max_3bv": 8}, 2),
        ((7, 5, 2), {"min_3bv": 20, "max_3bv": 20}, 1),
        ((9, 7, 18), {"min_logic": Logic.MINE_COUNT}, 2),
        ((8, 6, 26), {"min_logic": Logic.MINE_COUNT}, 1),
        ((5, 5, 6), {"min_logic": Logic.MINE_COUNT, "first_click": (0, 0)}, 2),
    ],
)
def test_the_kernel_follows_the_plain_rule(size, options, seeds):
    """So going on after a flip equals solving afresh, and no choice depends on the order of the search."""
    for seed in range(seeds):
        request = request_for(*size, seed=seed, **options)
        below = partial(plain_dealer.below, plain_dealer.open_stream(request.rng, request.seed, 0))
        range_3bv = request.min_3bv and (request.min_3bv, request.max_3bv)
        plain = PlainRepair(*size, request.first_click, below, request.max_logic or "pair", range_3bv)
        mine_cells = plain.deal(request.min_logic)
        expected = mine_cells and Layout.from_mines(*size[:2], mine_cells).cells
        assert repair_one(request, 0, Budget()) == expected


@pytest.mark.parametrize(
    ("size", "seeds"),
    [((9, 9, 35), 10), ((16, 16, 99), 3), ((30, 16, 170), 2), ((30, 16, 240), 2), ((30, 16, 400), 2)],
)
def test_a_player_who_cannot_see_the_mines_clears_the_board(size, seeds):
    for seed in range(seeds):
        board = repaired(*size, seed=seed)
        assert played_logic(board) == board.stats.logic


@pytest.mark.parametrize(
    ("size", "seeds"),
    [
        ((9, 9, 35), 500),
        ((16, 16, 99), 300),
        ((30, 16, 240), 30),
        ((30, 30, 240), 200),
        ((50, 50, 750), 100),
        ((255, 255, 13000), 5),
        ((255, 255, 26000), 1),
    ],
)
def test_every_seed_succeeds_at_once_in_a_few_megabytes(size, seeds):
    width, height, mines = size
    for seed in range(seeds):
        request = request_for(*size, seed=seed, first_click=(seed * 7 % width, seed * 3 % height))
        board = generate(request, Budget(memory=8_000_000))
        check_board(board, mines)
        assert board.stats.attempts <= 2


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.integers(1, 14), st.integers(1, 14), st.data())
def test_any_size_click_and_number_of_mines_gives_a_board_or_a_proof(width, height, data):
    first_click = data.draw(st.tuples(st.integers(0, width - 1), st.integers(0, height - 1)))
    room = width * height - request_for(width, height, 0, first_click=first_click).cells_kept_clear
    mines = data.draw(st.integers(0, room))
    if 2 in (width, height) and mines % 2:
        with pytest.raises(ImpossibleBoard):
            repaired(width, height, mines, first_click=first_click)
    else:
        check_board(repaired(width, height, mines, first_click=first_click), mines)


@pytest.mark.parametrize(
    "size",
    [(1, 1, 0), (1, 255, 253), (255, 1, 150), (255, 2, 240), (3, 255, 350), (255, 255, 1), (255, 255, 65021)],
)
def test_extreme_shapes(size):
    check_board(repaired(*size, first_click=(0, 0)), size[2])


@pytest.mark.parametrize(
    ("size", "seeds", "most_clumping", "most_buried"),
    [((30, 16, 170), 100, 1.13, 0.01), ((30, 16, 240), 60, 1.20, 0.10), ((100, 100, 2000), 5, 1.10, 0.01)],
)
def test_boards_look_like_real_ones(size, seeds, most_clumping, most_buried):
    layouts = [repaired(*size, seed=seed).layout for seed in range(seeds)]
    assert 0.95 <= mean(map(clumping, layouts)) <= most_clumping
    assert mean(map(buried_share, layouts)) <= most_buried


def test_the_measures_of_quality():
    # The corner mine is buried. The four have 3, 5, 5 and 8 neighbours, 3 of them mines.
    layout = Layout.from_mines(4, 3, [(0, 0), (1, 0), (0, 1), (1, 1)])
    assert buried_share(layout) == 1 / 4
    assert clumping(layout) == pytest.approx((12 / 21) / (3 / 11))


@pytest.mark.parametrize(("mines", "seeds", "tolerance"), [(170, 300, 0.05), (240, 60, 0.07)])
def test_there_is_no_halo_and_no_heap_at_the_far_end(mines, seeds, tolerance):
    layouts = [repaired(30, 16, mines, seed=seed, first_click=(3, 3)).layout for seed in range(seeds)]
    cells = [(x, y) for x in range(30) for y in range(16)]
    bands = [range(near, near + 5) for near in range(2, 27, 5)]
    regions = [[(x, y) for x, y in cells if max(abs(x - 3), abs(y - 3)) in band] for band in bands]
    regions.append([(x, y) for x, y in cells if x in (0, 29) or y in (0, 15)])
    for region in regions:
        mines_there = sum(layout[cell] for layout in layouts for cell in region)
        assert mines_there / seeds / len(region) == pytest.approx(mines / 471, rel=tolerance)


@pytest.mark.parametrize("logic", Logic)
@pytest.mark.parametrize("size", [(6, 6, 6), (9, 9, 35), (16, 16, 12), (16, 16, 90)])
def test_a_board_needs_exactly_the_logic_asked_for(size, logic):
    for seed in range(2):
        board = repaired(*size, seed=seed, min_logic=logic, max_logic=logic)
        check_board(board, size[2])
        assert played_logic(board) == logic


@pytest.mark.parametrize("logic", Logic)
@pytest.mark.parametrize("size", [(30, 16, 240), (100, 100, 50), (255, 255, 13000)])
def test_every_logic_is_reached_on_dense_sparse_and_huge_boards(size, logic):
    assert repaired(*size, min_logic=logic, max_logic=logic).stats.logic == logic


def test_a_harder_step_is_planted_where_the_one_asked_for_cannot_exist():
    assert repaired(30, 16, 2, min_logic=Logic.ENUMERATION).stats.logic == Logic.MINE_COUNT


@pytest.mark.parametrize(
    ("size", "limits"),
    [
        ((30, 16, 99), {"max_3bv": 30}),
        ((30, 16, 99), {"min_3bv": 340}),
        ((30, 16, 170), {"min_3bv": 200, "max_3bv": 200, "min_logic": Logic.ENUMERATION}),
        ((30, 16, 170), {"max_3bv": 100, "max_logic": Logic.SINGLE}),
        ((9, 9, 10), {"max_3bv": 2}),
        ((100, 100, 2000), {"min_3bv": 5000, "max_3bv": 10**30}),
    ],
)
def test_3bv_is_steered_far_beyond_the_reach_of_dealing(size, limits):
    board = repaired(*size, **limits)
    three_bv, _, _ = plain_stats(*size[:2], set(board.layout.mine_cells))
    check_board(board, size[2])
    assert limits.get("min_3bv", 1) <= three_bv <= limits.get("max_3bv", three_bv)


def test_a_hopeless_request_gives_up_well_within_the_budget_and_says_what_to_relax():
    budget = Budget()
    with pytest.raises(TooHard, match=r"(?i)lower min_logic"):
        generate(request_for(30, 16, 2, min_logic=Logic.ENUMERATION, max_logic=Logic.ENUMERATION), budget)
    assert budget.spent < budget.work / 10


@pytest.mark.parametrize("limits", [{}, {"min_3bv": 280}, {"min_logic": Logic.ENUMERATION}])
def test_a_budget_gives_the_same_board_or_none(limits):
    request, ample = request_for(30, 16, 170, **limits), Budget()
    board = generate(request, ample)
    assert generate(request, Budget(work=ample.spent)) == board
    for twentieths in range(20):
        with pytest.raises(TooHard):
            generate(request, Budget(work=ample.spent * twentieths // 20))


@pytest.mark.parametrize("memory", range(0, 1_500_000, 250_000))
def test_too_little_memory_is_an_error(memory):
    with pytest.raises(TooHard, match="memory"):
        repair_one(request_for(255, 255, 13000), 0, Budget(memory=memory))


def test_another_thread_can_cancel_a_deal_under_way():
    budget = Budget()

    def cancel_once_busy():
        while budget.spent < 10_000_000:
            time.sleep(0.001)
        budget.cancel()

    threading.Thread(target=cancel_once_busy, daemon=True).start()
    with pytest.raises(Cancelled):
        repair_one(request_for(255, 255, 36000), 0, budget)


def test_work_grows_no_faster_than_the_cells():
    def work_per_cell(side, seeds):
        budget = Budget()
        for seed in range(seeds):
            generate(request_for(side, side, side**2 * 35 // 100, seed=seed), budget)
        return budget.spent / seeds / side**2

    assert work_per_cell(255, 6) < 1.5 * work_per_cell(81, 20)
