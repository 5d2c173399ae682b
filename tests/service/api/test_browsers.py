import pytest

from tests.service.replies import ok

ORIGIN = {"Origin": "https://game.example"}


@pytest.mark.parametrize(
    "url", ["/v1/generate?seed=0", "/v1/generate?seed=0&format=svg", "/v1/boards/{code}"]
)
def test_what_a_url_decides_is_immutable_and_revalidates(api, url):
    url = url.format(code=ok(api.get("/v1/generate?seed=0"))["code"])
    response = api.get(url)
    tag = response.headers["ETag"]
    assert response.headers["Cache-Control"] == "public, max-age=31536000, immutable"
    for condition in (tag, f'"other", W/{tag}', "*"):
        again = api.get(url, headers={"If-None-Match": condition})
        assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", tag)
        assert "immutable" in again.headers["Cache-Control"]
    assert api.get(url, headers={"If-None-Match": '"other"'}).data == response.data
    assert api.head(url).headers["ETag"] == tag


def test_each_board_and_format_has_its_own_tag(inline):
    queries = ["seed=0", "seed=1", "seed=0&format=text", "seed=0&first_click=0,0"]
    assert len({inline.get(f"/v1/generate?{query}").headers["ETag"] for query in queries}) == len(queries)


def test_a_drawn_seed_is_never_stored(api):
    response = api.get("/v1/generate", headers={"If-None-Match": "*"})
    assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert "ETag" not in response.headers


def test_behind_api_keys_no_shared_cache_may_keep_a_board(make_client):
    response = make_client(api_keys=("k",)).get("/v1/generate?seed=0", headers={"X-API-Key": "k"})
    assert response.headers["Cache-Control"].startswith("private,")


@pytest.mark.parametrize("url", ["/v1/generate?seed=0&format=mbf", "/v1/generate?bad", "/nowhere"])
@pytest.mark.parametrize("prefer", ["", "respond-async"])
def test_a_page_may_read_every_header_of_ours(inline, url, prefer):
    headers = inline.get(url, headers=ORIGIN | {"Prefer": prefer}).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    hidden = set(headers.keys()) - set(headers["Access-Control-Expose-Headers"].split(", "))
    always_readable = {"Cache-Control", "Content-Length", "Content-Type"}
    for_the_browser = {"Vary", "X-Content-Type-Options"}
    assert {name for name in hidden if not name.startswith("Access-")} <= always_readable | for_the_browser


def test_a_preflight_needs_no_key_and_a_401_is_readable(make_client):
    api = make_client(api_keys=("k",))
    asked = {
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "authorization,prefer",
    }
    response = api.options("/v1/jobs/1", headers=ORIGIN | asked)
    assert response.status_code == 200
    assert "DELETE" in response.headers["Access-Control-Allow-Methods"]
    assert response.headers["Access-Control-Allow-Headers"] == "authorization, prefer"
    assert api.get("/v1/generate", headers=ORIGIN).headers["Access-Control-Allow-Origin"] == "*"


def test_origins_can_be_named(make_client):
    api = make_client(cors_origins=(ORIGIN["Origin"],))
    allowed = api.get("/v1/generate?seed=0", headers=ORIGIN)
    assert allowed.headers["Access-Control-Allow-Origin"] == ORIGIN["Origin"]
    for origin in ("https://game.example.org", "https://gameXexample"):
        other = api.get("/v1/generate?seed=0", headers={"Origin": origin})
        assert "Access-Control-Allow-Origin" not in other.headers
        assert "Origin" in other.vary
    assert "Origin" in allowed.vary


@pytest.mark.parametrize(
    ("setting", "allowed", "refused"),
    [
        (
            "https://*.game.example",
            ["https://a.game.example", "https://a.b.GAME.example"],
            ["https://xgame.example", "https://game.example", "https://a.game.example.org"],
        ),
        ("http://localhost:*", ["http://localhost:3000"], ["http://localhost.example:3000"]),
        ("http://[::1]:3000", ["http://[::1]:3000"], ["http://1:3000"]),
        (r"https://.*\.game\.example$", ["https://a.game.example"], ["https://xgame.example"]),
        ("http://localhost:.*", ["http://localhost:3000"], ["http://localhost.example"]),
    ],
)
def test_an_origin_with_a_star(make_client, setting, allowed, refused):
    api = make_client(cors_origins=(setting,))
    replies = [api.get("/healthz", headers={"Origin": origin}) for origin in allowed + refused]
    granted = [reply.headers.get("Access-Control-Allow-Origin") for reply in replies]
    assert granted == allowed + [None] * len(refused)
