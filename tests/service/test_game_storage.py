"""Games in both stores: their room, their expiry, restarts, and the stored format."""

import json
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import noguess
from tests.servers import Redis
from tests.service.games import BOARD, LAYOUT, MINE, SAFE_CELLS, create, moves, play
from tests.service.replies import detail, ok


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(params=["embedded", "redis"])
def start(request, make_client, tmp_path):
    with ExitStack() as stack:

        def start(**settings):
            if request.param == "redis":
                options = ("--maxmemory", str(settings.get("store_memory", 0)))
                server = stack.enter_context(Redis(tmp_path, *options, "--maxmemory-policy", "volatile-lru"))
                settings["redis_url"] = server.url
            return make_client(**settings)

        yield start


def store_of(api):
    return ok(api.get("/v1/stats"))["store"]


def test_an_idle_game_expires_and_gives_its_room_back(start):
    api = start(game_ttl=1, max_games=2)
    idle, busy = create(api, **BOARD), create(api, **BOARD)
    held = store_of(api)["room_held"]
    for _ in range(6):
        time.sleep(0.2)
        ok(play(api, busy, flag=[MINE]))
    detail(api.get(f"/v1/games/{idle['id']}"), "not_found", 404)
    create(api, **BOARD)
    assert (store_of(api)["games"], store_of(api)["room_held"]) == (2, held)


def test_each_caller_has_so_many_unfinished_games(start):
    api = start(max_games=2)
    first, _ = create(api), create(api)
    assert "NOGUESS_MAX_GAMES" in detail(api.post("/v1/games"), "queue_full", 503)
    ok(api.post("/v1/games", environ_base={"REMOTE_ADDR": "192.0.2.1"}), 201)
    ok(api.delete(f"/v1/games/{first['id']}"))
    create(api)


def test_a_full_store_refuses_new_games_and_the_cache_evicts_none(start):
    api = start(store_memory=5 * 2**20)
    game = create(api, **BOARD)
    for seed in range(25):
        ok(api.get(f"/v1/generate?width=255&height=255&mines=9999&strategy=safe&max_3bv=99999&seed={seed}"))
    large = {"width": 255, "height": 255, "mines": 1}
    refusal = next(
        reply for _ in range(99) if (reply := api.post("/v1/games", json=large)).status_code != 201
    )
    assert "too full" in detail(refusal, "unavailable", 503)
    assert ok(play(api, game, open=SAFE_CELLS))["status"] == "won"


def test_a_game_that_outgrows_its_room_is_charged_for_more(start):
    api = start()
    game = create(api, **BOARD)
    held = store_of(api)["room_held"]
    ok(play(api, game, flag=[MINE] * 1000))
    assert store_of(api)["room_held"] > held + 2000


def test_any_process_takes_any_move_and_games_outlast_a_restart(make_client, redis):
    one, other = make_client(redis_url=redis.url), make_client(redis_url=redis.url)
    game = create(one, **BOARD)
    ok(play(other, game, flag=[MINE], after=1))
    for api, mine, after in zip([one, other] * 2, LAYOUT.mine_cells[1:5], [None, None, 4, 5], strict=True):
        game = ok(play(api, game, flag=[mine], after=after))
    redis.stop()
    detail(play(one, game, open=SAFE_CELLS, after=6), "unavailable", 503)
    redis.start()
    assert ok(play(one, game, open=SAFE_CELLS, after=6))["status"] == "won"
    time.sleep(1)
    detail(play(other, game, flag=[MINE]), "game_over", 409)
    assert ok(other.get(f"/v1/games/{game['id']}"))["mines_left"] == 35


def test_an_expert_game_with_every_flag_takes_under_two_kilobytes(make_client, redis):
    api, request = make_client(redis_url=redis.url), {"preset": "expert", "seed": "42", "first_click": [3, 3]}
    game, local = create(api, **request), noguess.Game(noguess.generate(**request).layout)
    cells = [(x, y) for y in range(16) for x in range(30) if not local.layout[x, y]]
    clicks = [cell for cell in cells if not local.over and local.open(cell)]
    time.sleep(0.02)
    for move in moves(flag=local.layout.mine_cells, open=clicks):
        game = ok(api.post(f"/v1/games/{game['id']}/moves", json={"moves": [move]}))
    assert (game["status"], game["move_count"] > 300) == ("won", True)
    used = sum(redis.client.memory_usage(f"noguess:{key}") for key in (f"game:{game['id']}", "games"))
    assert used <= store_of(api)["room_held"] < 2000


def test_version_1_games_open_and_go_on(make_client, redis):
    """The file is a Redis, as commands whose text stands for bytes in Latin-1. Never change it."""
    for line in Path(__file__).with_name("games_version_1.jsonl").read_text().splitlines():
        redis.client.execute_command(*(word.encode("latin-1") for word in json.loads(line)))
    api = make_client(redis_url=redis.url)
    ready, coded, playing, lost = ({"id": f"{number:032x}"} for number in range(1, 5))
    board = ok(api.post("/v1/generate", json=BOARD))

    assert ok(play(api, ready, open=[(3, 3), *SAFE_CELLS]))["board"] == board
    assert ok(play(api, coded, open=[(3, 3), *SAFE_CELLS]))["board"]["code"] == board["code"]
    game = ok(play(api, playing, open=SAFE_CELLS, after=2))
    assert (game["board"], game["mines_left"], game["hints_used"]) == (board, 39, 1)
    review = ok(api.get(f"/v1/games/{lost['id']}/review"))
    assert [tuple(move["cell"]) for move in review["moves"]] == [(3, 3), LAYOUT.mine_cells[0]]


def test_a_game_of_a_later_release_is_left_alone(make_client, redis):
    api = make_client(redis_url=redis.url)
    key = f"noguess:game:{(game := create(api))['id']}"
    redis.client.set(key, redis.client.get(key).replace(b"\n[1,", b"\n[2,", 1))
    assert "later release" in detail(play(api, game, open=[(0, 0)]), "unavailable", 503)
