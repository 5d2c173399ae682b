"""The reference's own parts agree with each other, and with answers worked out on paper."""

from fractions import Fraction
from random import Random

import pytest

from tests.reference import backtracking, brute_force, game_tree, graphs
from tests.reference.closures import closure
from tests.reference.grid import Rows, Tiling, cells_showing, neighbours, size_of
from tests.reference.makers import doubtful_position
from tests.reference.player import play


def test_brute_force_weights_layouts():
    assert brute_force.probabilities(["?1?1???"], mines=2)[2, 0] == Fraction(2, 3)
    assert brute_force.probabilities(["?1?1?"], density=0.25)[2, 0] == Fraction(3, 4)
    assert brute_force.feasible_totals(["??1??"]) == [1, 2, 3]
    assert brute_force.verdicts(["?F?", "121"], 2, trust_flags=True) is None


@pytest.mark.parametrize(
    "make",
    [
        lambda rng: doubtful_position(rng, max_hidden=8),
        lambda rng: doubtful_position(rng, max_hidden=8, shaped=True),
        lambda rng: graphs.with_doubts(rng, graphs.small_position(rng)),
    ],
    ids=["rectangles", "shapes", "graphs"],
)
def test_backtracking_and_closures_equal_brute_force(make):
    rng = Random(1)
    impossible = 0
    for _ in range(300):
        (rows, mines), trust = make(rng), rng.random() < 0.5
        layouts, chances = backtracking.layouts_and_probabilities(rows, mines, trust)
        assert layouts == len(brute_force.layouts(rows, mines, trust))
        assert chances == brute_force.probabilities(rows, mines, None, trust)
        assert closure(rows, "enumeration", mines, trust) == brute_force.verdicts(rows, None, trust)
        assert closure(rows, "mine_count", mines, trust) == brute_force.verdicts(rows, mines, trust)
        impossible += layouts == 0
    assert 50 < impossible < 250


def test_pair_sees_what_single_does_not():
    assert closure(["???", "121"], "single") == {}
    assert closure(["???", "121"], "pair") == {(0, 0): True, (1, 0): False, (2, 0): True}


@pytest.mark.parametrize(
    ("width", "height", "layout", "first_click", "logic"),
    [
        (3, 1, {(2, 0)}, (0, 0), "single"),
        (3, 3, {(0, 0), (2, 0)}, (1, 2), "pair"),
        (4, 1, {(2, 0)}, (0, 0), "mine_count"),
        (2, 3, {(0, 0)}, (0, 2), None),
        (2, 3, {(0, 0)}, (0, 0), None),
    ],
)
def test_player_names_the_weakest_logic(width, height, layout, first_click, logic):
    outcome = play(width, height, layout, first_click)
    assert (outcome.cleared, outcome.logic) == (logic is not None, logic)


def test_no_flood_crosses_a_void():
    assert play(5, 1, {(4, 0)}, (0, 0), voids={(2, 0)}).rows == ["00~??"]
    outcome = play(5, 1, set(), (0, 0), voids={(2, 0)})
    assert (outcome.logic, outcome.rows) == ("mine_count", ["00~00"])


def test_game_tree():
    assert game_tree.wins(["??", "11", "00"], 1) == (2, 1, {(0, 0): 1, (1, 0): 1})
    assert game_tree.wins(["???"], 1) == (3, 2, {(0, 0): 2, (1, 0): 1, (2, 0): 2})
    assert game_tree.dead_cells(["???"], 1) == [(1, 0)]


@pytest.mark.parametrize(
    ("tiling", "picture"),
    [
        (Tiling("hex"), ".###./.#o#./..#.."),
        (Tiling("hex"), ".#.../#o#../###.."),
        (Tiling("triangle"), ".###./##o##/#####"),
        (Tiling("triangle"), "####./#o##./###.."),
        (Tiling("knight"), "o..../..#../.#..."),
        (Tiling("square", wrap=True), "o#.#/##.#"),
        (Tiling(offsets=[(2, 0), (-2, 0), (4, 0), (-4, 0)], wrap=True), "o.#."),
    ],
)
def test_neighbours_are_as_drawn(tiling, picture):
    rows = picture.split("/")
    [cell] = cells_showing(rows, "o")
    assert neighbours(*size_of(rows), cell, tiling) == set(cells_showing(rows, "#"))


def test_a_position_carries_its_tiling():
    star = graphs.graph_of(11, [(0, leaf) for leaf in range(1, 11)])
    assert brute_force.feasible_totals(Rows(["a" + "?" * 10], star)) == [10]
