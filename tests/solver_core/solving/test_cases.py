"""Faults that other solvers have shipped, each with a small position that shows it."""

from fractions import Fraction
from math import fsum
from random import Random

import pytest

from solver_core.errors import InconsistentPosition
from solver_core.solving.solution import Flags, SolveRequest
from solver_core.solving.solver import solve
from tests.grids import position_of
from tests.reference import makers
from tests.reference.grid import hidden_cells

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def solved(rows, **options):
    return solve(SolveRequest(position_of(rows), **options))


def refusal(rows, **options):
    with pytest.raises(InconsistentPosition) as caught:
        solved(rows, **options)
    return caught.value


def hidden_chances(row, mines):
    solution = solved(row, mines=mines, exact=True)
    assert solution.probabilities[0] == pytest.approx(solution.fractions[0])
    return [fraction for fraction in solution.fractions[0] if fraction is not None]


@pytest.mark.parametrize(("mines", "ends"), [(1, 0), (2, HALF), (3, 1)])
def test_the_total_is_not_ignored(mines, ends):
    assert hidden_chances("??1??", mines) == [ends, HALF, HALF, ends]


@pytest.mark.parametrize("mines", [0, 4])
def test_a_total_that_does_not_fit_names_those_that_do(mines):
    assert refusal("??1??", mines=mines).feasible_mines == [(1, 3)]


def test_the_total_ties_components_together():
    assert solved("?1?1???1?1?", mines=2).mine_cells == [(2, 0), (8, 0)]
    assert hidden_chances("?1?1???1?1?", 3) == [THIRD, 2 * THIRD, THIRD, THIRD, THIRD, 2 * THIRD, THIRD]


def test_arrangements_are_weighted_by_the_interior():
    assert hidden_chances("?1?1???", 2)[1] == 2 * THIRD


def test_counts_do_not_overflow():
    chances = solved(["1" + "?" * 49] + ["?" * 50] * 49, mines=500).probabilities
    for x, y in hidden_cells(["1" + "?" * 49] + ["?" * 50] * 49):
        assert chances[y][x] == pytest.approx(1 / 3 if max(x, y) == 1 else 499 / 2496, rel=1e-12)


@pytest.mark.parametrize("mines", [1, 100])
def test_an_impossible_total_is_not_clamped(mines):
    error = refusal(["?" * 8] * 3 + ["???2????"] + ["?" * 8] * 4, mines=mines)
    assert error.feasible_mines == [(2, 57)]
    assert "2 to 57" in str(error)


@pytest.mark.parametrize("options", [{}, {"mines": 3}, {"density": 0.2}])
def test_an_impossible_clue_is_pointed_out(options):
    error = refusal("4?/??", **options)
    assert error.cells == [(0, 0)]
    assert "the 4 at (0,0) has room for only 3 mines" in str(error)


def test_a_wrong_flag_is_not_believed():
    solution = solved("?F?/121", mines=2)
    assert solution.safe_cells == solution.wrong_flags == [(1, 0)]
    assert "flags=check" in str(refusal("?F?/121", mines=2, flags=Flags.TRUST))


def test_the_total_is_not_taken_for_the_counter():
    assert "mines_left" in str(refusal("???/231/F10", mines=2))
    assert solved("???/231/F10", mines=3).safe_cells == [(1, 0)]
    assert solved("???/231/F10", mines_left=2).safe_cells == [(1, 0)]


def test_verdicts_probabilities_and_steps_agree():
    rng = Random(1)
    for _ in range(10):
        rows, mines = makers.scattered_position(rng, 30, 16, 99)
        solution = solved(rows, mines=mines, explain=True, advice=False)
        grid = solution.probabilities
        chances = {(x, y): grid[y][x] for x, y in hidden_cells(rows)}
        assert [cell for cell, chance in chances.items() if chance == 0] == solution.safe_cells
        assert [cell for cell, chance in chances.items() if chance == 1] == solution.mine_cells
        assert fsum(chances.values()) == pytest.approx(mines)
        assert {cell for step in solution.steps for cell in step.safe_cells} == set(solution.safe_cells)
        assert {cell for step in solution.steps for cell in step.mine_cells} == set(solution.mine_cells)
