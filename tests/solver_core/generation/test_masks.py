"""Shaped boards, against the plain player, the plain dealer and the plain repair."""

import hashlib
import random
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import dist

import pytest

from solver_core.board import Layout, Position, Topology, cells_marked
from solver_core.errors import ImpossibleBoard, InvalidRequest, TooHard
from solver_core.generation import GenerateRequest, Rng, Strategy, deal_layout, generate
from solver_core.generation.auto import choose_method
from solver_core.generation.checkers import checker_for
from solver_core.generation.feasibility import most_3bv
from solver_core.generation.masks import voids_of
from solver_core.generation.repair import repair_one
from solver_core.kernels.budget import Budget
from solver_core.solving.logic import Logic
from tests.checkout import EXAMPLES
from tests.reference.closures import LOGICS
from tests.reference.grid import in_reading_order, neighbours
from tests.reference.makers import random_voids
from tests.reference.plain_repair import PlainRepair
from tests.reference.player import play
from tests.solver_core.generation import plain_dealer
from tests.solver_core.generation.plain_checks import plain_stats
from tests.solver_core.generation.plain_dealer import board_of, marked
from tests.solver_core.generation.plain_methods import qualifies


def drawn(width, height, is_cell):
    return ["".join(".#"[bool(is_cell(x, y))] for x in range(width)) for y in range(height)]


HEART = (EXAMPLES / "heart.txt").read_text("utf-8").split()
HI = drawn(14, 9, lambda x, y: x < 3 or 6 <= x < 9 or (x < 9 and 3 <= y < 6) or x >= 11)  # 63 and 27 cells
RING = drawn(11, 11, lambda x, y: 1.5 < dist((x, y), (5, 5)) < 5.5)
LOOP = drawn(10, 9, lambda x, y: x in (0, 9) or y in (0, 8))
BITTEN = drawn(9, 7, lambda x, y: x + y > 1 and (x, y) not in [(6, 2), (6, 3), (8, 6)])
DOTTED_LADDER = drawn(30, 2, lambda x, y: x < 28 or (x, y) == (29, 0))
DUMBBELL = drawn(100, 20, lambda x, y: x < 20 or x >= 80 or y == 10)


def request_for(mask, mines, seed=0, first_click=None, **options):
    width, height = len(mask[0]), len(mask)
    first_click = first_click or Topology(width, height, voids=voids_of(mask)).default_first_click
    return GenerateRequest(width, height, mines, seed, first_click, mask=mask, **options)


def random_mask(chance, width, height):
    voids = random_voids(chance, width, height)
    return drawn(width, height, lambda x, y: (x, y) not in voids)


def played(mask, layout, first_click, logic="mine_count"):
    return play(len(mask[0]), len(mask), frozenset(layout), first_click, logic, marked(mask, "."))


def stats_of(mask, layout):
    return plain_stats(len(mask[0]), len(mask), set(layout), marked(mask, "."))


def check_board(request, board):
    mask, layout, stats = request.mask, set(board.layout.mine_cells), board.stats
    assert board.layout.voids == voids_of(mask)
    assert len(layout) == request.mines
    assert played(mask, layout, request.first_click).logic == stats.logic
    assert stats_of(mask, layout) == (stats.three_bv, stats.openings, stats.islands)
    assert qualifies(request, layout)


