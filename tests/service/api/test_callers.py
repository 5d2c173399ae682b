"""Callers are kept apart, and stay themselves through a change of keys and an upgrade."""

import logging
from pathlib import Path

import pytest

from noguess.settings import InvalidSetting
from tests.service.api.games import BOARD, MINE, SAFE_CELLS, play
from tests.service.replies import detail, ok

BATCH = {"generate": {"seed": "old"}, "count": 3}
CONTEST = BOARD | {"reveal": False}
CREATIONS = {"/v1/games": CONTEST, "/v1/batches": BATCH}
STORED = {
    "keyless": {
        "playing": "6b42ce01e9798728e13d775b180232a9",
        "lost": "7a7ccb1e0ea898f1a5835ef2463c84fa",
        "batch": "f28e4373d29e7dbe8218337a6e3118d2",
        "job": "cc10fec76344908ea930134cf8e120fe",
    },
    "keyed": {
        "playing": "ea7166539590ba4e6cc0c6397fd9aaa9",
        "lost": "b4352f1035bc3d39a53d266c580b5237",
        "batch": "9793d8744b8bbbd0bab17f000150de03",
        "job": "5522434621eb1807091062f5969a711b",
    },
}
"""What release 1.1 left in stored_by_1_1.jsonl, for 127.0.0.1 and for the key old-secret. Never change it."""


@pytest.fixture
def keys_file(tmp_path, monkeypatch):
    monkeypatch.setattr("service.api.api_keys._REREAD_SECONDS", 0)
    return tmp_path / "keys"


def using(secret):
    return {"X-API-Key": secret}


def id_from(api, route, key="first-set", address="127.0.0.1", headers=None):
    headers = {"Idempotency-Key": key} | (headers or {})
    return api.post(
        route, json=CREATIONS[route], headers=headers, environ_base={"REMOTE_ADDR": address}
    ).json["id"]


@pytest.mark.parametrize("route", CREATIONS)
def test_with_no_api_keys_each_address_has_its_own_idempotency_keys(start, route):
    api = start(workers=0)
    callers = [
        {},
        {"address": "192.0.2.1"},
        {"address": "::1", "key": "2:a"},
        {"address": "::1:2", "key": "a"},
    ]
    for name in ("X-Forwarded-For", "X-Real-IP", "Forwarded"):
        callers += [{"headers": {name: address}} for address in ("192.0.2.1", "192.0.2.2")]
    callers.append({"headers": {"X-Forwarded-For": "192.0.2.1, 192.0.2.2"}})
    ids = [id_from(api, route, **caller) for caller in callers]
    assert len(set(ids)) == len(callers)
    assert [id_from(api, route, **caller) for caller in callers] == ids
    assert id_from(api, route, '"first-set"') == ids[0]
    assert id_from(api, route, r'"a\"b"') == id_from(api, route, 'a"b')


def test_behind_trusted_proxies_a_caller_is_the_same_through_any_of_them(make_client):
    api = make_client(trusted_proxies=2)
    chains = ["192.0.2.1, 198.51.100.1", "192.0.2.1, 198.51.100.2", "192.0.2.7, 192.0.2.1, 198.51.100.1"]
    first, same, other = (id_from(api, "/v1/games", headers={"X-Forwarded-For": chain}) for chain in chains)
    assert first == same != other


def test_no_id_follows_from_the_request(make_client):
    assert id_from(make_client(), "/v1/games") != id_from(make_client(), "/v1/games")


def test_a_rotation_changes_nothing_else(start, keys_file, caplog):
    caplog.set_level(logging.INFO)
    keys_file.write_text("studio first-secret\nrival other-secret\n")
    api = start(api_keys_file=keys_file, workers=0)
    ids = [id_from(api, route, headers=using("first-secret")) for route in CREATIONS]
    url = f"/v1/games/{ids[0]}"
    ok(api.delete(url))

    keys_file.write_text("studio second-secret\nrival other-secret\n")
    detail(api.get("/v1/games", headers=using("first-secret")), "unauthorized", 401)
    assert [id_from(api, route, headers=using("second-secret")) for route in CREATIONS] == ids
    assert not {id_from(api, route, headers=using("other-secret")) for route in CREATIONS} & set(ids)
    for headers in ({}, using("first-secret"), using("other-secret")):
        detail(api.get(f"{url}/review", headers=headers), "forbidden", 403)
        detail(api.delete(f"{url}?free=true", headers=headers), "forbidden", 403)
    ok(api.get(f"{url}/review", headers=using("second-secret")))
    ok(api.delete(f"{url}?free=true", headers=using("second-secret")))
    assert {getattr(record, "caller", None) for record in caplog.records} == {None, "studio", "rival"}
    assert "secret" not in str([vars(record) for record in caplog.records])


