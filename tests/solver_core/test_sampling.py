from collections import defaultdict
from dataclasses import replace
from hashlib import sha256
from itertools import combinations

import pytest

from solver_core.board import Layout, Position
from solver_core.errors import ImpossibleBoard, InvalidRequest, TooHard
from solver_core.formats import encode_code
from solver_core.game import opening_position
from solver_core.generation import generate
from solver_core.kernels.budget import Budget
from solver_core.kernels.exact.walker import Walker
from solver_core.sampling import Keep, PositionRequest, draw_position, refuse_if_too_rare
from solver_core.solution import SolveRequest
from solver_core.solving import solve
from tests.reference import brute_force, grid
from tests.reference.closures import closure


def positions_met(width, height, layout, first_click, policy):
    """The rule of docs/datasets.md. Gives each position of a game, and the kinds that it is of."""
    opened, clicks = set(), [first_click]
    while layout.isdisjoint(clicks):
        opened |= set(grid.flood(width, height, layout, clicks, opened))
        if len(opened) + len(layout) == width * height:
            return
        rows, kinds = grid.draw(width, height, layout, opened), {"any"}
        clicks = [cell for cell, is_mine in closure(rows, "single").items() if not is_mine]
        if not clicks:
            chances = brute_force.probabilities(rows, len(layout))
            clicks = [cell for cell, chance in chances.items() if chance == 0]
            kinds |= {"hard"} if clicks else {"hard", "guess"}
        yield list(rows), kinds
        if not clicks and policy == "logic":
            return
        clicks = clicks or [min(grid.in_reading_order(chances), key=chances.get)]


def plain_draw(request):
    width, height = request.width, request.height
    reach = (width + height) * {"any": 3, "hard": 2, "guess": 1}[request.keep] // 2
    for game in range(1000):
        key = int.from_bytes(sha256(f"{request.seed}/{game}/stop".encode()).digest()[:8])
        number = key % reach // 2 ** (game // 64)
        layout = generate(request.board(game)).layout
        met = positions_met(width, height, frozenset(layout.mine_cells), request.first_click, request.policy)
        kept = [rows for rows, kinds in met if request.keep in kinds]
        if number < len(kept):
            return kept[number], layout
    return None


@pytest.mark.parametrize("keep", Keep)
@pytest.mark.parametrize(
    ("strategy", "policy"), [("safe", "safest"), ("random", "logic"), ("opening", "safest")]
)
def test_a_position_is_the_one_that_the_manual_defines(keep, strategy, policy):
    for seed in range(6):
        request = PositionRequest(4, 3, 3, str(seed), (0, 0), strategy, policy, keep)
        solution, layout = draw_position(request)
        assert (solution.position.rows, layout) == plain_draw(request)


def test_rare_positions_are_looked_for_earlier_and_earlier():
    request = PositionRequest(12, 1, 10, "0", (0, 0), "random")  # It takes 136 games.
    solution, layout = draw_position(request)
    assert (solution.position.rows, layout) == plain_draw(request)


def test_positions_that_never_come():
    request = PositionRequest(40, 1, 1, "s", (0, 0), keep=Keep.GUESS)
    with pytest.raises(TooHard):
        draw_position(request, Budget(10_000_000))
    with pytest.raises(InvalidRequest, match="none of 2,000 games needed a guess"):
        refuse_if_too_rare(request)


@pytest.mark.parametrize("keep", range(len(Keep)))
def test_every_layout_that_fits_a_position_leads_to_it(keep):
    """So the true layout is a fair draw, and the probabilities are calibrated."""
    walker, leading_to = Walker(4, 3, 3, Budget()), defaultdict(set)
    for mines in combinations(grid.all_cells(4, 3)[1:], 3):
        for number in range(3):
            walker.start(Layout.from_mines(4, 3, mines).numbers, keep, number)
            walker.walk((0, 0))
            while not (walker.found or walker.over):
                walker.walk(walker.safest_cell())
            if walker.found:
                leading_to[number, walker.position()].add(frozenset(mines))
    assert len(leading_to) > 10
    for (_, cells), layouts in leading_to.items():
        assert layouts == set(brute_force.layouts(Position(4, 3, cells).rows, 3))


GOLDEN = {
    ((30, 16, 99), "safe", "safest", "any"): "adeba9ec3a58c922",
    ((30, 16, 99), "safe", "safest", "hard"): "d7d8d3e9b89a552d",
    ((30, 16, 99), "safe", "safest", "guess"): "decb5207fdb00132",
    ((16, 16, 40), "no_guess", "safest", "hard"): "b1e2846e0f83e3be",
    ((9, 9, 10), "opening", "logic", "guess"): "7b0dc549f457e49c",
    ((9, 9, 10), "relocate", "safest", "any"): "40fa73c05c7aaa91",
}


def digest_of(size, **options):
    digest = sha256()
    for seed in range(12):
        solution, layout = draw_position(PositionRequest(*size, f"golden/{seed}", (3, 3), **options))
        digest.update(f"{encode_code(layout, None)} {solution.position.rows}".encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(("size", "strategy", "policy", "keep"), GOLDEN)
def test_a_seed_keeps_its_position(size, strategy, policy, keep):
    """Never change these. A better rule is a new version."""
    assert (
        digest_of(size, strategy=strategy, policy=policy, keep=keep) == GOLDEN[size, strategy, policy, keep]
    )


def test_under_the_policy_best_the_advised_cell_is_the_one_opened():
    request = PositionRequest(9, 9, 10, "s", (4, 4), policy="best")
    opened_more = 0
    for seed in range(40):
        solution, layout = draw_position(replace(request, seed=str(seed), keep=Keep.GUESS))
        first = opening_position(layout, (4, 4))
        advised = solve(SolveRequest(first, 10)).best_move
        if solution.position != first and advised.mine_probability:
            assert solution.position[advised.cell] < 9
            opened_more += 1
    assert opened_more > 5


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"keep": "guess", "strategy": "no_guess"}, ImpossibleBoard),
        ({"keep": "easy"}, InvalidRequest),
        ({"policy": "wild"}, InvalidRequest),
        ({"version": 2}, InvalidRequest),
    ],
)
def test_a_request_that_cannot_be_met(options, error):
    with pytest.raises(error):
        PositionRequest(9, 9, 10, "s", (4, 4), **options)
