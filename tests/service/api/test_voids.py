"""Boards with voids, through the routes that deal, read and solve them."""

import pytest

import noguess
from tests.service.replies import ok

CROSS = b"~?~\n111\n~?~\n"


def test_a_void_has_no_chance_and_no_risk(inline):
    reply = ok(inline.post("/v1/solve?mines=1", data=CROSS))
    assert (reply["position"], reply["legend"]) == (["~?~", "111", "~?~"], {"?": "hidden", "~": "void"})
    assert reply["probabilities"] == [[None, 0.5, None], [None] * 3, [None, 0.5, None]]
    assert reply["risk"] == [[None, "medium", None], [None] * 3, [None, "medium", None]]
    assert (reply["safe_cells"], reply["mine_cells"], reply["warnings"]) == ([], [], [])
    assert ok(inline.post("/v1/solve", json=reply)) == reply


def test_a_solution_is_drawn_without_its_voids(inline):
    lines = inline.post("/v1/solve?format=text&advice=false", data=CROSS).text.splitlines()
    assert lines[1:4] == ["0   ?", "1 1 1 1", "2   ?"]
    assert inline.post("/v1/solve?format=svg", data=CROSS).text.count("<use") == 5


def test_a_position_is_written_only_in_a_format_that_holds_voids(inline):
    assert inline.post("/v1/positions?format=text", data=CROSS).data == CROSS
    for route in ("solve", "positions"):
        refusal = inline.post(f"/v1/{route}?mines=1&format=jsminesweeper", data=CROSS)
        assert refusal.status_code == 422
        assert "has voids" in refusal.json["detail"]


@pytest.mark.parametrize(
    ("shape", "prefix"),
    [({"preset": "expert"}, "v1"), ({"mask": [".####.", *["######"] * 4], "mines": 3}, "v2")],
)
def test_a_board_in_python_has_the_code_that_the_api_gives(inline, shape, prefix):
    board = noguess.generate(seed="1", **shape)
    assert board.code == ok(inline.post("/v1/generate", json={"seed": "1", **shape}))["code"]
    assert board.code.startswith(prefix)
    assert noguess.read_layout(board.code)[:2] == (board.layout, board.first_click)
