"""Hosted games on other topologies than the square."""

import json
from pathlib import Path

import pytest

import noguess
from noguess.games import records
from tests.noguess.topologies import BARE_GRAPH, GRAPH, SIZE, on_each_kind_and_mask, stated_in
from tests.service.api.games import create, moves, play
from tests.service.replies import detail, ok

DEAL = SIZE | {"mines": 7, "seed": "g"}
CLICK = [4, 2]
SECRETS = {"board", "code", "grid", "mine_cells", "seed", "stats"}


def safe_cells(layout):
    return [
        (x, y) for y, row in enumerate(layout.grid) for x, value in enumerate(row) if value not in (-1, None)
    ]


@on_each_kind_and_mask
def test_a_game_is_played_to_its_end_and_reviewed(api, kind):
    own = noguess.Game(layout := noguess.generate(**DEAL | kind, first_click=CLICK).layout)
    game = create(api, **DEAL | kind)
    url = f"/v1/games/{game['id']}"
    assert game["position"] == own.position.rows

    own.open(tuple(CLICK))
    assert ok(play(api, game, open=[CLICK]))["position"] == own.position.rows
    hint = ok(api.post(f"{url}/hint"))
    assert hint["steps"][-1]["safe_cells"] == list(map(list, noguess.hint(own).steps[-1].safe_cells))
    assert stated_in(hint) == stated_in(kind)

    for cell in layout.mine_cells:
        own.flag(cell)
    clue = next(cell for cell in safe_cells(layout) if own.chord(cell))
    ok(play(api, game, flag=layout.mine_cells, chord=[clue]))
    shown = ok(api.get(url))
    assert (shown["position"], stated_in(shown)) == (own.position.rows, stated_in(kind))
    assert own.over or not SECRETS & {*game, *shown}

    ended = shown if own.over else ok(play(api, game, open=safe_cells(layout)))
    assert ended["status"] == "won"
    assert ended["board"] == ok(api.post("/v1/generate", json=DEAL | kind | {"first_click": CLICK}))
    review = ok(api.get(f"{url}/review"))
    assert stated_in(review) == stated_in(kind)
    assert review["moves"][1 + layout.mines]["verdict"] in ("safe", "needless_guess")


@on_each_kind_and_mask
def test_a_game_is_created_from_a_given_layout(api, kind):
    board = ok(api.post("/v1/generate", json=DEAL | kind | {"min_3bv": 2}))
    layout = noguess.read_layout(board).layout
    forms = [{"board": json.dumps(board)}, {"code": board["code"]}][: 1 + bool(board["code"])]
    if "mask" not in kind:
        forms.append({"board": board["grid"], "first_click": board["first_click"], **kind})
    for given in forms:
        game = create(api, **given)
        assert (game["status"], stated_in(game), SECRETS & {*game}) == ("playing", stated_in(kind), set())
        lost = ok(play(api, game, open=layout.mine_cells[:1]))
        assert noguess.read_layout(lost["board"]).layout == layout


def test_high_clues_outlast_the_record_and_chord(start):
    api, topology = start(), noguess.Topology(8, 6, "triangle")
    *mines, safe = topology.neighbours((3, 3))
    layout = noguess.Layout.from_mines(8, 6, mines, topology)
    game = create(api, board=layout.grid, topology="triangle", first_click=[3, 3])
    assert ok(api.get(f"/v1/games/{game['id']}"))["position"][3] == "???b????"
    after = ok(play(api, game, flag=mines, chord=[(3, 3)]))
    assert after["position"][safe[1]][safe[0]] == str(layout.grid[safe[1]][safe[0]])


@pytest.mark.parametrize("kind", [{}, {"topology": "hex", "wrap": True}, {"topology": GRAPH}])
def test_geometry_comes_with_the_replies_that_ask_for_it(api, kind):
    topology = noguess.generate(**DEAL | kind).layout.topology
    geometry = json.loads(json.dumps([topology.neighbour_lists(), topology.outlines()]))
    game = create(api, **DEAL | kind, first_click=CLICK, geometry=True)
    for reply in (game, ok(api.get(f"/v1/games/{game['id']}?geometry=true"))):
        assert [reply["neighbours"], reply["outlines"]] == geometry
    assert "neighbours" not in ok(play(api, game, flag=[(0, 0)]))


