"""The examples that the manual shows pictures of."""

import runpy
from collections import Counter

import pytest

import noguess
from tests.checkout import CHECKOUT, EXAMPLES

TILINGS = runpy.run_path(str(EXAMPLES / "tilings.py"))


@pytest.mark.parametrize(
    ("name", "inner"), [("cairo", {7}), ("penrose", {7, 8, 9, 10, 11}), ("cube", {7, 8})]
)
def test_a_tiling_has_its_known_neighbours_and_a_fair_board(name, inner):
    parameters = TILINGS["as_parameters"](list(TILINGS[name]()))
    counts = Counter(map(len, parameters["topology"]["neighbours"]))
    assert {count for count in counts if count >= 7} == inner
    assert noguess.verify(noguess.generate(mines=25, seed=1, **parameters)).no_guess


def test_the_cube_has_no_edge():
    neighbours = TILINGS["as_parameters"](list(TILINGS["cube"]()))["topology"]["neighbours"]
    assert Counter(len(each) for each in neighbours if each) == {7: 8 * 3, 8: 6 * 25 - 8 * 3}


def test_the_manual_shows_what_the_example_draws(tmp_path):
    TILINGS["main"](tmp_path)
    drawn = {file.name: file.read_text("utf-8") for file in tmp_path.iterdir()}
    assert len(drawn) == 3
    assert drawn == {name: (CHECKOUT / "docs/images" / name).read_text("utf-8") for name in drawn}
