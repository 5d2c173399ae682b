"""Boards of a difficulty, a rating or a pattern, against docs/specification.md in plain Python."""

import hashlib
from dataclasses import replace

import pytest

from solver_core.board import PRESETS
from solver_core.errors import Cancelled, ImpossibleBoard, InvalidRequest, TooHard
from solver_core.generation import GenerateRequest, dealing, generate
from solver_core.generation.auto import choose_method
from solver_core.generation.lessons import Pattern
from solver_core.generation.rating import Difficulty, rate
from solver_core.kernels.budget import Budget
from solver_core.kernels.rate.rater import Rater
from tests.checkout import EXAMPLES
from tests.solver_core.generation import plain_methods

HEART = (EXAMPLES / "heart.txt").read_text("utf-8").split()
BITTEN = ["..#####", "#######", "#######", "#######", "####.##", "#######"]
WITH_ISLAND = ["#########..##"] * 2 + ["#########...."] * 7


def request_for(size, seed=0, **options):
    """The size is a preset, or width, height and mines, or a mask and mines."""
    size = PRESETS[size] if isinstance(size, str) else size
    if len(size) == 2:
        options["mask"], mines = size
        size = len(size[0][0]), len(size[0]), mines
    return GenerateRequest(*size, seed, (size[0] // 2, size[1] // 2), **options)


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((7, 6, 8), {"difficulty": "easy"}),
        ((7, 6, 8), {"difficulty": "easy", "strategy": "random", "max_rating": 8}),
        ((7, 6, 8), {"difficulty": "medium", "min_3bv": 12, "max_3bv": 16}),
        ((7, 6, 9), {"difficulty": "hard", "rng": "xorshift128plus"}),
        ((7, 6, 8), {"min_rating": 1020, "max_rating": 1060, "strategy": "safe"}),
        ((7, 6, 8), {"pattern": "1-2"}),
        ((BITTEN, 7), {"pattern": "count"}),
        ((WITH_ISLAND, 3), {"difficulty": "easy", "strategy": "opening"}),
    ],
)
def test_uniform_serves_the_first_candidate_that_qualifies(size, options):
    request = request_for(size, method="uniform", **options)
    board = generate(request)
    assert (board.stats.attempts, set(board.layout.mine_cells)) == plain_methods.uniform(request)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((8, 7, 10), {"min_rating": 20, "max_rating": 22}),
        ((8, 7, 10), {"min_rating": 150, "max_rating": 155, "rng": "mt19937"}),
        ((8, 7, 10), {"min_rating": 140, "max_logic": "pair", "min_3bv": 14, "max_3bv": 20}),
        ((7, 6, 9), {"min_rating": 560, "max_rating": 580}),
        ((7, 6, 9), {"max_rating": 1008, "difficulty": "fiendish"}),
        ((7, 6, 8), {"difficulty": "easy", "min_logic": "pair"}),
        ((BITTEN, 8), {"min_rating": 1060, "pattern": "count"}),
    ],
)
def test_repair_follows_the_plain_rule(size, options):
    request = request_for(size, method="repair", **options)
    board = generate(request)
    assert (board.stats.attempts, set(board.layout.mine_cells)) == plain_methods.repair(request)


@pytest.mark.parametrize("method", ["uniform", "repair"])
@pytest.mark.parametrize(
    "size", [*PRESETS, (HEART, 30), (WITH_ISLAND, 14)], ids=[*PRESETS, "heart", "island"]
)
def test_every_difficulty_and_pattern_is_served(size, method):
    for difficulty in Difficulty:
        board = generate(request_for(size, difficulty=difficulty, method=method))
        assert board.stats.difficulty == difficulty == rate(board.layout, board.first_click).difficulty
        assert board.no_guess
        assert board.lesson is None
    for pattern in Pattern if size in ("beginner", (HEART, 30)) else ():
        board = generate(request_for(size, pattern=pattern, method=method))
        assert board.layout.shows(board.lesson.position)
        assert board.lesson.step.pattern == (pattern if "-" in pattern else None)
        assert board.stats.rating is None


