import json
import tracemalloc

import pytest

from solver_core.play.simulation import Policy, SimulationRequest, play_games, summarise
from tests.service.replies import SLOW_BOARD, detail, finished, fresh_seed, lines, ok, problem


def test_generate_reproduces_each_item(api):
    batch = api.post("/v1/batches", json={"generate": {"preset": "intermediate"}, "count": 70})
    assert batch.location == f"/v1/batches/{ok(batch, 202)['id']}"
    items = lines(api.get(f"{batch.location}/results"))
    assert [item.pop("index") for item in items] == list(range(70))
    for index in (0, 69):
        query = {"preset": "intermediate", "seed": f"{batch.json['seed']}/{index}"}
        assert items[index] == ok(api.get("/v1/generate", query_string=query))
    state = finished(api, batch)
    assert state.items() >= {"status": "succeeded", "total": 70, "done": 70, "failed": 0}.items()
    assert state.keys() >= {"items_per_second", "eta_seconds", "expires_at"}


def test_results_resume_from_an_offset(api):
    batch = api.post("/v1/batches", json={"generate": {"seed": 1}, "count": 5})
    whole = lines(api.get(f"{batch.location}/results"))
    assert lines(api.get(f"{batch.location}/results?offset=3")) == whole[3:]
    assert lines(api.get(f"{batch.location}/results?offset=5")) == []
    assert "offset" in detail(api.get(f"{batch.location}/results?offset=6"))


def test_a_bad_position_fails_alone(api):
    good = {"board": "??1??", "mines": 1}
    items = [good, {"board": "4?/??"}, {"bord": "?"}, {"board": "??/?"}, 7, None, ["???", "121"], good]
    batch = api.post("/v1/batches", data=json.dumps({"solve": items}, indent=2))
    results = lines(api.get(f"{batch.location}/results"))
    codes = [result.get("error", {}).get("code") for result in results]
    assert codes == [None, "inconsistent_position", *["invalid_request"] * 4, None, None]
    assert results[7] == {"index": 7} | ok(api.post("/v1/solve", json=good))
    assert finished(api, batch).items() >= {"status": "succeeded", "done": 8, "failed": 5}.items()


def test_cancel(api):
    batch = api.post("/v1/batches", json={"generate": SLOW_BOARD, "count": 100})
    assert ok(api.delete(batch.location))["status"] == "cancelled"
    assert len(lines(api.get(f"{batch.location}/results"))) < 100
    problem(api.get(f"/v1/jobs/{batch.json['id']}"), "not_found", 404)


@pytest.mark.parametrize(
    ("route", "body", "other"),
    [
        ("/v1/batches", {"generate": {}, "count": 2}, {"generate": {}, "count": 3}),
        ("/v1/batches", {"solve": ["?1?"]}, {"solve": ["?2?"]}),
        ("/v1/simulations", {"games": 2}, {"games": 3}),
    ],
)
def test_a_resubmission_with_its_key_is_the_same_batch(api, route, body, other):
    key = {"Idempotency-Key": fresh_seed()}
    first, second = (ok(api.post(route, json=body, headers=key), 202) for _ in range(2))
    assert (first["id"], first["seed"]) == (second["id"], second["seed"])
    assert ok(api.post(route, json=body), 202)["id"] != first["id"]
    assert "Idempotency-Key" in detail(api.post(route, json=other, headers=key))


def test_one_callers_idempotency_key_is_not_anothers(make_client):
    api = make_client(api_keys=("one", "two"))
    batches = [
        api.post("/v1/simulations", json={"games": 1}, headers={"Idempotency-Key": "k", "X-API-Key": key})
        for key in ("one", "two")
    ]
    assert ok(batches[0], 202)["id"] != ok(batches[1], 202)["id"]


def test_a_simulation_gives_the_cores_result(api):
    body = {"seed": 5, "games": 60, "policy": "safest", "first_click": [0, 0]}
    result = finished(api, api.post("/v1/simulations", json=body))["result"]
    request = SimulationRequest(9, 9, 10, "5", (0, 0), policy=Policy.SAFEST, games=60)
    expected = summarise(play_games(request, 0, 60))
    assert result.pop("interval") == list(expected.interval)
    names = ("games", "wins", "win_rate", "guesses_per_game", "no_guess_rate", "cells_by_logic")
    assert result == {name: getattr(expected, name) for name in names}


