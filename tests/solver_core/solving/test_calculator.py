from itertools import combinations

import pytest

from solver_core.errors import InconsistentPosition, InvalidRequest
from solver_core.solving.calculator import Calculation, calculate
from solver_core.solving.risk import Risk


def test_worked_examples():
    assert calculate(1, 3) == Calculation(1 / 3, 2 / 3, 1, None, Risk.MEDIUM, 0.5)
    assert calculate(2, 2, remaining=3) == Calculation(1, 0, 2, 1, Risk.MINE, None)
    assert calculate(0, 1, remaining=0) == Calculation(0, 1, 0, 0, Risk.SAFE, None)
    assert [calculate(adjacent, 4).risk for adjacent in (1, 3)] == [Risk.LOW, Risk.HIGH]


@pytest.mark.parametrize("unrevealed", range(1, 9))
def test_against_counting_the_layouts(unrevealed):
    for adjacent in range(unrevealed + 1):
        layouts = list(combinations(range(unrevealed), adjacent))
        first_safe = [layout for layout in layouts if 0 not in layout]
        both_safe = [layout for layout in first_safe if 1 not in layout]
        result = calculate(adjacent, unrevealed)
        assert result.safe_probability == len(first_safe) / len(layouts)
        assert result.mine_probability == (len(layouts) - len(first_safe)) / len(layouts)
        can_arise = first_safe and unrevealed > 1
        assert result.safe_after_one_safe == (len(both_safe) / len(first_safe) if can_arise else None)


@pytest.mark.parametrize("arguments", [(3, 2), (2, 3, 1)])
def test_impossible_states(arguments):
    with pytest.raises(InconsistentPosition, match="impossible"):
        calculate(*arguments)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [((-1, 2), "adjacent"), ((0, 0), "unrevealed"), ((1, 9), "unrevealed"), ((0, 1, -1), "remaining")],
)
def test_numbers_out_of_range(arguments, name):
    with pytest.raises(InvalidRequest, match=name):
        calculate(*arguments)
