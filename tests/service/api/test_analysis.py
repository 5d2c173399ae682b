"""`candidates`, `why` and `effort` on `/v1/solve`."""

import pytest

from noguess.operations.solve import SolveTask
from noguess.settings import Settings
from tests.service.replies import detail, ok

ENDING = "????/?21?/????"


@pytest.mark.parametrize("cells", ["0,0;3,2", "0,0 3,2", "(0,0),(3,2)", "[[0, 0], [3, 2]]", "0,0;3,2;0,0"])
def test_candidates_in_a_query_are_those_of_a_body(inline, cells):
    in_body = ok(inline.post("/v1/solve", json={"board": ENDING, "mines": 3, "candidates": [[0, 0], [3, 2]]}))
    assert [candidate["cell"] for candidate in in_body["candidates"]] == [[0, 0], [3, 2]]
    assert (
        ok(inline.post("/v1/solve", query_string={"mines": 3, "candidates": cells}, data=ENDING)) == in_body
    )


def test_all_the_candidates_include_the_best_move(api):
    reply = ok(api.post("/v1/solve?mines=3&candidates=all", data=ENDING))
    best = max(reply["candidates"], key=lambda candidate: candidate["score"])
    assert len(reply["candidates"]) == 10
    assert best["score"] == best["win_probability"] == reply["best_move"]["score"]


@pytest.mark.parametrize(
    "cells", ["", "0", "0,0;1", "-1,0", "0,0.5", "1 2", "none", [], [0, 0], [[0, 0, 0]], 5]
)
def test_what_is_no_list_of_cells_is_refused(inline, cells):
    reply = inline.post("/v1/solve", json={"board": ENDING, "mines": 3, "candidates": cells})
    assert detail(reply).startswith("candidates must be all, or cells")


def test_why_gives_only_the_steps_to_one_cell(api):
    rows = "???????/1212121"
    every = ok(api.post("/v1/solve?explain", data=rows))["steps"]
    steps = ok(api.post("/v1/solve?why=1,0&explain", data=rows))["steps"]
    assert [1, 0] in steps[-1]["safe_cells"]
    assert len(steps) < len(every)


def test_why_may_rest_on_a_trusted_flag(inline):
    [step] = ok(inline.post("/v1/solve?why=2,0&flags=trust", data="F1?"))["steps"]
    assert step["safe_cells"] == [[2, 0]]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("why=2,0", "not decided"),
        ("why=1,0", "already open"),
        ("why=3,0", "no part of the board"),
        ("why=4,0", "off the 4x1 board"),
        ("why=0,0&flags=trust", "without proof"),
    ],
)
def test_why_refuses_a_cell_with_nothing_to_prove(inline, query, words):
    assert words in detail(inline.post(f"/v1/solve?{query}", data="F1?~"))


def test_deep_effort_searches_a_larger_endgame_and_always_as_a_job(inline):
    rows = "?????/?2???/?????/?????"
    assert ok(inline.post("/v1/solve?mines=6", data=rows))["best_move"]["reason"] == "lookahead"
    assert ok(inline.post("/v1/solve?mines=6&effort=deep", data=rows))["best_move"]["reason"] == "endgame"
    assert not SolveTask.load({"board": "?1", "effort": "deep"}, Settings()).runs_inline
