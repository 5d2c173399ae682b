"""`min_stalls`, `max_stalls` and `hardest`, against docs/specification.md in plain Python."""

import hashlib
import random
from dataclasses import astuple, replace

import pytest

from solver_core.errors import ImpossibleBoard, InvalidRequest, TooHard
from solver_core.generation import GenerateRequest, generate
from solver_core.generation.auto import choose_method
from solver_core.generation.rating import HardestStall
from solver_core.kernels.budget import Budget
from solver_core.parameters import parameters_of
from tests.reference.graphs import Board
from tests.reference.grid import SQUARE
from tests.reference.rounds import play_in_rounds
from tests.solver_core.generation import plain_methods, topology_requests
from tests.solver_core.generation.quality import clumping
from tests.solver_core.generation.test_difficulty import BITTEN, HEART, WITH_ISLAND, request_for
from tests.solver_core.generation.topology_requests import board_on, uneven_board

KINDS = ["pair", "short_chain", "long_chain", "count"]
SMALL = Board(7, 6, frozenset(), SQUARE)


def exactly(stalls, **options):
    return {"min_stalls": stalls, "max_stalls": stalls, **options}


def work_of(board):
    """The number of stalls, and the last of their kinds."""
    counts = astuple(board.stats.stalls)[1:]
    return sum(counts), [None, *(kind for kind, count in zip(KINDS, counts, strict=True) if count)][-1]


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((7, 6, 8), {"max_stalls": 0}),
        ((7, 6, 8), exactly(2, strategy="random")),
        ((7, 6, 9), {"hardest": "short_chain", "seed": 18}),
        ((BITTEN, 8), {"hardest": "pair", "min_stalls": 2}),
        ((WITH_ISLAND, 3), {"max_stalls": 0, "strategy": "opening"}),
    ],
)
def test_uniform_serves_the_first_candidate_that_qualifies(size, options):
    request = request_for(size, method="uniform", **options)
    board = generate(request)
    assert (board.stats.attempts, set(board.layout.mine_cells)) == plain_methods.uniform(request)


@pytest.mark.parametrize(
    ("board", "mines", "options"),
    [
        (SMALL, 8, exactly(3)),
        (SMALL, 9, exactly(2, difficulty="hard", seed=37)),
        (SMALL, 9, exactly(2, hardest="long_chain", seed=7)),
        (SMALL, 9, {"hardest": "pair", "min_logic": "mine_count"}),
        (SMALL, 8, {"min_stalls": 3, "max_rating": 140}),
        (
            Board(10, 8, frozenset({(0, 0), (7, 2), (2, 6)}), SQUARE),
            11,
            {"hardest": "short_chain", "seed": 22},
        ),
        (board_on("hex", 7, 6), 9, {"hardest": "long_chain", "seed": 30}),
        (uneven_board(7, 6), 9, exactly(2, hardest="pair")),
    ],
)
def test_repair_follows_the_plain_rule(board, mines, options):
    request = topology_requests.request_for(board, mines, method="repair", **options)
    found = generate(request)
    assert (found.stats.attempts, set(found.layout.mine_cells)) == plain_methods.repair(request, board.tiling)
    _, stalls = play_in_rounds(
        board.width,
        board.height,
        set(found.layout.mine_cells),
        request.first_click,
        board.voids,
        board.tiling,
    )
    kinds = [stall.kind for stall in stalls if stall.kind != "simple_count"]
    assert options.get("min_stalls", 0) <= len(kinds) <= options.get("max_stalls", len(kinds))
    assert options.get("hardest") in (None, max(kinds, key=KINDS.index))


@pytest.mark.parametrize("hardest", HardestStall)
@pytest.mark.parametrize(
    ("size", "stalls", "options"),
    [
        ("beginner", 1, {}),
        ("intermediate", 8, {}),
        ("expert", 3, {}),
        ("evil", 20, {}),
        ((HEART, 30), 5, {}),
        ((WITH_ISLAND, 14), 3, {}),
        ((12, 12, 30), 2, {"topology": "hex"}),
        ((10, 8, 14), 2, {"topology": "triangle"}),
        ((9, 9, 16), 3, {"topology": "knight"}),
        ((9, 9, 14), 3, {"wrap": True}),
    ],
)
def test_each_kind_is_served_with_an_exact_number_of_stalls(size, stalls, options, hardest):
    board = generate(request_for(size, **exactly(stalls, hardest=hardest, **options)))
    assert work_of(board) == (stalls, hardest)
    assert board.stats.difficulty == hardest.difficulty


def test_stirring_leaves_no_clump_on_squares():
    def mean_clumping(method):
        requests = [
            request_for("intermediate", seed, hardest="long_chain", method=method) for seed in range(12)
        ]
        return sum(clumping(generate(request).layout) for request in requests) / len(requests)

    assert mean_clumping("repair") < 1.1 * mean_clumping("uniform")


