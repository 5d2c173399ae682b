"""`continues` and `S`, through every route and format that takes a position."""

import pytest

import noguess
from tests.service.api.test_reading import codes, through_a_batch
from tests.service.replies import detail, ok, problem

ROWS = "???/111"


def test_the_clues_on_a_side_that_continues_count_cells_out_of_sight(api):
    assert "continues" not in (whole := ok(api.post("/v1/solve?mines=1", data=ROWS)))
    assert ok(api.post("/v1/solve?mines=1&continues=none", data=ROWS)) == whole | {"continues": []}
    part = ok(api.post("/v1/solve?mines=2&continues=right,left", data=ROWS))
    assert (part["continues"], part["safe_cells"], part["mines"]) == (["left", "right"], [], None)
    assert (part["probabilities"], codes(part)) == (None, ["total_unused"])
    request = {"board": ROWS, "mines": 2, "continues": ["left", "right"]}
    assert ok(api.post("/v1/solve", json=request)) == through_a_batch(api, json={"solve": [request]}) == part

    hint = ok(api.post("/v1/hint?density=0.2&continues=left,right", data=ROWS))
    assert (hint["safe_move"], hint["continues"], codes(hint)) == (False, ["left", "right"], [])
    assert hint["best_move"]["text"].startswith("No cell in plain sight is safe.")
    read = ok(api.post("/v1/positions?mines=2&continues=top", data=ROWS))
    assert (read["mines"], read["continues"], codes(read)) == (None, ["top"], ["total_unused"])


def test_a_part_stays_one_when_it_is_passed_on(inline):
    expected = ok(inline.post("/v1/solve?continues=left,right", data="??S/111"))
    text = inline.post("/v1/positions?continues=left,right&format=text", data="??S/111").text
    assert text == "Continues: left, right\n??S\n111\n"
    reply = inline.post("/v1/positions", data=text).data
    link = "http://localhost/analyse#v=2&continues=left%2Cright&board=HHS/111&end"
    for body in (text, reply, inline.post("/v1/solve", data=reply).data, link, f"See {link}."):
        assert ok(inline.post("/v1/solve", data=body)) | {"legend": {}} == expected | {"legend": {}}
    assert noguess.solve(noguess.read_position(text).position).position.continues == ("left", "right")
    assert codes(ok(inline.post("/v1/solve", data="Mines: 2\n" + text))) == ["total_unused"]
    assert (expected["mine_cells"], ok(inline.post("/v1/solve?continues=none", data=text))["mine_cells"]) == (
        [],
        [[1, 0]],
    )


@pytest.mark.parametrize("format", ["mine", "jsminesweeper"])
def test_a_format_that_cannot_hold_a_part_refuses_it(inline, format):
    route = f"/v1/positions?mines=2&format={format}"
    assert "needs a whole board" in detail(inline.post(f"{route}&continues=top", data=ROWS))
    assert inline.post(route, data="?S?/111").text == inline.post(route, data=ROWS).text


def test_a_cell_with_no_number_is_drawn_apart_from_one_that_is_proved_safe(inline):
    drawing = inline.post("/v1/solve?format=text", data="S?/0?").text
    assert "- safe, no number   S safe" in drawing
    assert "safe, no number" in inline.post("/v1/solve?format=svg", data="S?/0?").text


@pytest.mark.parametrize("given", ["up", "none,left", 3, [["left"]], ["left"] * 99])
def test_sides_that_are_none_are_refused(inline, given):
    assert "continues must be none, or any of" in detail(
        inline.post("/v1/solve", json={"board": ROWS, "continues": given})
    )


def test_a_conflict_echoes_the_sides(inline):
    assert problem(inline.post("/v1/solve?continues=top", data="8?/"), "inconsistent_position")[
        "continues"
    ] == ["top"]
