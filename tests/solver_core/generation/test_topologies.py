"""Boards off the square grid, against docs/specification.md in plain Python."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from statistics import mean

import pytest

from solver_core.errors import ImpossibleBoard, TooHard
from solver_core.generation import Strategy, deal_layout, generate
from solver_core.generation.auto import choose_method
from solver_core.generation.feasibility import most_3bv
from solver_core.kernels.budget import Budget
from tests.grids import topology_from
from tests.reference.graphs import NAMES, graph_of, random_board
from tests.reference.grid import SQUARE, all_cells
from tests.solver_core.generation import plain_dealer, plain_methods
from tests.solver_core.generation.plain_checks import plain_stats
from tests.solver_core.generation.plain_methods import qualifies
from tests.solver_core.generation.quality import buried_share, clumping
from tests.solver_core.generation.topology_requests import (
    CROSS,
    DIAGONALS,
    NAMED,
    board_on,
    random_requests,
    regular_board,
    request_for,
    uneven_board,
)


def served(request, budget=None):
    found = generate(request, budget)
    return found.stats.attempts, set(found.layout.mine_cells)


def count_that_agree(requests, plain_method, work):
    """The plain methods are slow, so they get only the requests that take the kernels little work."""
    agreed = 0
    for request, board in requests:
        try:
            found = served(request, Budget(work=work))
        except (ImpossibleBoard, TooHard):
            continue
        assert found == plain_method(request, board.tiling), (request, board)
        assert qualifies(request, found[1], board.tiling)
        agreed += 1
    return agreed


def test_the_default_click_follows_the_plain_rule():
    chance = random.Random("click")
    for board in (random_board(chance, 40) for _ in range(200)):
        assert topology_from(*board).default_first_click == plain_dealer.default_click(board)


@pytest.mark.parametrize("strategy", Strategy)
def test_uniform_serves_the_first_plain_candidate_that_qualifies(strategy):
    requests = random_requests(strategy, 80, (4, 36), 0.4, strategy=strategy, method="uniform")
    assert count_that_agree(requests, plain_methods.uniform, 30_000) >= 30


@pytest.mark.slow
def test_repair_follows_the_plain_rule_on_random_boards():
    requests = random_requests("repair", 150, (8, 36), 0.7, method="repair")
    assert count_that_agree(requests, plain_methods.repair, 200_000) >= 50


@pytest.mark.parametrize(
    ("board", "mines", "options"),
    [
        *((board_on(name, 8, 6), 14, {}) for name in NAMED),
        (board_on("hex", 7, 6, [(0, 0), (5, 2), (5, 3)]), 9, {"min_3bv": 22, "max_3bv": 24, "seed": 6}),
        (board_on(DIAGONALS, 7, 6), 26, {}),
        (uneven_board(8, 6), 17, {}),
        (board_on("hex", 7, 6), 9, {"difficulty": "fiendish"}),
        (board_on("hex", 7, 6), 9, {"min_logic": "pair", "max_logic": "pair"}),
        (board_on("triangle", 8, 5), 8, {"difficulty": "hard", "seed": 2}),
        (board_on("square wrap", 7, 6), 9, {"min_rating": 135, "max_rating": 140, "seed": 12}),
        (board_on(CROSS, 7, 6), 9, {"pattern": "count", "seed": 2}),
        (uneven_board(7, 6), 9, {"min_rating": 20, "max_rating": 24, "seed": 8}),
    ],
)
def test_repair_stirring_and_climbing_follow_the_plain_rule(board, mines, options):
    request = request_for(board, mines, method="repair", **options)
    assert served(request) == plain_methods.repair(request, board.tiling)


@pytest.mark.parametrize(
    ("board", "most_mines"),
    [
        *((board_on(name, 30, 16), 120) for name in ("hex", "hex wrap", "square wrap", CROSS)),
        (board_on("hex", 30, 16, all_cells(30, 2)), 105),
        (board_on("triangle", 30, 16), 116),
        (board_on("knight", 30, 16), 105),
    ],
)
def test_auto_tries_uniform_up_to_a_density(board, most_mines):
    methods = [choose_method(request_for(board, mines)) for mines in (most_mines, most_mines + 1)]
    assert methods == ["uniform", "repair"]


@pytest.mark.parametrize(
    ("mines", "options", "trial"), [(116, {}, 136), (112, {"difficulty": "medium"}, 546)]
)
def test_auto_turns_to_repair_if_the_trial_finds_nothing(mines, options, trial):
    methods = set()
    for seed in range(4):
        request = request_for(board_on("hex", 30, 16), mines, seed, **options)
        method = "uniform" if served(replace(request, method="uniform"))[0] <= trial else "repair"
        assert generate(request) == generate(replace(request, method=method))
        methods.add(method)
    assert methods == {"uniform", "repair"}


def test_auto_follows_the_plain_rule():
    def plain_auto(request, tiling):
        method, *found = plain_methods.auto_off_the_square_grid(request, tiling)
        assert generate(request).method == method
        methods.add(method)
        return tuple(found)

    methods = set()
    assert count_that_agree(random_requests("auto", 60, (25, 42), 0.5), plain_auto, 100_000) >= 15
    assert methods == {"uniform", "repair"}


@pytest.mark.parametrize("strategy", ["no_guess", "safe", "random"])
def test_a_board_is_impossible_exactly_if_no_layout_qualifies(strategy):
    verdicts = set()
    for request, board in random_requests(f"brute {strategy}", 80, (1, 9), 1, strategy=strategy):
        click = request.first_click
        clear = {"no_guess": {click, *board.around(click)}, "safe": {click}, "random": set()}[strategy]
        layouts = map(set, combinations(set(board.cells) - clear, request.mines))
        verdicts.add(exists := any(qualifies(request, layout, board.tiling) for layout in layouts))
        if exists:
            assert qualifies(request, served(request)[1], board.tiling)
        else:
            with pytest.raises(ImpossibleBoard):
                generate(request)
    assert verdicts == {True, False}


def test_one_mine_makes_no_more_clicks_than_the_bound():
    chance = random.Random("3bv")
    tree = board_on(
        graph_of(22, [(cell, (cell - 2) // 3 if cell > 4 else 0) for cell in range(1, 17)]), 11, 2
    )
    found = []
    for board in [tree, *(random_board(chance, 24, 2) for _ in range(60))]:
        width, height, voids, tiling = board
        request = request_for(board, 1, strategy="random")
        found.append(max(plain_stats(width, height, {mine}, voids, tiling)[0] for mine in board.cells))
        assert found[-1] <= most_3bv(request)
    assert found[0] == 4 * 3 + 5  # each leaf of the tree, and each cell that is apart from it


def test_uniform_gives_every_fair_layout_the_same_chance():
    board = uneven_board(4, 3)
    request = request_for(board, 3, first_click=(0, 0))
    allowed = set(board.cells) - {(0, 0), *board.around((0, 0))}
    layouts = list(map(frozenset, combinations(allowed, 3)))
    fair = {layout for layout in layouts if qualifies(request, layout, board.tiling)}
    assert 8 <= len(fair) < len(layouts) - 8
    seeds = range(100 * len(fair))
    counts = Counter(frozenset(deal_layout(replace(request, seed=seed)).mine_cells) for seed in seeds)
    assert counts.keys() == fair
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 2.5 * len(fair)  # chi-square


@pytest.mark.parametrize("name", NAMED)
def test_a_named_topology_deals_the_same_boards_as_its_neighbours(name):
    for mines, options in [(25, {}), (50, {}), (30, {"min_3bv": 60}), (30, {"min_rating": 1050})]:
        request = request_for(board_on(name, 14, 10, [(0, 0), (9, 3)]), mines, **options)
        neighbours = replace(request, mask=None).board_topology.neighbour_lists()
        assert served(replace(request, topology={"neighbours": neighbours}, wrap=False)) == served(request)


@pytest.mark.parametrize("options", [{}, {"difficulty": "hard"}, {"strategy": "relocate", "min_3bv": 40}])
def test_squares_given_as_neighbours_deal_the_same_uniform_boards(options):
    request = request_for(board_on(SQUARE, 14, 10), 25, method="uniform", **options)
    as_graph = replace(request, topology={"neighbours": request.board_topology.neighbour_lists()})
    assert served(as_graph) == served(request)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("triangle", (20, 10, 70)),
        ("hex", (30, 16, 150)),
        *((f"{name} wrap", (30, 16, 170)) for name in NAMES),
    ],
)
def test_dense_boards_are_as_even_as_on_squares(name, size):
    request = request_for(board_on(name, *size[:2]), size[2])
    layouts = [deal_layout(replace(request, seed=seed)) for seed in range(30)]
    assert 0.93 <= mean(map(clumping, layouts)) <= 1.07
    assert mean(map(buried_share, layouts)) <= 0.001


@pytest.mark.parametrize(("degree", "mines"), [(3, 175), (8, 125), (12, 100), (16, 75), (16, 125)])
def test_a_random_graph_is_dealt_in_little_memory(degree, mines):
    request = request_for(regular_board(25, 20, degree), mines)
    for seed in range(3):
        assert generate(replace(request, seed=seed), Budget(memory=1_000_000)).no_guess


@pytest.mark.parametrize("limits", [{}, {"min_logic": "enumeration"}, {"min_rating": 1100}])
@pytest.mark.parametrize("mines", [50, 75])
def test_a_budget_gives_the_same_board_or_none(mines, limits):
    request, ample = request_for(board_on("hex", 16, 14), mines, **limits), Budget()
    board = generate(request, ample)
    assert generate(request, Budget(work=ample.spent)) == board
    for eighths in range(8):
        with pytest.raises(TooHard):
            generate(request, Budget(work=ample.spent * eighths // 8))


def test_a_hopeless_board_is_not_told_to_deal_afresh():
    with pytest.raises(TooHard, match=r"allowed\. Ask for fewer mines\.$"):
        generate(request_for(board_on("square wrap", 3, 40), 31), Budget(work=10_000_000))
