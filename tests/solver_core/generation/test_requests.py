"""Requests that are refused, and why."""

from itertools import combinations

import pytest

from solver_core.errors import ImpossibleBoard, InvalidRequest
from solver_core.generation import GenerateRequest, Method, Rng, Strategy, generate
from solver_core.generation.feasibility import most_3bv
from solver_core.kernels.budget import Budget
from solver_core.seeds import draw_seed
from solver_core.solving.logic import Logic
from tests.reference.grid import all_cells, neighbours
from tests.reference.player import play
from tests.solver_core.generation.plain_checks import plain_stats

BEGINNER = {"width": 9, "height": 9, "mines": 10, "seed": "42", "first_click": (4, 4)}


def test_values_as_json_gives_them_make_the_same_request():
    loose = GenerateRequest(9, 9, 10, 42, [4, 4], "safe", "lcg", "uniform", "pair")
    exact = GenerateRequest(9, 9, 10, "42", (4, 4), Strategy.SAFE, Rng.LCG, Method.UNIFORM, Logic.PAIR)
    assert (loose, hash(loose), repr(loose)) == (exact, hash(exact), repr(exact))


def test_drawn_seeds_differ():
    assert len({draw_seed() for _ in range(100)}) == 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": 0}, "each side must be from 1 to 255"),
        ({"height": 256}, "each side must be from 1 to 255"),
        ({"width": 9.0}, "width must be an integer"),
        ({"mines": -1}, "cannot be negative"),
        ({"mines": True}, "mines must be an integer"),
        ({"seed": 1.5}, "seed must be text or an integer"),
        ({"seed": False}, "seed must be text or an integer"),
        ({"seed": "\ud800"}, "surrogate"),
        ({"first_click": (9, 0)}, "off the 9x9 board"),
        ({"first_click": (0, -1)}, "off the 9x9 board"),
        ({"first_click": (1, 2, 3)}, "two integers"),
        ({"first_click": ("1", "2")}, "x must be an integer"),
        ({"strategy": "fair"}, "no_guess, opening, safe, relocate, random"),
        ({"rng": None}, "pcg, mt19937"),
        ({"min_logic": "hard"}, "single, pair"),
        ({"max_3bv": -1}, "max_3bv is -1"),
        ({"version": 2}, "the only version is 1"),
        ({"strategy": "safe", "method": "repair"}, "is for strategy no_guess"),
    ],
)
def test_invalid_requests(change, message):
    with pytest.raises(InvalidRequest, match=message):
        GenerateRequest(**BEGINNER | change)


@pytest.mark.parametrize(
    ("strategy", "click", "most"),
    [
        ("opening", (2, 2), 16),
        ("no_guess", (2, 2), 16),
        ("opening", (0, 2), 19),
        ("opening", (4, 4), 21),
        ("safe", (2, 2), 24),
        ("relocate", (0, 0), 24),
        ("random", (2, 2), 25),
    ],
)
def test_one_mine_too_many_is_refused_at_once(strategy, click, most):
    assert generate(GenerateRequest(5, 5, most, "1", click, strategy)).layout.mines == most
    with pytest.raises(ImpossibleBoard, match=f"at most {most}"):
        GenerateRequest(5, 5, most + 1, "1", click, strategy)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"min_logic": "enumeration", "max_logic": "pair"}, "Relax one"),
        ({"min_3bv": 9, "max_3bv": 8}, "Relax one"),
        ({"min_3bv": 64}, "at most 63. Lower min_3bv"),
        ({"mines": 2, "min_3bv": 10**30}, "at most 16. Lower min_3bv"),
        ({"max_3bv": 0}, "Raise max_3bv"),
        ({"mines": 0, "min_logic": "pair"}, "every layout was tried. Lower min_logic"),
        ({"mines": 71, "max_3bv": 1, "min_logic": "enumeration"}, "every layout was tried"),
        ({"width": 2, "height": 3, "mines": 1, "first_click": (0, 2)}, "always needs a guess"),
        ({"width": 255, "height": 2, "mines": 51, "first_click": (0, 0)}, "even number"),
        ({"width": 5, "height": 5, "mines": 1, "first_click": (0, 0), "min_3bv": 8}, "every layout"),
    ],
)
def test_impossible_boards_are_refused_promptly(change, message, method):
    with pytest.raises(ImpossibleBoard, match=message):
        generate(GenerateRequest(**BEGINNER | change, method=method), Budget(3_000_000))


def test_a_limit_that_excludes_nothing_changes_nothing():
    loose = {"min_3bv": 0, "max_3bv": 10**30, "min_logic": "single", "max_logic": "mine_count"}
    assert generate(GenerateRequest(**BEGINNER, **loose)) == generate(GenerateRequest(**BEGINNER))


@pytest.mark.parametrize(("width", "height"), [(1, 6), (2, 4), (5, 2), (3, 3), (4, 3)])
def test_a_tiny_board_is_impossible_exactly_when_no_layout_is_fair(width, height):
    for click in all_cells(width, height):
        allowed = set(all_cells(width, height)) - {click} - neighbours(width, height, click)
        for mines in range(len(allowed) + 1):
            request = GenerateRequest(width, height, mines, "tiny", click)
            layouts = list(map(frozenset, combinations(allowed, mines)))
            assert max(plain_stats(width, height, layout)[0] for layout in layouts) <= most_3bv(request)
            if any(play(width, height, layout, click).cleared for layout in layouts):
                assert generate(request).no_guess
            else:
                with pytest.raises(ImpossibleBoard):
                    generate(request)