def test_expert_reaches_twice_the_chains_of_any_of_100_000_uniform_boards():
    """The boards of the seeds share/0 to share/99999 have at most five."""
    board = generate(request_for("expert", seed=14, min_rating=2500))
    stalls = Rater(board.layout, board.first_click, Budget()).stalls()
    chains = [min(cells) for kind, cells in stalls if kind in (2, 3)]
    assert len(chains) == board.stats.stalls.short_chain + board.stats.stalls.long_chain >= 10
    assert len({(x // 15, y // 8) for x, y in chains}) == 4


def test_asking_for_the_rating_keeps_the_board():
    for request in (request_for("expert"), request_for((9, 9, 30)), request_for("expert", strategy="safe")):
        plain, rated = generate(request), generate(replace(request, rate=True))
        assert (rated.layout, rated.stats) == (
            plain.layout,
            plain.stats.rated(rate(plain.layout, plain.first_click)),
        )
        assert (rated.stats.rating is not None) == plain.no_guess


@pytest.mark.parametrize(
    ("size", "options", "method"),
    [
        ("beginner", {"difficulty": "hard"}, "uniform"),
        ("expert", {"difficulty": "easy"}, "uniform"),
        ("evil", {"difficulty": "easy"}, "repair"),
        ("evil", {"difficulty": "medium", "pattern": "1-1"}, "uniform"),
        ("expert", {"difficulty": "hard", "max_3bv": 100}, "repair"),
        ("beginner", {"min_rating": 0}, "repair"),
        ((9, 9, 11), {"pattern": "1-2"}, "repair"),
        ((HEART, 25), {"difficulty": "medium"}, "repair"),
        ((5, 5, 3), {"max_rating": 200}, "uniform"),
        ((9, 9, 11), {"rate": True}, "uniform"),
    ],
)
def test_the_rule_for_auto(size, options, method):
    assert choose_method(request_for(size, **options)) == method


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_rating": 301, "max_rating": 300}, "min_rating .* 301, but max_rating .* 300"),
        ({"difficulty": "medium", "min_rating": 500}, "min_rating .* difficulty medium allows at most 499"),
        ({"difficulty": "hard", "max_rating": 499}, "difficulty hard needs .* 500"),
        ({"difficulty": "medium", "max_logic": "single"}, "max_logic single allows at most 99"),
        ({"min_rating": 500, "max_logic": "pair"}, "max_logic pair allows at most 499"),
        ({"difficulty": "medium", "min_logic": "enumeration", "max_logic": "enumeration"}, "min_logic enum"),
        ({"difficulty": "easy", "pattern": "1-1"}, "pattern 1-1 .* difficulty easy"),
        ({"max_logic": "pair", "pattern": "chain"}, "pattern chain .* max_logic pair"),
        ({"difficulty": "hard", "pattern": "count"}, "pattern count .* difficulty hard"),
        ({"max_logic": "enumeration", "pattern": "count"}, "pattern count needs more"),
        ({"max_rating": 1}, "at least 2"),
        ({"min_rating": 100_000}, "Lower min_rating"),
        ({"min_rating": 10**30}, "no board is rated so high"),
    ],
)
def test_limits_that_cannot_be_met_are_refused_with_no_search(options, cause):
    with pytest.raises(ImpossibleBoard, match=cause):
        generate(request_for("expert", **options), Budget(work=0))


def test_a_small_board_is_proved_to_have_no_such_layout():
    with pytest.raises(ImpossibleBoard, match=r"every layout was tried\. Change difficulty"):
        generate(request_for((5, 5, 1), difficulty="hard"))


@pytest.mark.parametrize(
    "options",
    [{"difficulty": "brutal"}, {"pattern": "2-2"}, {"min_rating": -1}, {"max_rating": 1.5}, {"rate": "no"}],
)
def test_a_wrong_value_is_named(options):
    with pytest.raises(InvalidRequest, match=f"^{next(iter(options))} "):
        request_for("beginner", **options)


def test_a_smaller_allowance_gives_an_error_and_never_another_board(monkeypatch):
    request, budget = request_for("beginner", min_rating=690, max_rating=730), Budget()
    board = generate(request, budget)
    assert board.stats.attempts > 1
    monkeypatch.setattr(dealing, "BUDGET_SHARE", 10**12)
    for eighths in (1, 3, 5, 7):
        monkeypatch.setattr(dealing, "ALLOWANCE", budget.spent * eighths // 8)
        with pytest.raises(TooHard, match="Lower min_rating, or raise max_rating"):
            generate(request)
    monkeypatch.setattr(dealing, "ALLOWANCE", budget.spent)
    assert generate(request, Budget(work=budget.spent)) == board


def test_a_large_board_is_served_or_told_what_to_relax():
    request = request_for((100, 100, 2000), difficulty="hard")
    assert generate(request, Budget(memory=3_000_000)).stats.difficulty == "hard"
    with pytest.raises(TooHard, match="ask for a smaller board"):
        generate(replace(request, difficulty=None, min_rating=9000), Budget(work=30_000_000))
    budget = Budget()
    budget.cancel()
    with pytest.raises(Cancelled):
        generate(request, budget)


GOLDEN = [
    ("expert", {}, "fe3052e2b2a86613", 5, 1186),
    ("beginner", {"difficulty": "hard"}, "d657869a70db122a", 78, 566),
    ("intermediate", {"difficulty": "fiendish", "strategy": "safe"}, "95d54e60314824f6", 104, 1065),
    ("expert", {"difficulty": "easy"}, "0f2883ae5b59d007", 1152, 40),
    ("evil", {"difficulty": "easy"}, "a60fb84004aa22f7", 1, 34),
    ("expert", {"difficulty": "medium", "method": "repair"}, "d2d1448ddca13db3", 1, 176),
    ("expert", {"difficulty": "hard", "method": "repair", "rng": "lcg"}, "189a73237e0b1217", 1, 576),
    ("expert", {"difficulty": "fiendish", "method": "repair"}, "a52c3c2972a316fc", 2, 1090),
    ("expert", {"max_rating": 22}, "a03261ed61efc052", 1, 22),
    ("expert", {"min_rating": 450, "max_rating": 470, "rng": "mt19937"}, "f3287f0da6f2e555", 1, 453),
    ("expert", {"min_rating": 900, "max_rating": 920, "rng": "xorshift128plus"}, "bbc474c9324e57d3", 2, 905),
    ("expert", {"min_rating": 1700, "max_3bv": 170}, "72fc679efe14a518", 2, 1703),
    ("beginner", {"min_rating": 690, "max_rating": 730}, "9d7179e33f26bb07", 2, 710),
    ((50, 50, 550), {"max_rating": 300, "min_rating": 290}, "eb748e7aaec299de", 1, 298),
    ((40, 40, 300), {"difficulty": "fiendish", "max_logic": "enumeration"}, "94931c1f0617f3bb", 6, 1136),
    ((12, 12, 26), {"difficulty": "hard", "min_logic": "mine_count"}, "415a98adc2d41e0e", 32, 550),
    ("beginner", {"pattern": "1-1"}, "6c790fffadf69d35", 6, 159),
    ("beginner", {"pattern": "1-2", "method": "repair"}, "00392cdf6e9b37b7", 252, 146),
    ("intermediate", {"pattern": "1-2-1"}, "6d9e7f94fb160bd8", 82, 125),
    ("intermediate", {"pattern": "1-2-2-1"}, "7eef8270f72e278a", 25, 116),
    ("expert", {"pattern": "chain", "min_rating": 1200}, "7766f889d022f4f5", 49, 1202),
    ((20, 20, 80), {"pattern": "count"}, "afd75934cee6a5e6", 1, 1082),
    ((HEART, 30), {"min_rating": 800, "max_rating": 850}, "ad66906f79ae8223", 2, 826),
    ((WITH_ISLAND, 14), {"difficulty": "hard"}, "0ea8ed05c81ca3b6", 1, 553),
]


@pytest.mark.parametrize(("size", "options", "digest", "attempts", "rating"), GOLDEN)
def test_a_seed_keeps_its_board_and_its_rating(size, options, digest, attempts, rating):
    board = generate(request_for(size, "golden", rate=True, **options))
    assert hashlib.sha256(board.layout.cells).hexdigest()[:16] == digest
    assert (board.stats.attempts, board.stats.rating) == (attempts, rating)