def test_a_simulation_says_why_its_games_failed(api):
    body = {"width": 2, "height": 9, "mines": 3, "strategy": "no_guess"}
    batch = finished(api, api.post("/v1/simulations", json=body | {"games": 40}))
    assert (batch["failed"], "result" in batch) == (40, False)
    assert batch["error"] == api.post("/v1/generate", json=body).json


def test_streams_give_their_waiter_slot_back(make_client):
    api = make_client(max_waiters=1)
    url = api.post("/v1/batches", json={"generate": {}, "count": 500}).location + "/results"
    with api.get(url):
        assert "NOGUESS_MAX_WAITERS" in detail(api.get(url), "queue_full", 503)
    api.head(url).close()
    assert len(lines(api.get(url))) == 500


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ({}, "either"),
        ({"generate": {"count": 3}}, "Inside generate: Unknown parameter 'count'"),
        ({"generate": {}}, "either"),
        ({"generate": {}, "count": 1, "solve": ["?"]}, "either"),
        ({"solve": []}, "at least one"),
        ({"solve": "?1?"}, "solve must be a list"),
        ({"generate": 5, "count": 1}, "generate must be an object"),
        ({"generate": {"prset": "expert"}, "count": 1}, "Did you mean preset?"),
        ({"generate": {"first_click": [9, 9]}, "count": 1}, "off the 9x9 board"),
        ({"generate": {"seed": "x" * 241}, "count": 1}, "240 (NOGUESS_MAX_BATCH_SEED_LENGTH)"),
        ({"generate": {}, "count": 0}, "count must be at least 1"),
        ({"generate": {}, "count": 1_000_001}, "1000000 (NOGUESS_MAX_BATCH_ITEMS)"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_says_what_to_change(inline, body, advice):
    assert advice in detail(inline.post("/v1/batches", json=body))


def test_a_batch_has_its_own_limits(make_client):
    api = make_client(max_body=100, max_batch_body=1000, max_batch_items=40)
    ok(api.post("/v1/batches", json={"solve": ["?1?"] * 40}), 202)
    assert "NOGUESS_MAX_BATCH_ITEMS" in detail(api.post("/v1/batches", json={"solve": ["?"] * 41}))
    assert "NOGUESS_MAX_BATCH_ITEMS" in detail(api.post("/v1/simulations", json={"games": 41}))
    too_long = api.post("/v1/batches", json={"solve": ["?" * 50] * 30})
    assert "NOGUESS_MAX_BATCH_BODY" in detail(too_long, "too_large", 413)
    assert "NOGUESS_MAX_BODY" in detail(
        api.post("/v1/batches", json={"solve": ["?" * 200]}), "too_large", 413
    )


def test_positions_are_read_by_the_workers_as_solve_reads_them(make_client):
    api = make_client(max_side=5)
    items = [
        '{"board": ".1x/.1x", "mines": "1", "flags": "trust"}',
        '{"board": "3x1x1\\nH1H"}',
        '{"board": "o1o", "legend": {"o": "hidden"}, "density": 0.5}',
        '{"board": ".1x"}',
        '{"board": "??????"}',
        '{"board": [[1e999, 1, -1]]}',
        '{"board": "?\\ud800"}',
    ]
    batch = api.post("/v1/batches", data=f'{{"solve": [{",".join(items)}]}}')
    replies = [api.post("/v1/solve", data=item) for item in items]
    assert [reply.status_code for reply in replies] == [200] * 3 + [422] * 4
    assert lines(api.get(f"{batch.location}/results")) == [
        {"index": index} | (reply.json if reply.status_code == 200 else {"error": reply.json})
        for index, reply in enumerate(replies)
    ]


def test_no_position_is_read_inside_the_request(make_client, monkeypatch):
    monkeypatch.delattr("noguess.operations.solve.read_position")
    assert ok(make_client(workers=0).post("/v1/batches", json={"solve": [".1x/.1x"] * 3}), 202)["total"] == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "shape", ['{"solve": [%s]}', '{"solve": [[%s]]}', '{"generate": {"seed": [%s]}}', "seed=%s"]
)
def test_a_huge_body_is_refused_without_being_built(make_client, shape):
    api = make_client(max_body=20_000, max_batch_items=1000)
    body = (shape % ",".join(["[]"] * 300_000)).encode()
    tracemalloc.start()
    try:
        response = api.post("/v1/batches", data=body)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert response.status_code in (413, 422)
    assert peak < 4 * len(body)  # Parsed whole, it takes twenty times its size.
