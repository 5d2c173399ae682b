"""`/v1/boards` and `/v1/verify`."""

from io import BytesIO

import pytest

from solver_core.formats import READABLE_FORMATS, WRITABLE_FORMATS
from tests.service.replies import detail, finished, ok

ROWS = ["...*", "....", ".*.."]
GRID = [[0, 0, 1, -1], [1, 1, 2, 1], [1, -1, 1, 0]]


def test_a_code_gives_the_board_less_what_it_cannot_know(api):
    board = ok(api.get("/v1/generate?width=11&height=7&mines=12&seed=1&first_click=0,6"))
    for name in ("seed", "strategy", "rng", "method", "version"):
        del board[name]
    del board["stats"]["attempts"]
    board["warnings"] = []
    assert ok(api.get(f"/v1/boards/{board['code']}")) == board
    assert ok(api.post("/v1/boards", json={"code": board["code"]})) == board
    job = api.get(f"/v1/boards/{board['code']}", headers={"Prefer": "respond-async"})
    assert finished(api, job)["result"] == board == ok(api.get(f"{job.location}/result"))


def test_a_cut_or_damaged_code_is_an_error(inline):
    code = inline.get("/v1/generate?seed=1").json["code"]
    for damaged in (code[:-1], code[:8] + ("A" if code[8] != "A" else "B") + code[9:], "é"):
        assert "code" in detail(inline.get(f"/v1/boards/{damaged}"))


@pytest.mark.parametrize("name", sorted(set(WRITABLE_FORMATS) & set(READABLE_FORMATS)))
def test_a_downloaded_file_is_read_back_with_its_first_click(api, name):
    download = api.post("/v1/boards", json={"board": ROWS, "first_click": [0, 0], "format": name})
    assert ok(api.post("/v1/boards", data=download.data))["grid"] == GRID
    file_name = download.headers["Content-Disposition"].split('"')[1]
    verdict = ok(api.post("/v1/verify", data={"file": (BytesIO(download.data), file_name)}))
    assert (verdict["first_click"], verdict["stats"]["3bv"]) == ([0, 0], 3)


def test_a_layout_with_no_first_click_is_not_called_fair_or_unfair(api):
    board = ok(api.post("/v1/boards", json={"board": GRID}))
    assert (board["first_click"], board["no_guess"]) == (None, None)
    assert board["stats"] == {"3bv": 3, "openings": 2, "islands": 1, "logic": None}
    assert "X-First-Click" not in api.post("/v1/boards?format=mbf", json={"board": GRID}).headers


def test_starts_are_the_clicks_that_verify(api):
    rows = ["*....", ".....", "...*."]
    fair = [
        [x, y]
        for y in range(3)
        for x in range(5)
        if ok(api.post("/v1/verify", json={"board": rows, "first_click": [x, y]}))["no_guess"]
    ]
    assert 0 < len(fair) < 13
    assert ok(api.post("/v1/verify", json={"board": rows}))["starts"] == fair


def test_explain_gives_the_path_and_a_given_click_beats_the_codes(api):
    board = ok(api.get("/v1/generate?seed=7&min_logic=pair"))
    verdict = ok(api.post("/v1/verify", json={"code": board["code"], "explain": True}))
    assert (verdict["no_guess"], verdict["position"]) == (True, None)
    assert board["stats"]["logic"] in {step["logic"] for step in verdict["steps"]}
    on_a_mine = {"code": board["code"], "first_click": board["mine_cells"][0]}
    assert ok(api.post("/v1/verify", json=on_a_mine))["no_guess"] is False


def test_input_format_overrides_detection(inline):
    assert ok(inline.post("/v1/boards?input_format=llama", data="b=0403&m=210"))["grid"] == GRID
    detail(inline.post("/v1/boards?input_format=tatham", data="b=0403&m=210"))


@pytest.mark.parametrize("body", [{}, {"board": ROWS, "code": "x"}])
@pytest.mark.parametrize("route", ["/v1/boards", "/v1/verify"])
def test_exactly_one_layout_is_needed(inline, route, body):
    assert "Give one layout" in detail(inline.post(route, json=body))