def random_requests(seed, count, sides, densest, **options):
    """Those with a void, and with room for their mines."""
    chance = random.Random(seed)
    while count:
        mask = random_mask(chance, chance.randint(*sides), chance.randint(*sides))
        cells = in_reading_order(marked(mask, "#"))
        limits = chance.choice([
            *[{}] * 4,
            {"min_logic": chance.choice(LOGICS)},
            {"max_logic": chance.choice(LOGICS)},
            {"min_3bv": chance.randint(1, len(cells) // 3 + 1)},
            {"max_3bv": chance.randint(1, len(cells) // 2 + 1)},
        ])  # fmt: skip
        mines, click = chance.randint(0, int(densest * len(cells))), chance.choice(cells)
        opening = 1 + len(neighbours(len(mask[0]), len(mask), click).intersection(cells))
        if marked(mask, ".") and mines <= len(cells) - opening:
            count -= 1
            yield request_for(mask, mines, count, click, rng=chance.choice(list(Rng)), **limits, **options)


def test_the_checker_sees_what_a_plain_player_does():
    chance = random.Random("checker")
    for width, height in [
        *((chance.randint(1, 7), chance.randint(1, 6)) for _ in range(120)),
        (66, 5),
        (4, 35),
    ]:
        mask = random_mask(chance, width, height)
        cells = in_reading_order(marked(mask, "#"))
        layout = set(chance.sample(cells, chance.randint(0, len(cells) // chance.choice([1, 5, 5]))))
        mines = Layout.from_mines(width, height, layout).cells
        checker = checker_for(Topology(width, height, voids=voids_of(mask)), Budget())
        checker.load(mines)
        assert checker.stats() == stats_of(mask, layout)
        starts = cells_marked(checker.starts(), 1, width)
        assert set(starts) <= set(cells) - layout
        safe = in_reading_order(set(cells) - layout)
        for click in chance.sample(safe, min(len(safe), 5)):
            outcome = played(mask, layout, click)
            rank = checker.play(*click, Logic.MINE_COUNT.rank)
            assert (rank, click in starts) == (
                (LOGICS.index(outcome.logic), True) if outcome.cleared else (-1, False)
            )
            assert Position(width, height, checker.position()).rows == outcome.rows


def test_the_default_click_follows_the_plain_rule():
    chance = random.Random("click")
    masks = [random_mask(chance, chance.randint(1, 9), chance.randint(1, 9)) for _ in range(200)]
    for mask in [*masks, HEART, HI, RING, DUMBBELL]:
        request = request_for(mask, 0)
        assert request.first_click == plain_dealer.default_click(board_of(request))


@pytest.mark.parametrize(("width", "height", "mines"), [(9, 9, 10), (2, 7, 2), (6, 1, 1), (12, 8, 40)])
def test_a_mask_with_no_void_is_the_rectangle(width, height, mines):
    rectangle = GenerateRequest(width, height, mines, 0, (width // 2, height // 2))
    assert request_for(["#" * width] * height, mines) == rectangle


@pytest.mark.parametrize("strategy", Strategy)
def test_uniform_serves_the_first_plain_candidate_that_qualifies(strategy):
    served = 0
    for request in random_requests(strategy, 40, (3, 8), 0.25, strategy=strategy, method="uniform"):
        try:
            board = generate(request, Budget(work=300_000))
        except (ImpossibleBoard, TooHard):
            continue
        served += 1
        check_board(request, board)
        assert set(board.layout.mine_cells) == plain_dealer.candidate(request, board.stats.attempts - 1)
        assert deal_layout(request) == board.layout
        for earlier in range(min(board.stats.attempts - 1, 5)):
            assert not qualifies(request, plain_dealer.candidate(request, earlier))
    assert served >= 20


def test_a_plain_player_clears_repaired_boards():
    served = 0
    for request in random_requests("repair", 100, (4, 11), 0.5, method="repair"):
        try:
            board = generate(request, Budget(work=3_000_000))
        except (ImpossibleBoard, TooHard):
            continue
        served += 1
        check_board(request, board)
    assert served >= 50


@pytest.mark.parametrize("strategy", ["no_guess", "safe"])
def test_a_board_is_impossible_exactly_if_no_layout_on_any_part_qualifies(strategy):
    verdicts = set()
    for request in random_requests(f"brute {strategy}", 100, (2, 4), 0.7, strategy=strategy):
        cells, click = marked(request.mask, "#"), request.first_click
        allowed = cells - {click, *(board_of(request).around(click) if strategy == "no_guess" else ())}
        exists = any(
            qualifies(request, set(layout)) for layout in combinations(sorted(allowed), request.mines)
        )
        verdicts.add(exists)
        if exists:
            check_board(request, generate(request))
        else:
            with pytest.raises(ImpossibleBoard):
                generate(request)
    assert verdicts == {True, False}


def test_voids_let_one_mine_make_more_than_eight_clicks():
    mask = ["#.#.#", ".###.", "#####", ".###.", "#.#.#"]
    assert stats_of(mask, [(2, 2)])[0] == 8
    request = request_for([f"{row}.#" for row in mask], 1, first_click=(0, 0), strategy="safe", min_3bv=9)
    assert generate(request).stats.three_bv == 9 <= most_3bv(request)


@pytest.mark.parametrize(
    ("mask", "mines", "options"),
    [
        (BITTEN, 18, {}),
        (BITTEN, 37, {"first_click": (2, 2)}),
        (BITTEN, 12, {"min_3bv": 26, "max_3bv": 40}),
        (BITTEN, 14, {"min_logic": "mine_count", "first_click": (0, 6)}),
        (BITTEN, 30, {"min_logic": "mine_count"}),
        (RING, 16, {"min_logic": "mine_count"}),
        (LOOP, 6, {"seed": 3}),
        ([".####", "#####", "##.##", "#####", "####."], 5, {"min_logic": "mine_count"}),
    ],
)
def test_the_repair_kernel_follows_the_plain_rule(mask, mines, options):
    request = request_for(mask, mines, **options)
    below = partial(plain_dealer.below, plain_dealer.open_stream(request.rng, request.seed, 0))
    size, range_3bv = (request.width, request.height), request.min_3bv and (request.min_3bv, request.max_3bv)
    plain = PlainRepair(*size, mines, request.first_click, below, "pair", range_3bv, marked(mask, "."))
    layout = Layout(*size, repair_one(request, 0, Budget()), request.voids)
    assert set(layout.mine_cells) == plain.deal(request.min_logic)


@pytest.mark.parametrize("method", ["uniform", "repair"])
@pytest.mark.parametrize(
    ("mines", "options", "mines_in_the_i"),
    [
        (12, {}, 0),
        (12, {"max_3bv": 14}, 0),
        (35, {"max_logic": "pair"}, 27),
        (30, {"first_click": (12, 4)}, None),
    ],
)
def test_a_separate_letter_is_empty_or_full(method, mines, options, mines_in_the_i):
    request = request_for(HI, mines, method=method, **options)
    if mines_in_the_i is None:
        with pytest.raises(ImpossibleBoard, match=r"63 cells cut off .* at most 18: .* Or join the parts"):
            generate(request)
        return
    board = generate(request)
    check_board(request, board)
    assert sum(x >= 11 for x, _ in board.layout.mine_cells) == mines_in_the_i


@pytest.mark.parametrize(("method", "turn"), [("uniform", 2000), ("repair", 8)])
def test_the_full_way_gets_its_turn_where_the_empty_one_is_never_fair(method, turn):
    request = request_for(DOTTED_LADDER, 3, method=method)  # an odd number on the ladder leaves a 50/50
    board = generate(request)
    check_board(request, board)
    assert board.layout[29, 0]
    assert turn < board.stats.attempts <= 2 * turn


def test_a_thin_loop_takes_its_mines_in_one_run():
    request = request_for(LOOP, 12)
    check_board(request, generate(request))


@pytest.mark.parametrize(
    ("mask", "mines", "options", "method"),
    [
        (HEART, 31, {}, "uniform"),
        (HEART, 32, {}, "repair"),
        (HEART, 25, {"max_3bv": 40}, "repair"),
        (HEART, 25, {"max_logic": "single"}, "repair"),
        (HI, 8, {}, "uniform"),
        (HI, 9, {}, "repair"),
        (LOOP, 3, {}, "uniform"),
        (LOOP, 6, {}, "repair"),
        (drawn(255, 255, lambda x, y: x < 9 and y < 9), 21, {}, "uniform"),
        (drawn(255, 255, lambda x, y: x < 9 and y < 9), 22, {}, "repair"),
    ],
)
def test_auto_goes_by_the_cells_and_their_outline(mask, mines, options, method):
    assert choose_method(request_for(mask, mines, **options)) == method


def test_auto_turns_to_repair_where_a_thin_place_spoils_the_deals():
    request = request_for(DUMBBELL, 94, seed=1, first_click=(5, 5))
    assert choose_method(request) == "uniform"
    assert generate(replace(request, method="uniform")).stats.attempts > 2000
    assert generate(request) == generate(replace(request, method="repair"))


def test_a_hopeless_mask_gives_up_early_and_says_what_to_change():
    budget = Budget()
    with pytest.raises(TooHard, match=r"fewer mines, or widen the mask"):
        generate(request_for(drawn(20, 3, lambda x, y: y), 9), budget)
    assert budget.spent < budget.work / 20


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"mask": "###/#.#"}, InvalidRequest, "must be a list of rows"),
        ({"mask": ["###"]}, InvalidRequest, "must have 2 rows of 3"),
        ({"mask": ["###", "#."]}, InvalidRequest, "must have 2 rows of 3"),
        ({"mask": ["###", "#é#"]}, InvalidRequest, "holds 'é'"),
        ({"mask": ["...", "..."]}, InvalidRequest, "has no cell"),
        ({"first_click": (1, 1)}, InvalidRequest, "1,1 is on a void"),
        ({"mines": 3}, ImpossibleBoard, "the mask holds at most 2, as strategy no_guess keeps 3 clear"),
    ],
)
def test_a_wrong_request_says_why(changes, error, message):
    with pytest.raises(error, match=message):
        replace(request_for(["###", "#.#"], 0, first_click=(0, 0)), **changes)


# Version 1 is frozen: a failure here means that a released seed now gives another board.
GOLDEN = [
    (HEART, 30, {}, "ee6dc2a9cdc7a66a", 2),
    (HEART, 30, {"strategy": "opening", "rng": "mt19937"}, "8b6d41273da9f11a", 1),
    (HI, 20, {"strategy": "safe", "rng": "xorshift128plus"}, "d649dd95c5e42e16", 1),
    (HI, 60, {"strategy": "relocate", "rng": "lcg"}, "f0fd245f00139d08", 1),
    (HI, 8, {"strategy": "random", "min_logic": "single"}, "8ec1d21079b0ea04", 12),
    (HEART, 65, {}, "e0bdd7e5b2f422a0", 1),
    (HEART, 120, {}, "c3bd9d618489a7d8", 1),
    (HEART, 40, {"min_logic": "enumeration"}, "98d54bc6b041643b", 1),
    (HEART, 30, {"max_3bv": 20}, "1a7b230ed15a8651", 1),
    (HI, 8, {}, "a109ed9a4d5e03c3", 1),
    (HI, 18, {"min_3bv": 35}, "35bb475ce0a2ccf6", 1),
    (HI, 36, {}, "3d8509fe01ad3e00", 10),
    (HI, 38, {"min_logic": "pair", "max_logic": "pair"}, "d7878405e857da5c", 1),
    (LOOP, 12, {}, "db75d3bb6eb8790f", 20),
    (DOTTED_LADDER, 3, {}, "80ed1522df6e7c88", 3057),
    (DUMBBELL, 90, {}, "58935dd3e3b937ad", 1988),
]


@pytest.mark.parametrize(("mask", "mines", "options", "digest", "attempts"), GOLDEN)
def test_a_seed_keeps_its_board(mask, mines, options, digest, attempts):
    board = generate(request_for(mask, mines, "golden", **options))
    assert (hashlib.sha256(board.layout.cells).hexdigest()[:16], board.stats.attempts) == (digest, attempts)
