import pytest

from tests.service.replies import detail, lines, ok


def test_rate_adds_three_stats_and_changes_nothing_else(api):
    plain, rated = (ok(api.get(f"/v1/generate?preset=expert&seed=golden{more}")) for more in ("", "&rate"))
    added = {name: rated["stats"].pop(name) for name in ("difficulty", "rating", "stalls")}
    assert rated == plain
    assert added == {
        "difficulty": "fiendish",
        "rating": 1186,
        "stalls": {"simple_count": 0, "pair": 7, "short_chain": 0, "long_chain": 0, "count": 1},
    }


def test_a_board_that_needs_a_guess_has_a_null_rating(api):
    board = ok(api.get("/v1/generate?preset=expert&seed=1&strategy=safe&rate=true"))
    assert not board["no_guess"]
    assert [board["stats"][name] for name in ("difficulty", "rating", "stalls")] == [None] * 3


def test_verify_rates_a_board_as_generate_does(api):
    board = ok(api.get("/v1/generate?difficulty=hard&seed=1"))
    stats = ok(api.post("/v1/verify", json={"code": board["code"], "rate": True}))["stats"]
    assert stats | {"attempts": board["stats"]["attempts"]} == board["stats"]
    assert "rating" not in ok(api.post("/v1/verify", json={"code": board["code"]}))["stats"]
    unfair = {"board": ["*.", "..", ".."], "rate": True}
    assert ok(api.post("/v1/verify", json=unfair | {"first_click": [0, 2]}))["stats"]["rating"] is None
    assert "rate needs a first_click" in detail(api.post("/v1/verify", json=unfair))


def test_the_solver_goes_on_from_a_lesson_with_its_step(api):
    board = ok(api.get("/v1/generate?pattern=1-2-1&seed=1"))
    position, step = board["lesson"]["position"], board["lesson"]["step"]
    assert [position[y][x] for x, y in step["clues"]] == ["1", "2", "1"]
    request = {"board": position, "mines": 10, "flags": "trust", "explain": True}
    assert ok(api.post("/v1/solve", json=request))["steps"][0] == step
    assert "rating" not in board["stats"]


@pytest.mark.parametrize(
    "limits",
    [
        {"difficulty": "hard"},
        {"min_rating": 1100, "pattern": "count"},
        {"pattern": "1-2"},
        {"rate": True, "strategy": "safe"},
    ],
)
def test_a_batch_gives_what_generate_does(api, limits):
    batch = api.post("/v1/batches", json={"generate": limits | {"seed": "s"}, "count": 4})
    alone = [ok(api.post("/v1/generate", json=limits | {"seed": f"s/{index}"})) for index in range(4)]
    expected = [{"index": index} | board for index, board in enumerate(alone)]
    assert lines(api.get(f"{batch.location}/results")) == expected


def test_a_batch_with_limits_that_contradict_is_refused(api):
    reply = api.post("/v1/batches", json={"generate": {"difficulty": "easy", "min_rating": 100}, "count": 4})
    assert "difficulty easy allows at most 99" in detail(reply, "impossible_board")
