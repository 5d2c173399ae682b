"""The pages draw only squares, so they must refuse every other board."""

import json

import requests
from playwright.sync_api import expect

from tests.browser.analysing import paste

REFUSAL = "That board cannot be shown here"


def test_play_refuses_a_code_and_a_link(visit):
    code = visit.api("/v1/generate", topology="hex")["code"]
    visit.go(f"/?code={code}")
    expect(visit.notices).to_contain_text(REFUSAL)
    assert visit.clues() == {}
    for query in ("seed=1&topology=hex&first_click=4,4", "seed=1&wrap=true&first_click=4,4"):
        visit.go(f"/?{query}", REFUSAL)
        assert visit.clues() == {}
        visit.go("/?seed=1&topology=square&wrap=false&first_click=4,4", "No guess needed")


def test_analyse_refuses_what_is_pasted_and_a_link(visit):
    board = visit.api("/v1/generate", preset="intermediate", wrap=True)
    hexagons = visit.api("/v1/generate", topology="hex")
    visit.go("/analyse#board=HHH/121&topology=hex", REFUSAL)
    assert visit.clues() == {}
    tatham = requests.get(f"{visit.url}/v1/boards/{board['code']}?format=tatham", timeout=60)
    assert tatham.ok
    for source in (board["code"], tatham.text, json.dumps(hexagons), "topology: hex\n???\n121"):
        paste(visit, "???\n000")
        visit.says("3 safe cells")
        paste(visit, source)
        visit.says(REFUSAL)
        assert set(visit.clues().values()) <= {0}


def test_review_refuses_a_hosted_game_and_a_code(visit):
    game = requests.post(f"{visit.url}/v1/games", json={"topology": "hex", "first_click": [4, 4]}, timeout=60)
    ended = requests.delete(f"{visit.url}/v1/games/{game.json()['id']}", timeout=60).json()
    for fragment in (
        f"game={ended['id']}",
        f"code={ended['board']['code']}&moves=4.4o",
        "game=a&topology=hex",
    ):
        visit.go_blank()
        visit.go(f"/review#{fragment}")
        expect(visit.page.locator("#outcome")).to_contain_text(REFUSAL)
        assert visit.clues() == {}
