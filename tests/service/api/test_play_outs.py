"""`/v1/simulations` from a position."""

import json

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.service.replies import detail, finished, ok, problem

ENDING = {"board": "???~/?21?/????", "mines": 3, "games": 60, "seed": "s"}


def test_the_service_and_the_command_give_one_result_on_any_number_of_cores(api):
    result = finished(api, api.post("/v1/simulations", json=ENDING | {"candidates": [[3, 1], [0, 0]]}))[
        "result"
    ]
    assert [move["cell"] for move in result["candidates"]] == [[3, 1], [0, 0]]
    assert (result["games"], result["wins"]) == (60, result["candidates"][0]["wins"])
    for jobs in "13":
        command = f"simulate - --mines 3 --games 60 --seed s --candidates 3,1;0,0 --json -j {jobs}"
        assert json.loads(CliRunner().invoke(main, command, ENDING["board"]).stdout) == result


def test_the_candidates_are_by_default_the_best_move_and_its_rivals(inline):
    move = ok(inline.post("/v1/solve?mines=3", data=ENDING["board"]))["best_move"]
    result = finished(inline, inline.post("/v1/simulations?mines=3&games=5", data=ENDING["board"]))["result"]
    cells = [each["cell"] for each in (move, *move["alternatives"])]
    assert [each["cell"] for each in result["candidates"]] == cells


def test_whole_games_keep_the_form_of_their_result_at_any_effort(inline):
    result = finished(inline, inline.post("/v1/simulations", json={"games": 3, "effort": "deep"}))["result"]
    assert result["games"] == 3
    assert result.keys().isdisjoint({"candidates", "warnings"})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"mines": None}, "give mines"),
        ({"preset": "expert"}, "preset is for dealing boards"),
        ({"candidates": [[1, 1]]}, "1,1 is already open"),
        ({"board": None, "candidates": "all"}, "give board too"),
        ({"board": "1?", "mines": 1}, "nothing to play"),
        ({"board": ["?" * 30] * 30, "candidates": "all"}, "play out at most 500"),
        ({"candidates": "all", "games": 900_000}, "games times candidates is too large"),
        ({"seed": "\ud800"}, "surrogate"),
    ],
)
def test_a_play_out_that_cannot_be_run_is_refused_at_once(inline, change, words):
    assert words in detail(inline.post("/v1/simulations", data=json.dumps(ENDING | change)))


def test_an_impossible_position_is_refused_with_the_totals_that_fit(inline):
    reply = inline.post("/v1/simulations", json={"board": "?1?", "mines": 2})
    assert problem(reply, "inconsistent_position")["feasible_mines"] == [[1, 1]]
