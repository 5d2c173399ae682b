import pytest

from tests.checkout import EXAMPLES
from tests.service.replies import detail, ok, problem

TOLD = {
    "exists": {"safe_move", "wrong_flag", "warnings"},
    "area": {"safe_move", "wrong_flag", "warnings", "area"},
    "clues": {"safe_move", "wrong_flag", "warnings", "area", "clues"},
    "step": {"safe_move", "wrong_flag", "warnings", "area", "clues", "steps", "best_move"},
}


@pytest.mark.parametrize("level", TOLD)
def test_a_level_tells_no_more_than_it_allows(api, level):
    position = (EXAMPLES / "position.txt").read_bytes()
    whole = ok(api.post("/v1/hint?mines=99", data=position))
    hint = ok(api.post(f"/v1/hint?mines=99&level={level}", data=position))
    assert hint == {name: whole[name] for name in TOLD[level]}


def test_a_wrong_flag_and_a_forced_guess(api):
    flagged = ok(api.post("/v1/hint", json={"board": "?F?/121"}))
    assert (flagged["wrong_flag"], flagged["steps"][-1]["safe_cells"]) == (True, [[1, 0]])
    guess = ok(api.post("/v1/hint", json={"board": "??/11", "mines": 1}))
    assert (guess["safe_move"], guess["steps"], guess["best_move"]["mine_probability"]) == (False, [], 0.5)


def test_a_screenshot_gets_the_hint_of_its_position(api):
    picture = (EXAMPLES / "screenshot.png").read_bytes()
    read = ok(api.post("/v1/positions", data=picture))
    hint = ok(api.post("/v1/hint?near=0,0", data=picture))
    assert hint["steps"] == ok(api.post("/v1/hint?near=0,0", json=read))["steps"] != []


def test_faults_are_named(api):
    assert "Did you mean clues?" in detail(api.post("/v1/hint?level=clue", data="?1"))
    assert "off the 2x1 board" in detail(api.post("/v1/hint?near=2,0", data="?1"))
    assert problem(api.post("/v1/hint", data="?2"), "inconsistent_position")["position"] == ["?2"]
