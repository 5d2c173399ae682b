"""Batches of positions, of verify and of review; ids; and the choice of fields and lines."""

import json

import pytest

from solver_core.board.codes import decode_code
from solver_core.formats import read_position
from tests.service.replies import detail, lines, ok

ITEMS = {
    "solve": {"board": "??1??", "mines": 1},
    "verify": {"board": "*../.../...", "first_click": "2,2", "clicks": True},
    "review": {"board": "*./..", "moves": [{"action": "open", "cell": [1, 1], "seconds": 0}]},
}


def results(api, body, query=""):
    batch = api.post("/v1/batches", data=body if isinstance(body, str) else json.dumps(body))
    ok(batch, 202)
    return lines(api.get(f"{batch.location}/results?{query}"))


def test_a_labelled_position_is_a_solve_reply_with_its_seed_and_its_layout(api):
    items = results(api, {"positions": {"seed": "s", "keep": "guess"}, "count": 12})
    for index, item in enumerate(items):
        layout, first_click = decode_code(item["code"])
        assert layout.shows(read_position(item["position"]).position)
        assert (first_click, item["safe_cells"]) == ((4, 4), [])
        solved = ok(api.post("/v1/solve", json={"board": item["position"], "mines": 10}))
        assert item.pop("difficulty") is None
        assert item == {"index": index, "seed": f"s/{index}", "code": item["code"], **solved}
    assert len(items) == 12


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"positions": {"width": 3, "height": 3, "mines": 8}, "count": 1}, "none of 2,000 games"),
        ({"positions": {"kepe": "hard"}, "count": 1}, "Inside positions: Unknown parameter"),
        ({"positions": {"width": 99, "height": 99, "mines": 9}, "count": 10**6}, "MAX_BATCH_STORAGE"),
        ({"positions": {}}, "A batch is either"),
        ({"verify": ["*."], "solve": ["1?"]}, "A batch is either"),
        ({"review": []}, "review is empty"),
        ({"verify": "*."}, "verify must be a list"),
    ],
)
def test_a_batch_that_is_refused(inline, body, cause):
    assert cause in detail(inline.post("/v1/batches", json=body))


@pytest.mark.parametrize("kind", ITEMS)
def test_each_item_is_answered_as_by_its_route_and_echoes_its_id(api, kind):
    item, name = ITEMS[kind], 'a\t"é"\n'
    items = [
        item | {"id": name},
        item,
        {"id": -7, "bord": "?"},
        {"id": 0, "board": "?/??"},
        item | {"id": 1.5},
    ]
    found, alone = results(api, {kind: items}), ok(api.post(f"/v1/{kind}", json=item))
    assert found[:2] == [{"index": 0, "id": name, **alone}, {"index": 1, **alone}]
    assert [(line.get("id"), "error" in line) for line in found[2:]] == [(-7, True), (0, True), (None, True)]
    assert "id must be" in found[4]["error"]["detail"]


@pytest.mark.parametrize("kind", ITEMS)
def test_a_long_body_gives_the_same_lines(inline, make_client, kind):
    body = {kind: [ITEMS[kind] | {"id": number} for number in range(70)]}
    assert results(make_client(max_body=1000), body) == results(inline, body)


def test_ids_in_ndjson(inline):
    body = '{"id": "a", "position": ["1?"]}\n{"id": "b", "board": "1"}\n'
    assert [(line["id"], "error" in line) for line in results(inline, body)] == [("a", False), ("b", True)]


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"base64": "*./.."}, "not Base64"),
        ({"base64": 5}, "must be text"),
        ({"base64": "Ki4=", "board": "*."}, "either board or base64"),
        ({"board": "*.", "file_name": "a"}, "goes with base64"),
        ({"board": "*.", "id": "x" * 257}, "id must be"),
        ({"board": "*.", "id": "Ren\ufffd"}, "UTF-8"),
        ({"board": "*.", "id": 2**64}, "id must be"),
    ],
)
def test_a_bad_file_or_id_fails_alone(inline, item, cause):
    bad, good = results(inline, {"verify": [item, {"base64": "Ki4="}]})
    assert cause in bad["error"]["detail"]
    assert good["mines"] == 1


def test_fields_and_limit(api):
    body = {"solve": ["1?", {"id": "a", "board": "?1"}, "1", "1?", "?1"]}
    first, second, third = results(api, body, "fields=mine_cells,+width&offset=1&limit=3")
    assert first == {"index": 1, "id": "a", "width": 2, "mine_cells": [[0, 0]]}
    assert (second.keys(), third["index"]) == ({"index", "error"}, 3)
    assert results(api, body, "limit=9") == results(api, body)


def test_a_limit_does_not_wait_for_the_rest_of_the_batch(make_client):
    api = make_client()
    batch = api.post("/v1/batches", json={"generate": {}, "count": 10**6})
    assert len(lines(api.get(f"{batch.location}/results?limit=2"))) == 2
    assert ok(api.delete(batch.location))["status"] == "cancelled"


@pytest.mark.parametrize(
    ("query", "cause"),
    [("fields=cod", "Did you mean code?"), ("fields=", "They have"), ("limit=0", "at least 1")],
)
def test_a_choice_that_is_refused(inline, query, cause):
    batch = inline.post("/v1/batches", json={"generate": {}, "count": 1})
    assert cause in detail(inline.get(f"{batch.location}/results?{query}"))
