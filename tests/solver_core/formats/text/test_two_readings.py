"""Symbols and lines that could mean two things."""

import numpy as np
import pytest

import noguess
from solver_core.errors import AmbiguousSymbol, InvalidRequest
from solver_core.formats import read_position


def read(source, **options):
    found = read_position(source, **options)
    return "/".join(found.position.rows), found.mines, [warning.code for warning in found.warnings]


@pytest.mark.parametrize("line", ["n = 1", "N=1", "n: 1", "m = 1;", "(n = 1)"])
def test_a_total_may_be_called_n(line):
    solution = noguess.solve(f"? ? ? ? ?\n1 1 1 ? ?\n\n{line}\n")
    assert (solution.mines, solution.mine_cells, len(solution.safe_cells)) == (1, [(1, 0)], 6)


@pytest.mark.parametrize("line", ["k = 12", "Minen: 2", "2 to find"])
def test_a_number_that_is_not_used_is_named(line):
    (warning,) = read_position(f"???\n121\n\n{line}\n").warnings
    assert (warning.code, line.lower() in warning.detail) == ("ignored_text", True)
    assert noguess.solve(f"???\n121\n\n{line}\n", mines=2).warnings == ()


@pytest.mark.parametrize("line", ["Saved 2026-03-01 10:30", "Game #12", "Look at (1,0)", "Version 1.5"])
def test_a_number_that_cannot_be_a_total_is_passed_over(line):
    assert read(f"{line}\n???\n121\n") == ("???/121", None, [])


@pytest.mark.parametrize(
    ("source", "rows", "warnings"),
    [
        (".?..\n121.\n", "????/121?", []),
        ("01?\n01.\n", "01?/01?", []),
        ("001.\n112?\n..?.\n", "001?/112?/????", []),
        (".1?\n.1?\n", "01?/01?", []),
        ("?2.\n12.\n", "?2?/12?", ["other_reading"]),
        ("..?1?\n", "00?1?", ["other_reading"]),
    ],
)
def test_a_dot_beside_a_question_mark_is_whichever_fits(source, rows, warnings):
    assert read(source) == (rows, None, warnings)


def test_what_fits_depends_on_the_sides():
    assert read("?2./")[0] == "?2?"
    assert read("?2./", continues="top")[0] == read("Continues: top\n?2.\n")[0] == "?20"


OWN = [[11, 9, 11], [1, 1, 1], [11, 9, 11]]


@pytest.mark.parametrize(
    "source",
    [OWN, np.array(OWN, np.uint8), np.array(OWN, float), str(np.array(OWN)), repr(np.array(OWN)), str(OWN)],
    ids=["lists", "bytes", "floats", "printed", "shown", "json"],
)
def test_an_array_is_read_as_the_project_writes_it(source):
    assert read(source) == read(source, legend={"9": "hidden"}) == ("~?~/111/~?~", None, [])
    assert noguess.solve(source, mines=1).safe_cells == []


def test_an_array_with_no_nine_is_read_as_whichever_fits():
    assert read([[9, 10], [1, 1]])[0] == "?F/11"
    assert read([[10, 10], [1, 1]])[0] == "??/11"
    assert read([[11, 10, 10], [1, 1, 1]], legend="11:flag")[0] == "F??/111"
    assert read([[11, 10], [2, 2]])[0] == "F?/22"
    assert read([[9, 10, 11], [1, 1, 1]], legend="9:zero")[0] == "0?F/111"
    for both_fit in ([[11, 10], [1, 1]], [[10, 11, 10], [1, 2, 1]]):
        with pytest.raises(AmbiguousSymbol, match="10:flag,11:void or 10:hidden,11:flag"):
            read(both_fit)
    assert read([[11, 10], [1, 1]], legend="10:flag,11:void")[0] == "~F/11"


@pytest.mark.parametrize("source", ["11\n19\n", [[9, -1], [1, 1]], [[9, 12], [1, 1]]])
def test_a_nine_is_unknown_anywhere_else(source):
    with pytest.raises(InvalidRequest, match="unknown symbol '9'"):
        read(source)