@pytest.mark.parametrize("options", [{"min_stalls": 0}, {"max_stalls": 10**30}, {"hardest": "pair"}])
def test_each_limit_is_steered_and_gives_a_rated_board_that_needs_no_guess(options):
    assert choose_method(request_for("expert", **options)) == "repair"
    assert generate(request_for("expert", strategy="safe", **options)).stats.stalls is not None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_stalls": 5, "max_stalls": 4}, "min_stalls 5 is above max_stalls 4"),
        ({"min_stalls": 1, "difficulty": "easy"}, "min_stalls 1 .* difficulty easy"),
        ({"min_stalls": 1, "max_logic": "single"}, "min_stalls 1 .* max_logic single"),
        ({"min_stalls": 11, "max_rating": 199}, "min_stalls 11 .* 200 here, but max_rating"),
        ({"min_stalls": 3, "hardest": "long_chain", "max_rating": 1019}, "min_stalls 3 .* max_rating"),
        ({"min_stalls": 10**30}, "Lower min_stalls"),
        ({"max_stalls": 0, "hardest": "pair"}, "hardest pair .* max_stalls 0"),
        ({"max_stalls": 0, "pattern": "count"}, "pattern count .* max_stalls 0"),
        ({"max_stalls": 2, "min_rating": 2000}, "min_rating is 2000, but max_stalls 2"),
        ({"max_stalls": 1, "hardest": "long_chain", "pattern": "1-2"}, "1-2 and hardest .* max_stalls"),
        ({"hardest": "pair", "difficulty": "hard"}, "difficulty hard .* hardest pair"),
        ({"hardest": "pair", "pattern": "chain"}, "pattern chain .* hardest pair"),
        ({"hardest": "short_chain", "max_logic": "pair"}, "hardest short_chain .* max_logic pair"),
        ({"hardest": "short_chain", "min_rating": 1000}, "min_rating .* hardest short_chain"),
        ({"hardest": "long_chain", "pattern": "count"}, "pattern count .* hardest long_chain"),
    ],
)
def test_limits_that_cannot_be_met_are_refused_with_no_search(options, cause):
    with pytest.raises(ImpossibleBoard, match=cause):
        generate(request_for("expert", **options), Budget(work=0))


def test_limits_that_some_board_meets_are_never_refused():
    chance = random.Random("limits")
    for seed in range(150):
        size = chance.choice([(5, 5, 6), (9, 9, 10), (9, 9, 20), (16, 16, 52)])
        request = request_for(size, seed, rate=True, method="uniform")
        board = generate(request)
        (stalls, kind), rating = work_of(board), board.stats.rating
        limits = exactly(
            stalls, hardest=None if kind == "count" else kind, min_rating=rating, max_rating=rating
        )
        assert generate(replace(request, **limits)) == board


def test_the_advice_names_the_limits():
    request = request_for("beginner", min_stalls=40, max_stalls=50, hardest="pair")
    with pytest.raises(TooHard, match="Lower min_stalls, or raise max_stalls, or change hardest"):
        generate(request, Budget(work=1_000_000))
    with pytest.raises(ImpossibleBoard, match=r"every layout was tried\. Change hardest"):
        generate(request_for((5, 5, 1), hardest="long_chain"))


@pytest.mark.parametrize("value", ["", -1])
@pytest.mark.parametrize(
    "name", [each.name for each in parameters_of(GenerateRequest) if each.takes_none and each.name != "mask"]
)
def test_a_wrong_limit_is_named_though_no_other_is_given(name, value):
    with pytest.raises(InvalidRequest, match=f"^{name} "):
        request_for("beginner", **{name: value})


GOLDEN = [
    ("beginner", {"hardest": "long_chain"}, "a4e0bb7abdb95900", 44),
    ("beginner", {"hardest": "long_chain", "method": "uniform"}, "ba033192e048284b", 1181),
    ("intermediate", exactly(8, hardest="long_chain", rng="lcg"), "43f4c0d93df11c81", 3),
    ("intermediate", exactly(8, min_rating=700, max_rating=720), "7688f7d46e85324f", 1),
    ("expert", {"max_stalls": 0}, "e43aaae8f66f5576", 1),
    ("expert", {"max_stalls": 2}, "d2d1448ddca13db3", 1),
    ("expert", {"min_stalls": 20, "rng": "mt19937"}, "ed75e461d0fe9e2e", 1),
    ("expert", {"hardest": "pair", "min_logic": "mine_count"}, "9bae2b858a3d42c5", 6),
    ("expert", {"hardest": "short_chain", "min_stalls": 12, "max_3bv": 160}, "a1f39a32a0fffe35", 5),
    ("evil", {"hardest": "long_chain", "min_stalls": 25, "max_stalls": 28}, "fa7545a79ff35453", 1),
    ((30, 30, 60), {"hardest": "long_chain"}, "dbce57ecf1bd710d", 9),
    ((HEART, 30), exactly(4, hardest="short_chain"), "84b2799aa3ebc56c", 1),
    ((12, 12, 40), exactly(4, hardest="long_chain", topology="hex"), "d0ca73df5c43374b", 3),
]


@pytest.mark.parametrize(("size", "options", "digest", "attempts"), GOLDEN)
def test_a_seed_keeps_its_board(size, options, digest, attempts):
    board = generate(request_for(size, "golden", **options))
    assert (hashlib.sha256(board.layout.cells).hexdigest()[:16], board.stats.attempts) == (digest, attempts)
