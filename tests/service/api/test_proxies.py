"""Mounting under a path, and compression."""

import gzip

import pytest

from tests.service.replies import detail, ok

ASYNC = {"Prefer": "respond-async"}
GZIP = {"Accept-Encoding": "br, gzip"}
LARGE = "/v1/generate?width=100&height=100&mines=1000&seed=1"


@pytest.fixture
def plain_client(make_client):
    """It does not hold replies against the spec, which knows neither other paths nor other encodings."""

    def make(**settings):
        app = make_client(**settings).application
        app.test_client_class = None
        return app.test_client()

    return make


@pytest.mark.parametrize("sent", ["/games/mines", ""])
def test_a_root_path_may_be_on_the_request_or_not(plain_client, sent):
    api = plain_client(root_path="/games/mines")
    assert api.get(f"{sent}/v1/generate", headers=ASYNC).location.startswith("/games/mines/v1/jobs/")
    assert 'data-root="/games/mines"' in api.get(sent or "/").text
    ok(api.get(f"{sent}/readyz"))
    assert "/games/mines/docs lists" in detail(api.get("/games/minesweeper"), "not_found", 404)


@pytest.mark.parametrize(
    ("proxies", "prefix", "root"),
    [(1, "/a/b/", "/a/b"), (0, "/a", ""), (1, "//elsewhere", ""), (1, '/a"><b', ""), (1, "/../a", "")],
)
def test_only_a_trusted_proxys_plain_prefix_is_believed(plain_client, proxies, prefix, root):
    reply = plain_client(trusted_proxies=proxies).get(
        "/v1/generate", headers=ASYNC | {"X-Forwarded-Prefix": prefix}
    )
    assert reply.location.startswith(f"{root}/v1/jobs/")


@pytest.mark.parametrize("url", [LARGE, f"{LARGE}&format=svg"])
def test_a_large_reply_is_compressed_on_request_and_keeps_its_tag(plain_client, url):
    api = plain_client()
    plain, packed = api.get(url), api.get(url, headers=GZIP)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data
    assert packed.content_length < plain.content_length / 2
    assert packed.headers["ETag"] == f"W/{plain.headers['ETag']}"
    for reply, accepted in ((plain, {}), (packed, GZIP)):
        assert set(reply.vary) == {"Prefer", "Accept-Encoding"}
        unchanged = api.get(url, headers=accepted | {"If-None-Match": reply.headers["ETag"]})
        assert (unchanged.status_code, unchanged.headers["ETag"]) == (304, reply.headers["ETag"])
    assert api.get(url, headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data
    assert api.get("/v1/generate", headers=GZIP).content_encoding is None
