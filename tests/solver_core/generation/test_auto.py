"""The rule for `auto`, pinned on both sides of each of its edges. It may never change."""

import pytest

from solver_core.board import PRESETS
from solver_core.generation import GenerateRequest, generate
from solver_core.generation.auto import choose_method
from solver_core.kernels.budget import Budget
from solver_core.solving.logic import Logic


def method_for(width, height, mines, **limits):
    return choose_method(GenerateRequest(width, height, mines, "auto", (0, 0), **limits))


@pytest.mark.parametrize("name", PRESETS)
def test_the_presets_are_uniform_under_any_logic(name):
    for limits in [{}, *({side: logic} for side in ("min_logic", "max_logic") for logic in Logic)]:
        assert method_for(*PRESETS[name], **limits) == "uniform"


@pytest.mark.parametrize(
    ("width", "height", "limits", "most_mines"),
    [
        (10, 10, {}, 27),
        (11, 10, {}, 26),
        (16, 16, {}, 61),
        (17, 16, {}, 59),
        (30, 16, {}, 105),
        (32, 32, {}, 225),
        (33, 32, {}, 211),
        (64, 64, {}, 819),
        (65, 64, {}, 707),
        (128, 128, {}, 2785),
        (129, 128, {}, 2146),
        (255, 255, {}, 8453),
        (3, 100, {}, 27),
        (100, 4, {}, 48),
        (5, 100, {}, 60),
        (100, 6, {}, 90),
        (7, 100, {}, 105),
        (100, 8, {}, 120),
        (9, 100, {}, 153),
        (50, 50, {"max_logic": "single"}, 375),
        (50, 50, {"max_logic": "pair"}, 500),
        (50, 50, {"min_logic": "pair"}, 500),
        (50, 50, {"min_logic": "enumeration"}, 375),
        (50, 50, {"min_logic": "mine_count"}, 375),
        (100, 2, {}, 2),  # small
        (1, 100, {}, 2),  # small
    ],
)
def test_the_densest_uniform_board_comes_quickly_and_one_more_mine_is_repaired(
    width, height, limits, most_mines
):
    assert method_for(width, height, most_mines + 1, **limits) == "repair"
    request = GenerateRequest(width, height, most_mines, "auto", (0, 0), **limits)
    assert generate(request, Budget(200_000_000)).method == "uniform"


def test_a_sparse_board_that_must_be_hard_is_repaired():
    assert [method_for(50, 50, mines, min_logic="pair") for mines in (249, 250)] == ["repair", "uniform"]
    assert method_for(50, 50, 249, min_logic="single") == "uniform"


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("beginner", 6, 26), ("intermediate", 40, 93), ("expert", 128, 219), ("evil", 179, 280)],
)
def test_a_preset_is_repaired_only_for_an_unusual_3bv(name, low, high):
    assert [method_for(*PRESETS[name], max_3bv=limit) for limit in (low - 1, low)] == ["repair", "uniform"]
    assert [method_for(*PRESETS[name], min_3bv=limit) for limit in (high, high + 1)] == ["uniform", "repair"]


def test_other_3bv_limits_are_repaired_unless_the_board_is_small():
    assert method_for(20, 20, 60, min_3bv=90) == "repair"
    assert method_for(*PRESETS["expert"], min_3bv=170, max_logic="single") == "repair"
    assert method_for(5, 5, 10, min_3bv=5) == "uniform"
    assert method_for(6, 5, 10, min_3bv=5) == "repair"
