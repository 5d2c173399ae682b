import pytest

from solver_core.solving.explanation import explain_position
from tests.grids import position_of
from tests.reference.grid import orientations
from tests.reference.steps import check_position


def patterns_in(rows, trust_flags=False):
    steps = explain_position(position_of(rows), None, trust_flags)
    check_position(rows, None, trust_flags, steps)
    return [step.pattern for step in steps if step.pattern]


@pytest.mark.parametrize(
    ("position", "pattern"),
    [
        ("????/1111", "1-1"),
        ("????/?12?/????", None),
        ("???/121", "1-2-1"),
        ("?????/11211/00000", "1-2-1"),
        ("????/1221", "1-2-2-1"),
        ("????????/11122111/00000000", "1-2-2-1"),
        ("??????/122221", "1-2"),
        ("???/1?1", None),
    ],
)
def test_a_pattern_is_named_in_every_orientation(position, pattern):
    for rows in orientations(position.split("/")):
        assert patterns_in(rows)[:1] == ([pattern] if pattern else []), rows


@pytest.mark.parametrize("trust_flags", [False, True])
@pytest.mark.parametrize(
    ("position", "pattern"),
    [
        ("????/2222/F11F", "1-1"),
        ("??????/233332/1F11F1", "1-2"),
        ("???/232/1F1", "1-2-1"),
        ("????/2331/1F10", "1-2-2-1"),
    ],
)
def test_a_pattern_is_named_after_known_mines_are_subtracted(position, pattern, trust_flags):
    for rows in orientations(position.split("/")):
        assert patterns_in(rows, trust_flags)[0] == pattern, rows


@pytest.mark.parametrize("position", ["?????/?121?/?????", "??????/?1221?/??????", "???/121/???"])
def test_numbers_that_only_look_like_a_wall_pattern_are_not_named(position):
    for rows in orientations(position.split("/")):
        assert not {"1-2-1", "1-2-2-1"} & set(patterns_in(rows)), rows
