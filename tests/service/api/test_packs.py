"""Packs, batches of puzzles, and `explain` on generated boards."""

import json

import pytest

from tests.noguess.topologies import KINDS, MASKED, SIZE
from tests.service.api.test_batch_kinds import results
from tests.service.replies import detail, ok

SHAPES = [SIZE | {"mines": 7} | kind for kind in ({}, *KINDS.values(), *MASKED.values())]
LEVELS = [
    *SHAPES,
    {"difficulty": "hard", "geometry": True},
    {"pattern": "1-2", "rate": True},
    {"min_stalls": 2, "hardest": "pair"},
    {"max_stalls": 0},
    {"strategy": "safe", "width": 6, "height": 6, "mines": 14},
    {"strategy": "random", "width": 2, "height": 2, "mines": 4},
]


def board(api, request):
    return ok(api.post("/v1/generate", json=request))


@pytest.mark.parametrize("level", LEVELS)
def test_explain_adds_the_steps_of_verify_alone_and_in_a_seeded_batch(inline, level):
    plain, explained = (board(inline, level | {"seed": "s/1", "explain": each}) for each in (False, True))
    verified = ok(inline.post("/v1/verify?explain", json=plain))
    assert explained == plain | {"steps": verified["steps"]}
    assert "steps" not in plain
    batch = {"generate": level | {"seed": "s", "explain": True}, "count": 3}
    assert results(inline, batch, "offset=1&limit=1") == [{"index": 1, **explained}]


def test_a_job_keeps_explain(queued, inline):
    request = {"seed": "queued", "explain": True}
    assert board(queued, request) == board(inline, request)


def test_a_game_does_not_take_explain(inline):
    assert "Unknown parameter" in detail(inline.post("/v1/games", json={"explain": True}))


def test_each_line_of_a_pack_is_the_board_of_its_request(api, inline):
    levels = [level | {"seed": index, "explain": index % 2} for index, level in enumerate(LEVELS)]
    pack = results(api, {"generate": [level | {"id": f"level {level['seed']}"} for level in levels]})
    assert pack == [
        {"index": index, "id": f"level {index}", **board(inline, level)} for index, level in enumerate(levels)
    ]


def test_an_item_without_a_seed_has_one_from_its_index(inline):
    pack = results(inline, {"generate": [{}, {"seed": 0}, {"seed": None, "id": 7}] + [{}] * 64})
    assert [line["seed"] for line in pack[:3]] == ["pack/0", "0", "pack/2"]
    assert pack[66] == {"index": 66, **board(inline, {"seed": "pack/66"})}


def test_a_bad_item_of_a_pack_fails_alone(make_client):
    client = make_client(job_work=10**7, max_side=30)
    refused = [
        {"preset": "expert", "method": "uniform", "max_3bv": 40},
        {"width": 3, "height": 3, "mines": 9},
        {"width": 31, "height": 3, "mines": 9},
        {"seed": "s" * 257},
        {"presett": "expert"},
        {"format": "svg"},
    ]
    items = [item | {"id": index} for index, item in enumerate(refused)] + ["expert", [], "{", {}]
    batch = client.post("/v1/batches", json={"generate": items})
    status = ok(client.get(f"{batch.location}?wait=30"))
    assert [status[name] for name in ("kind", "status", "failed", "seed")] == ["pack", "succeeded", 9, None]
    *failed, last = map(json.loads, client.get(f"{batch.location}/results").data.splitlines())
    assert [line.get("id") for line in failed] == [*range(6), None, None, None]
    codes = ["too_hard", "impossible_board", *["invalid_request"] * 7]
    assert [line["error"]["code"] for line in failed] == codes
    assert "must be an object" in failed[6]["error"]["detail"]
    assert last["seed"] == "pack/9"


@pytest.mark.parametrize(
    "first", [{"width": 5, "height": 5, "mines": 3}, {"topology": "hex"}, {"id": 1}, {}, {"sed": 1}]
)
def test_every_form_of_body_gives_the_same_pack(inline, make_client, first):
    items = [first, *({"id": number, "preset": "beginner"} for number in range(12))]
    pack, with_short_limit = results(inline, {"generate": items}), make_client(max_body=200)
    for body in ({"generate": items}, items, "".join(f"{json.dumps(item)}\n" for item in items)):
        assert results(inline, body) == results(with_short_limit, body) == pack


def test_a_list_of_positions_is_no_pack_for_a_bad_first_item_or_a_board_that_has_a_seed(inline):
    for first, fails in [({"mines": 2}, True), (board(inline, {"seed": 1}), False)]:
        found = results(inline, [first, {"board": "1?"}, {"preset": "expert"}])
        assert ["error" in line for line in found] == [fails, False, True]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"generate": []}, "generate is empty"),
        ({"generate": [{}], "count": 1}, "A list takes no count"),
        ({"generate": [{}], "solve": ["1?"]}, "A batch is either"),
        ({"generate": "expert"}, "generate must be an object"),
        ({"generate": {"preset": "expert", "explain": True}, "count": 10**6}, "MAX_BATCH_STORAGE"),
        ({"puzzles": {}}, "A batch is either"),
        ({"puzzles": [{}]}, "puzzles must be an object"),
        ({"puzzles": {"first_click": [0, 0]}, "count": 1}, "Inside puzzles: Unknown parameter"),
        ({"puzzles": {"seed": "s" * 241}, "count": 1}, "MAX_BATCH_SEED_LENGTH"),
        ({"puzzles": {}, "count": 10**6 + 1}, "MAX_BATCH_ITEMS"),
        ({"puzzles": {"width": 99, "height": 99, "mines": 9}, "count": 10**6}, "MAX_BATCH_STORAGE"),
    ],
)
def test_a_batch_that_is_refused(inline, body, cause):
    for end in ("", "\n"):
        assert cause in detail(inline.post("/v1/batches", data=json.dumps(body) + end))


def test_puzzle_i_is_the_puzzle_of_its_seed(api, inline):
    others = [{"difficulty": "hard", "total": False}, {"symmetry": "rotational", "geometry": True}]
    crowded = {"width": 8, "height": 6, "mines": 34, "topology": "triangle"}
    for request in [*SHAPES, *others, crowded]:
        alone = [ok(inline.post("/v1/puzzles", json=request | {"seed": f"s/{index}"})) for index in (1, 2)]
        found = results(api, {"puzzles": request | {"seed": "s"}, "count": 3}, "offset=1")
        assert found == [{"index": index, **each} for index, each in enumerate(alone, 1)]
