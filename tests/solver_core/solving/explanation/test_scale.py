"""Huge boards, and the budget. Cost is compared in counted work, never in time."""

from random import Random
from threading import Thread

import pytest

from solver_core.board import Layout
from solver_core.errors import Cancelled, TooHard
from solver_core.kernels.budget import Budget
from solver_core.solving.explanation import explain_layout, explain_position
from solver_core.solving.logic import Logic
from solver_core.solving.solver import closure
from tests.grids import plain_verdicts, position_of
from tests.reference import makers


def random_board(side):
    centre = side // 2, side // 2
    return Layout.from_mines(
        side, side, makers.random_layout(Random(1), side, side, side * side // 7, centre)
    ), centre


def work_of(explain, *arguments):
    budget = Budget()
    return explain(*arguments, budget), budget.spent


def test_a_path_costs_the_same_a_step_on_ten_times_the_cells():
    (small, small_work), (large, large_work) = (
        work_of(explain_layout, *random_board(side)) for side in (80, 255)
    )
    assert len(large) > 8 * len(small) > 8000
    assert large_work / len(large) < 1.2 * small_work / len(small)


def test_a_huge_position_is_explained_in_full_with_short_steps():
    rows, mines = makers.scattered_position(Random(2), 255, 255, 13000)
    position = position_of(rows)
    steps = explain_position(position, mines, False, Budget(work=1_000_000_000))
    told = [(cell, cell in step.mine_cells) for step in steps for cell in step.safe_cells + step.mine_cells]
    assert sorted(told) == sorted(
        plain_verdicts(closure(position, Logic.MINE_COUNT, mines, False), 255).items()
    )
    assert max(len(step.clues) for step in steps) <= 16


def test_a_count_over_thousands_of_components_is_told_once():
    """Each `?7?7?` between flags holds at least one mine, and the total allows no more."""
    position = position_of(["F" * 252, "?7?7?F" * 42, "F" * 252] * 64)
    steps = explain_position(position, position.flags + 42 * 64, True, Budget(work=1_000_000_000))
    assert [len(step.clues) for step in steps if step.logic == Logic.MINE_COUNT] == [42 * 64]
    assert sum(len(step.safe_cells) + len(step.mine_cells) for step in steps) == 3 * 42 * 64
    assert max(len(step.text) for step in steps) < 300


def test_a_flood_over_the_largest_board_needs_no_step():
    assert explain_layout(Layout.from_mines(255, 255, [(254, 254)]), (0, 0)) == ()


def test_the_steps_do_not_depend_on_the_budget():
    rows, mines = makers.scattered_position(Random(3), 30, 16, 99)
    steps, work = work_of(explain_position, position_of(rows), mines, False)
    assert explain_position(position_of(rows), mines, False, Budget(work=work)) == steps
    for short in range(0, work, work // 50):
        with pytest.raises(TooHard):
            explain_position(position_of(rows), mines, False, Budget(work=short))


def test_too_little_memory_is_an_error():
    for memory in range(0, 3_000_000, 150_000):
        with pytest.raises(TooHard, match="memory"):
            explain_position(position_of(["?" * 255] * 255), 1, False, Budget(memory=memory))


def test_a_cancel_stops_a_path_under_way():
    board, budget = random_board(255), Budget()

    def cancel_once_started():
        while budget.spent < 10_000_000:
            pass
        budget.cancel()

    Thread(target=cancel_once_started, daemon=True).start()
    with pytest.raises(Cancelled):
        explain_layout(*board, budget)
