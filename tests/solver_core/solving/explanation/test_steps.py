"""Every step passes the independent checker, and together they decide all that can be decided."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from solver_core.board import Layout
from solver_core.errors import InconsistentPosition, InvalidRequest
from solver_core.solving.explanation import explain_layout, explain_position
from solver_core.solving.logic import Logic
from tests.grids import position_of
from tests.reference import brute_force, makers
from tests.reference.closures import LOGICS, closure
from tests.reference.player import play
from tests.reference.steps import check_path, check_position


def test_small_positions_are_explained_in_full():
    rng, seen = Random(1), Counter()
    for _ in range(2500):
        rows, mines = makers.doubtful_position(rng, max_hidden=9)
        total, trust = rng.choice([mines, mines, None]), rng.random() < 0.3
        expected = brute_force.verdicts(rows, total, trust)
        if expected is None:
            with pytest.raises(InconsistentPosition):
                explain_position(position_of(rows), total, trust)
            seen["impossible"] += 1
        else:
            steps = explain_position(position_of(rows), total, trust)
            assert check_position(rows, total, trust, steps) == expected, rows
            seen.update(step.logic for step in steps)
    assert set(seen) == {*LOGICS, "impossible"}


@pytest.mark.slow
def test_scattered_positions_are_explained_in_full():
    rng, seen = Random(2), Counter()
    for _ in range(150):
        rows, mines = makers.scattered_position(rng, 8, 6, rng.randint(10, 18), rng.uniform(0.3, 0.6))
        steps = explain_position(position_of(rows), mines)
        assert check_position(rows, mines, False, steps) == closure(rows, "mine_count", mines), rows
        seen.update(step.logic for step in steps)
    assert seen["enumeration"] > 40


@pytest.mark.slow
def test_extreme_totals_are_explained_in_full():
    rng, counted = Random(3), 0
    for _ in range(150):
        rows, _ = makers.scattered_position(rng, 6, 5, rng.randint(5, 12), 0.3)
        totals = [total for total in range(31) if closure(rows, "mine_count", total) is not None]
        mines = rng.choice(totals[:2] + totals[-2:])
        steps = explain_position(position_of(rows), mines)
        assert check_position(rows, mines, False, steps) == closure(rows, "mine_count", mines), rows
        counted += sum(step.logic == "mine_count" for step in steps)
    assert counted > 80


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "mines", "boards"),
    [(1, 1, 0, 1), (9, 1, 2, 30), (1, 9, 2, 30), (5, 5, 6, 300), (9, 9, 17, 100), (30, 16, 99, 8)],
)
def test_a_path_goes_as_far_as_the_plain_player(width, height, mines, boards):
    rng = Random(4)
    for _ in range(boards):
        click = rng.randrange(width), rng.randrange(height)
        layout = makers.random_layout(rng, width, height, mines, click)
        steps = explain_layout(Layout.from_mines(width, height, layout), click)
        outcome = play(width, height, layout, click)
        assert check_path(width, height, layout, click, steps) == outcome.rows
        if outcome.cleared:
            assert max((step.logic for step in steps), key=LOGICS.index, default="single") == outcome.logic


def test_a_click_on_a_mine_has_no_path():
    assert explain_layout(Layout.from_mines(3, 1, [(0, 0)]), (0, 0)) == ()


def test_a_click_off_the_board_is_refused():
    with pytest.raises(InvalidRequest, match="off the 3x1 board"):
        explain_layout(Layout.from_mines(3, 1, []), (0, 1))


def test_a_trusted_flag_is_given_and_a_checked_one_is_proved():
    position = position_of("1F1?")
    assert [step.mine_cells for step in explain_position(position, None, False)] == [((1, 0),), ()]
    assert [step.safe_cells for step in explain_position(position, None, True)] == [((3, 0),)]


@pytest.mark.parametrize(
    ("forgery", "complaint"),
    [
        ({"safe_cells": ((1, 0),)}, "does not follow"),
        ({"clues": ((0, 1),)}, "does not follow"),
        ({"logic": Logic.SINGLE}, "does not follow"),
        ({"logic": Logic.ENUMERATION}, "pair is not stuck"),
        ({"clues": ((0, 1), (1, 1), (4, 1))}, "needless clue"),
        ({"pattern": "1-2"}, "wrong pattern"),
    ],
)
def test_the_checker_catches_a_forged_step(forgery, complaint):
    rows = ["?????", "11111"]
    step = explain_position(position_of(rows))[0]
    check_position(rows, None, False, [step])
    with pytest.raises(AssertionError, match=complaint):
        check_position(rows, None, False, [replace(step, **forgery)])