@pytest.mark.slow
def test_geometry_comes_with_the_result_of_a_deal_that_was_queued(queued):
    request = DEAL | {"topology": "hex", "first_click": CLICK, "geometry": True, "wait": 0, "seed": "later"}
    job = queued.post("/v1/games", json=request)
    game = ok(queued.get(f"{job.location}/result?wait=30"))
    assert (game["neighbours"], SECRETS & {*game}) == (BARE_GRAPH["neighbours"], set())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"board": "*./..", "mines": 1}, "leave out mines"),
        ({"board": "*./..", "code": "v1"}, "Give one layout"),
        ({"board": "*..\n...\n\n..*\n..."}, "not beyond doubt"),
        ({"code": noguess.generate(topology="hex").code, "topology": "knight"}, "keeps its own topology"),
        ({"preset": "beginner", "topology": GRAPH}, "has 48 entries"),
    ],
)
def test_a_game_that_is_refused(inline, given, message):
    assert message in detail(inline.post("/v1/games", json=given), "invalid_request", 422)


def test_a_key_tells_one_graph_from_another(inline):
    def post(graph, **more):
        return inline.post(
            "/v1/games", json=DEAL | {"topology": graph, **more}, headers={"Idempotency-Key": "graph"}
        )

    assert ok(post(GRAPH), 201)["id"] == ok(post(GRAPH, geometry=True), 201)["id"]
    assert "Idempotency-Key" in detail(post(BARE_GRAPH))


def test_a_large_graph_is_charged_for_read_once_and_freed(start, monkeypatch):
    api, reads, read = start(), [], records.read_tiling
    monkeypatch.setattr(records, "read_tiling", lambda *given: reads.append(1) or read(*given))
    records._unpack_topology.cache_clear()
    graph = {"neighbours": noguess.Topology(50, 50, "hex").neighbour_lists()}
    game = create(api, width=50, height=50, mines=300, topology=graph, strategy="safe", first_click=[0, 0])
    held = ok(api.get("/v1/games"))["room_held"]
    assert held > 4 * 50 * 50
    for x in range(3):
        assert (
            ok(api.post(f"/v1/games/{game['id']}/moves", json={"moves": moves(flag=[(x, 49)])}))["topology"]
            == graph
        )
    assert len(reads) == 1
    ok(api.delete(f"/v1/games/{game['id']}?free=true"))
    assert ok(api.get("/v1/games"))["room_held"] == 0


@pytest.mark.slow
def test_only_a_game_on_plain_squares_has_the_version_that_earlier_releases_read(make_client, redis):
    api = make_client(redis_url=redis.url)
    for kind, start in [
        ({"geometry": True}, b"\n[1,"),
        ({"wrap": True}, b"\n[2,"),
        ({"topology": GRAPH}, b"\n[2,"),
    ]:
        assert start in redis.client.get(f"noguess:game:{create(api, **DEAL | kind)['id']}")


@pytest.mark.slow
def test_version_2_games_open_and_go_on(make_client, redis):
    """Never change the file."""
    redis.restore(Path(__file__).with_name("games_version_2.jsonl"))
    api = make_client(redis_url=redis.url)
    for number, first_move in [(1, [CLICK]), (2, []), (3, [CLICK])]:
        shown = ok(api.get(f"/v1/games/{number:032x}"))
        mask = ["".join("." if cell == "~" else "#" for cell in row) for row in shown["position"]]
        layout = noguess.generate(**DEAL | stated_in(shown), mask=mask, first_click=CLICK).layout
        won = ok(play(api, shown, open=first_move + safe_cells(layout)))
        assert (won["status"], noguess.read_layout(won["board"]).layout) == ("won", layout)
        assert not layout.topology.is_square