def test_a_key_that_only_monitors(make_client, keys_file):
    keys_file.write_bytes(b"\xef\xbb\xbf# Ours\r\n\r\n studio\tfull \r\nstudio scraping metrics")
    api, scraper = make_client(api_keys_file=keys_file, api_keys=("listed",)), using("scraping")
    url = api.post("/v1/games", json=CONTEST, headers=using("full")).location
    job = api.get("/v1/generate", headers=using("listed") | {"Prefer": "respond-async"}).location
    ok(api.delete(url))
    assert [api.get(path, headers=scraper).status_code for path in ("/metrics", "/v1/stats")] == [200, 200]
    for path in ("/v1/generate", "/v1/games", job, f"{url}/review"):
        detail(api.get(path, headers=scraper), "forbidden", 403)
    detail(api.delete(f"{url}?free=true", headers=scraper), "forbidden", 403)
    detail(api.get("/metrics"), "unauthorized", 401)
    assert "private" in api.get("/v1/generate?seed=1", headers=using("full")).headers["Cache-Control"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read"),
        (b"# Nobody yet\n", "holds no key"),
        (b"hunter2", "Line 1 "),
        (b"a b\nhunter2 metrics", "Line 2 "),
        (b"a hunter2 metric", "Line 1 "),
        (b"a,hunter2", "Line 1 "),
        (b"a hunter2\nb hunter2", "Line 2 .* earlier line"),
        ("a hunter2".encode("utf-16"), "UTF-8"),
        pytest.param(b"a hunter2\n" * 2**17, "over 1 MiB", id="long"),
    ],
)
def test_a_bad_file_stops_the_start(make_client, keys_file, content, words):
    if content is not None:
        keys_file.write_bytes(content)
    with pytest.raises(InvalidSetting, match=words) as raised:
        make_client(api_keys_file=keys_file)
    assert "hunter2" not in str(raised.value).replace(str(keys_file), "")


def test_a_file_that_goes_bad_changes_nothing_and_an_emptied_one_admits_nobody(
    make_client, keys_file, caplog
):
    keys_file.write_text("studio one")
    api = make_client(api_keys_file=keys_file)

    def statuses():
        return [api.get("/v1/games", headers=using(key)).status_code for key in ("one", "")]

    keys_file.write_text("studio")
    assert statuses() == [200, 401]
    keys_file.unlink()
    assert statuses() == [200, 401]
    assert sum("stay as they were" in message for message in caplog.messages) == 2
    keys_file.write_text("")
    assert statuses() == [401, 401]


@pytest.mark.parametrize("keys", ["none", "listed", "named"])
def test_what_release_1_1_stored_opens_for_its_caller_alone(make_client, redis, keys_file, keys):
    redis.restore(Path(__file__).with_name("stored_by_1_1.jsonl"))
    keys_file.write_text("studio old-secret\nstudio new-secret\nrival other\n")
    settings, secret = {
        "none": ({}, ""),
        "listed": ({"api_keys": ("old-secret", "other")}, "old-secret"),
        "named": ({"api_keys_file": keys_file}, "new-secret"),
    }[keys]
    api, ids = make_client(redis_url=redis.url, **settings), STORED["keyed" if secret else "keyless"]
    own, other = using(secret), {"address": "192.0.2.1", "headers": using("other")}
    store = ok(api.get("/v1/stats", headers=own))["store"]
    assert ok(api.get("/v1/games", headers=own))["unfinished"] == 1
    assert 4000 < store["games_room_held"] < store["room_held"]

    for route, key, name in [
        ("/v1/games", "day/one", "playing"),
        ("/v1/games", '"day/two"', "lost"),
        ("/v1/batches", "first-set", "batch"),
    ]:
        assert id_from(api, route, key, headers=own) == ids[name] != id_from(api, route, key, **other)
    board = ok(api.get("/v1/generate?seed=old", headers=own))
    assert ok(api.get(f"/v1/jobs/{ids['job']}/result", headers=own)) == board
    assert api.get(f"/v1/batches/{ids['batch']}/results", headers=own).text.count('"grid"') == 3
    game = ok(play(api, {"id": ids["playing"]}, open=SAFE_CELLS, after=2))
    assert (game["status"], game["mines_left"]) == ("won", 39)
    assert ok(api.get(f"/v1/games/{ids['lost']}"))["hit_mines"] == [list(MINE)]
    assert api.get(f"/v1/games/{ids['lost']}/review", headers=own).status_code == (200 if secret else 403)

    for url in (f"/v1/games/{ids[name]}?free=true" for name in ("playing", "lost")):
        refused = api.delete(url, headers=using("other"), environ_base={"REMOTE_ADDR": "192.0.2.1"})
        detail(refused, "forbidden", 403)
        ok(api.delete(url, headers=own))
    assert ok(api.get("/v1/games", headers=own)) == {"unfinished": 0, "room_held": 0}
