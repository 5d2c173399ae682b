from urllib.parse import unquote

import pytest

from solver_core.formats import READABLE_FORMATS, WRITABLE_FORMATS, read_layout
from solver_core.generation import GenerateRequest, generate
from tests.reference.player import play
from tests.service.replies import detail, fresh_seed, ok


def test_a_plain_player_clears_the_board(api):
    board = ok(api.get("/v1/generate?preset=expert&seed=42&first_click=3,3"))
    mines = {tuple(cell) for cell in board["mine_cells"]}
    outcome = play(30, 16, mines, (3, 3))
    assert outcome.cleared
    assert (board["no_guess"], board["stats"]["logic"], len(mines)) == (True, outcome.logic, 99)
    assert board["mine_cells"] == [[x, y] for y in range(16) for x in range(30) if board["grid"][y][x] == -1]


def test_defaults(api):
    board = ok(api.get("/v1/generate"))
    expected = {"width": 9, "height": 9, "mines": 10, "first_click": [4, 4], "version": 1}
    assert board.items() >= (expected | {"strategy": "no_guess", "rng": "pcg", "method": "uniform"}).items()
    assert board["stats"].keys() == {"3bv", "openings", "islands", "logic", "attempts"}


def test_a_drawn_seed_is_new_and_gives_the_board_again(api):
    first, second = api.get("/v1/generate"), api.post("/v1/generate")
    assert first.json["seed"] != second.json["seed"]
    assert api.get(f"/v1/generate?seed={first.json['seed']}").data == first.data


@pytest.mark.parametrize(
    "options",
    [
        {},
        *({"strategy": strategy} for strategy in ("opening", "safe", "relocate", "random")),
        *({"rng": rng} for rng in ("mt19937", "xorshift128plus", "lcg")),
        {"method": "repair"},
        {"min_logic": "enumeration"},
        {"max_logic": "single"},
        {"min_3bv": 45},
        {"max_3bv": 22},
        {"seed": "", "version": 1},
        {"seed": "é 😀&=/+%\n\0<b>"},
    ],
    ids=str,
)
def test_each_parameter_reaches_the_core_and_the_cache_key(api, options):
    parameters = {"width": 12, "height": 9, "mines": 20, "seed": "one"} | options
    expected = generate(GenerateRequest(**parameters, first_click=(1, 7)))
    from_query = api.get("/v1/generate", query_string=parameters | {"first_click": "1,7"})
    assert ok(from_query)["grid"] == expected.layout.grid
    assert from_query.json["seed"] == parameters["seed"]
    assert from_query.json["stats"]["attempts"] == expected.stats.attempts
    assert api.post("/v1/generate", json=parameters | {"first_click": [1, 7]}).data == from_query.data


@pytest.mark.parametrize("seed", [0, 42, -7, 2**53 + 1, 2**64, 10**200])
def test_an_integer_seed_is_its_digits(api, seed):
    as_number = api.post("/v1/generate", json={"seed": seed})
    assert ok(as_number)["seed"] == str(seed)
    assert as_number.data == api.get(f"/v1/generate?seed={seed}").data


def test_seeds_are_not_normalised(inline):
    seeds = ["\u00e9", "e\u0301", "42", "042", " 42"]
    assert len({inline.post("/v1/generate", json={"seed": seed}).json["code"] for seed in seeds}) == len(
        seeds
    )


def test_the_second_answer_is_a_cache_hit_with_the_same_bytes(api):
    url = f"/v1/generate?seed={fresh_seed()}"
    first, second = api.get(url), api.get(url + "&preset=beginner&first_click=4,4&rng=pcg")
    assert first.headers["Cache-Status"] == "noguess; fwd=miss"
    assert second.headers["Cache-Status"] == "noguess; hit"
    assert first.data == second.data
    assert "total;dur=" in first.headers["Server-Timing"]


@pytest.mark.parametrize("name", sorted(set(WRITABLE_FORMATS) & set(READABLE_FORMATS)))
def test_a_file_holds_the_board_and_its_headers_the_rest(api, name):
    parameters = {"width": 7, "height": 5, "mines": 6, "seed": "a\r\nb: é", "first_click": "6,0"}
    board = ok(api.get("/v1/generate", query_string=parameters))
    response = api.get("/v1/generate", query_string=parameters | {"format": name})
    assert read_layout(response.data, name).layout.grid == board["grid"]
    assert response.headers["X-First-Click"] == "6,0"
    assert 'filename="noguess-7x5-6-click-6-0.' in response.headers["Content-Disposition"]
    assert unquote(response.headers["X-Seed"]) == parameters["seed"]


def test_formats_that_are_only_written(api):
    assert api.get("/v1/generate?format=svg").mimetype == "image/svg+xml"
    assert api.get("/v1/generate?format=discord").text.count(":boom:") == 10
    assert "emoji and spoilers" in detail(api.get("/v1/generate?format=discord&width=14&height=14&mines=30"))


@pytest.mark.parametrize(
    ("parameters", "advice"),
    [
        ({"sead": 1}, "Did you mean seed?"),
        ({"firstClick": [1, 1]}, "Did you mean first_click?"),
        ({"zzz": None}, "Known here: preset, width"),
        ({"preset": "exprt"}, "Did you mean expert?"),
        ({"preset": "expert", "mines": 5}, "either preset, or width"),
        ({"width": 5}, "Give height and mines too"),
        ({"width": 0, "height": 5, "mines": 1}, "width must be at least 1"),
        ({"width": 5, "height": 256, "mines": 1}, "255 (NOGUESS_MAX_SIDE)"),
        ({"width": 5.5, "height": True, "mines": 1}, "height must be a whole number"),
        ({"width": 5, "height": 5, "mines": -1}, "mines must be at least 0"),
        ({"first_click": [9, 0]}, "off the 9x9 board"),
        ({"first_click": [-1, 0]}, "off the 9x9 board"),
        ({"first_click": [1, 2, 3]}, "first_click must be a cell"),
        ({"seed": 42.0}, "seed must be text or an integer"),
        ({"seed": True}, "seed must be text or an integer"),
        ({"seed": "x" * 257}, "256 (NOGUESS_MAX_SEED_LENGTH)"),
        ({"seed": "\ud800"}, "surrogate"),
        ({"version": 2}, "version"),
        ({"wait": 31}, "30 (NOGUESS_MAX_WAIT)"),
        ({"wait": -1}, "wait cannot be negative"),
        ({"format": "rawvf"}, "format must be one of json"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_an_error_says_what_to_change(inline, parameters, advice):
    assert advice in detail(inline.post("/v1/generate", json=parameters))


def test_limits_follow_their_settings(make_client):
    api = make_client(max_side=16, max_seed_length=3, max_wait=2)
    ok(api.get("/v1/generate?preset=intermediate&seed=😀😀😀&wait=2"))
    assert "16 (NOGUESS_MAX_SIDE)" in detail(api.get("/v1/generate?preset=expert"))
    assert "16 (NOGUESS_MAX_SIDE)" in detail(api.post("/v1/solve", data="?" * 17))
    assert "16 (NOGUESS_MAX_SIDE)" in detail(api.post("/v1/verify", data="." * 17))
    assert "3 (NOGUESS_MAX_SEED_LENGTH)" in detail(api.get("/v1/generate?seed=1234"))
    assert "2 (NOGUESS_MAX_WAIT)" in detail(api.get("/v1/generate?wait=2.5"))
