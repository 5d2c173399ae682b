"""A body is read by what it holds, and no input gives a 500."""

import json
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

import pytest
import requests
from PIL import Image

from tests.checkout import EXAMPLES
from tests.programs import require_program
from tests.service.replies import detail, ok, problem

FORM = "application/x-www-form-urlencoded"
POST_ROUTES = [
    "/v1/generate",
    "/v1/solve",
    "/v1/positions",
    "/v1/verify",
    "/v1/boards",
    "/v1/batches",
    "/v1/simulations",
]
POSITION = "?F?\r\n121\r\n"


@pytest.mark.parametrize(
    "content_type", [None, FORM, "application/json", "text/plain", "multipart/form-data"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [POSITION, ' {"board": "?F?/121"}\n', '["?F?", "121"]', f"[my game]\n{POSITION}", f"mines=2\n{POSITION}"],
)
def test_the_content_type_and_the_encoding_make_no_difference(inline, content_type, encoding, text):
    response = inline.post("/v1/solve?mines=2", data=text.encode(encoding), content_type=content_type)
    assert ok(response)["position"] == ["?F?", "121"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_form_is_read_as_a_query_string(inline, encoding):
    board = inline.post("/v1/generate", data="seed=é%20b&first_click=1,2\n".encode(encoding))
    assert ok(board).items() >= {"seed": "é b", "first_click": [1, 2]}.items()
    assert ok(inline.post("/v1/solve", data=f"mines=2&board={POSITION}".encode(encoding)))["mines"] == 2


@pytest.mark.parametrize("width", [9, 10, 32, 34, 45, 91, 123, 239, 255])
@pytest.mark.parametrize("height", [13, 34, 123])
def test_an_mbf_file_whose_size_looks_like_text(inline, width, height):
    board = ok(inline.post("/v1/boards?first_click=0,0", data=bytes([width, height, 0, 1, 8, 10])))
    assert (board["width"], board["height"], board["mine_cells"]) == (width, height, [[8, 10]])


def test_parameters_in_the_body_of_a_get_are_not_ignored(inline):
    for body in ('{"preset": "expert"}', "preset=expert"):
        assert "not in a body" in detail(inline.get("/v1/generate", data=body))
    assert ok(inline.get("/v1/generate?preset=expert", data="{}"))["mines"] == 99


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("generate", '{"seed": "a café by the sea"}'),
        ("generate", "seed=café by the sea"),
        ("games", '{"seed": "café"}'),
        ("simulations", '{"seed": "café", "games": 1}'),
        ("batches", '{"generate": {"seed": "café"}, "count": 1}'),
        ("batches", '{"positions": {"seed": "café"}, "count": 1}' + " " * 2000),
        ("solve", '{"board": "?\xa01\xa0?"}'),
        ("solve", '{"board": "?1?", "legend": "é:hidden"}'),
        ("solve", "board=?1\xd7"),
    ],
    ids=lambda value: value[:30],
)
def test_a_seed_a_legend_or_a_cell_that_cannot_be_decoded_is_refused(make_client, route, body):
    assert "UTF-8" in detail(make_client(max_body=2000).post(f"/v1/{route}", data=body.encode("cp1252")))


def test_a_line_end_inside_a_json_string_is_named(inline):
    assert r"write a line end as \n" in detail(inline.post("/v1/solve", data='{"board": "1?\n??"}'))


@pytest.mark.parametrize("route", POST_ROUTES)
@pytest.mark.parametrize(
    ("body", "cause"),
    [(b"request.json", "name of a file"), (b"{\\rtf1 ?}", "RTF"), (b"\x1f\x8b\x08\0\0", "gzip")],
)
def test_every_route_names_what_was_sent_by_mistake(inline, route, body, cause):
    assert cause in detail(inline.post(route, data=body))


def test_a_near_route_is_suggested_whatever_the_id(inline):
    response = inline.get(f"/v1/batches/{'0a' * 16}/result")
    assert "Did you mean /v1/batches/<id>/results?" in detail(response, "not_found", 404)


def test_replies_can_be_piped(inline):
    board = inline.get("/v1/generate?seed=1")
    assert ok(inline.post("/v1/verify", data=board.data))["code"] == board.json["code"]
    assert ok(inline.post("/v1/solve", data=board.data))["mines"] == 10


def test_a_request_with_a_size_does_not_pass_for_a_reply(inline):
    size = {"width": 3, "height": 1, "explain": True}
    assert "Unknown parameter" in detail(inline.post("/v1/solve", json=size | {"board": "?1?"}))
    assert "Unknown parameter" in detail(inline.post("/v1/verify", json=size | {"mine_cells": []}))


def test_as_curl_sends_them(live, tmp_path):
    (tmp_path / "position.txt").write_text(POSITION, encoding="utf-16", newline="")
    (tmp_path / "plain.txt").write_text(POSITION)
    (tmp_path / "request.json").write_text('{"board": "?F?/121"}')
    for arguments in (
        ["--data-binary", "@position.txt"],
        ["--data-binary", "@position.txt", "-H", "Transfer-Encoding: chunked"],
        ["-d", '{"board": ["?F?", "121"]}'],
        ["-d", "?F?/121"],
        ["--data-urlencode", "board@plain.txt"],
        ["-F", "board=@position.txt", "-F", "explain=true"],
        ["-F", "board=<plain.txt"],
        ["-F", "file=@request.json"],
    ):
        command = [
            require_program("curl"),
            "-sS",
            "--noproxy",
            "*",
            *arguments,
            f"{live.url}/v1/solve?mines=2",
        ]
        reply = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert json.loads(reply).get("wrong_flags") == [[1, 0]], (arguments, reply)


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit_is_exact(live, chunked):
    def post(size):
        body = b'{"seed": 1}'.ljust(size)
        return requests.post(f"{live.url}/v1/generate", data=iter([body]) if chunked else body, timeout=60)

    assert post(2**20).status_code == 200
    refused = post(2**20 + 1)
    assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
    assert "1048576 (NOGUESS_MAX_BODY)" in refused.json()["detail"]


@pytest.mark.parametrize("size", [100, 3000, 200_000])
@pytest.mark.parametrize(
    ("route", "start", "cause"),
    [
        ("solve", b"\0\0\0\x18ftypheic", "HEIC picture"),
        ("verify", b"\0\0\0\x18ftypheic", "HEIC picture"),
        ("hint", b"%PDF-", "PDF document"),
        ("review", b"\x89PNG", "/v1/positions take one picture"),
    ],
)
def test_a_file_that_no_limit_would_let_in_is_named_at_any_size(make_client, route, start, cause, size):
    api, content = make_client(max_body=2000, max_picture=5000), start.ljust(size, b"\0")
    for data in (content, {"board": (BytesIO(content), "file")}):
        assert cause in detail(api.post(f"/v1/{route}", data=data))


@pytest.mark.parametrize("brands", [b"avif\0\0\0\0avif", b"mif1\0\0\0\0avif"])
def test_an_avif_over_the_limit_of_a_body_is_read(make_client, brands):
    Image.open(EXAMPLES / "screenshot.png").save(file := BytesIO(), "AVIF", speed=10)
    picture = file.getvalue()[:8] + brands + file.getvalue()[20:]
    assert make_client(max_body=1000).post("/v1/positions", data=picture).json["width"] == 9


def test_an_endless_body_is_not_read_to_its_end(inline):
    body = BytesIO(bytes(2**23))
    environ = {"wsgi.input": body, "wsgi.input_terminated": True}
    problem(inline.post("/v1/solve", environ_overrides=environ), "too_large", 413)
    assert body.tell() < 2**21


@pytest.mark.parametrize("route", POST_ROUTES)
@pytest.mark.parametrize(
    "body",
    [
        b'{"seed": ',
        b'{"seed": NaN}',
        b'{"wait": -Infinity}',
        b'{"wait": 1e999}',
        b'{"wait": 1' + b"0" * 400 + b"}",
        b'{"mines": 1' + b"0" * 5000 + b"}",
        b'{"seed": 1, "seed": 2}',
        b'{"\\ud800": 1}',
        b'{"board": "\\ud800?"}',
        b'{"code": "\\udfff"}',
        b'{"board": "?", "legend": {"\\ud800": "zero"}, "flags": "\\ud800"}',
        b'{"board": [[1e308, 99999999999999999999999]]}',
        b'{"seed": 1} x',
        b'{"board":' + b"[" * 100_000,
        b'{"board":' + b"[" * 500 + b"]" * 500 + b"}",
        b'{"a":' * 50_000,
        b"[" * 100_000,
        b"\xff\xfe\x00\xd8",
        b"\0" * 1000,
        b"null",
        b"seed=%ff",
        b"a=1&" * 1000,
    ],
    ids=lambda body: ascii(body[:24]),
)
def test_a_malformed_body_is_a_422(inline, route, body):
    assert len(detail(inline.post(route, data=body))) < 500


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("seed=1&seed=2", "'seed' is given twice"),
        ("seed=%ff", "not UTF-8"),
        ("seed=%ed%a0%80", "not UTF-8"),
        ("min_3bv=" + "9" * 5000, "whole number"),
        ("min_3bv=" + "9" * 20, "at most"),
        ("min_3bv=٣", "whole number"),
        ("first_click=1," + "9" * 25, "must be a cell"),
        ("wait=inf", "finite"),
        ("x" * 5000, "Unknown parameter"),
        ("a&" * 1000, "over 64 parameters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_query_is_a_422(inline, query, advice):
    assert advice in detail(inline.get(f"/v1/generate?{query}"))


@pytest.mark.parametrize(
    ("route", "shape"),
    [("/v1/solve", '{"board": %s}'), ("/v1/verify", "%s"), ("/v1/batches", '{"solve": [%s]}')],
)
def test_nesting_just_short_of_the_parsers_limit(make_client, route, shape):
    api = make_client(max_active_batches=1000)
    for depth in range(880, 1000):
        assert api.post(route, data=shape % ("[" * depth + "]" * depth)).status_code in (202, 422)


def test_a_list_may_come_as_a_repeated_parameter(inline):
    board = ok(inline.get("/v1/generate?seed=1&first_click=3,5"))
    assert ok(inline.get("/v1/generate?first_click=3&seed=1&first_click=5")) == board
    assert ok(inline.post("/v1/generate", data="first_click=3&seed=1&first_click=5")) == board
    assert ok(inline.post("/v1/hint?near=0&near=1", data="???/121"))["safe_move"]
    assert "picture" in detail(inline.post("/v1/solve?crop=0&crop=0&crop=9&crop=9", data="1?"))


@pytest.mark.parametrize(
    ("query", "body"),
    [
        ("first_click=3,3&first_click=5,5", ""),
        ("first_click=3&first_click=5&first_click=7", ""),
        ("first_click=3", "first_click=5"),
        ("seed=3&seed=5", ""),
    ],
)
def test_any_other_repeat_is_refused(inline, query, body):
    assert "given twice" in detail(inline.post(f"/v1/generate?{query}", data=body))


def test_a_parameter_in_both_the_query_and_the_body(inline):
    assert "given twice" in detail(inline.post("/v1/generate?seed=1", json={"seed": 2}))


def test_a_damaged_upload(inline):
    def post(body):
        return inline.post("/v1/solve", data=body, content_type="multipart/form-data; boundary=x")

    whole = b'--x\r\nContent-Disposition: form-data; name="board"\r\n\r\n?1?\r\n--x--'
    ok(post(whole))
    for length in range(3, len(whole)):
        assert "multipart" in detail(post(whole[:length]))
    assert "Unknown parameter" in detail(post(whole.replace(b'; name="board"', b"")))


def form_of(*parts):
    """Each part is the end of its `Content-Disposition`, and its content."""
    head = b"--x\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n"
    data = b"".join(head % part for part in parts) + b"--x--"
    return {"data": data, "content_type": "multipart/form-data; boundary=x"}


@pytest.mark.parametrize(
    "part",
    [
        (b'name="seed"', "café".encode("cp1252")),
        (b'name="board"', POSITION.encode("utf-16")),
        (b'name="board"', (EXAMPLES / "screenshot.png").read_bytes()),
    ],
    ids=["seed", "UTF-16", "picture"],
)
def test_a_field_that_is_not_utf_8_is_told_to_come_as_a_file(inline, part):
    assert "-F board=@FILE" in detail(inline.post("/v1/simulations", **form_of(part)))


def test_a_form_keeps_to_the_limits(make_client):
    api = make_client(max_body=2000)
    picture = b'name="board"; filename="a.png"', (EXAMPLES / "screenshot.png").read_bytes()
    assert len(picture[1]) > 2000
    assert ok(api.post("/v1/positions", **form_of(picture, (b'name="mines"', b"10"))))["mines"] == 10
    for parts in ([(b'name="legend"', b" " * 2001)], [(b'name="legend"', bytes(2**18))], [picture] * 65):
        refusal = api.post("/v1/positions", **form_of(picture, *parts))
        assert "64 parts, or a field that is too long" in detail(refusal, "too_large", 413)


def test_a_part_that_is_given_twice_is_refused(inline):
    field, file = (b'name="board"', b"?1?"), (b'name="board"; filename="a"', b"1?")
    for parts in ([field, field], [file, file], [file, field]):
        assert "given twice" in detail(inline.post("/v1/solve", **form_of(*parts)))


def test_what_gunicorn_refuses_is_a_problem_too(live):
    layout = "\n".join(["*.." * 85] * 255)
    code = requests.post(f"{live.url}/v1/boards?format=code", data=layout, timeout=60).text.strip()
    too_long = requests.get(f"{live.url}/v1/boards/{code}", timeout=60)
    assert (too_long.status_code, too_long.headers["Content-Type"]) == (414, "application/problem+json")
    assert too_long.json()["code"] == "too_large"
    assert "POST" in too_long.json()["detail"]
    malformed = requests.get(f"{live.url}/healthz", headers={"Content-Length": "many"}, timeout=60)
    assert (malformed.status_code, malformed.json()["code"]) == (400, "invalid_request")


def test_a_badly_chunked_body(live):
    with closing(HTTPConnection(live.url.removeprefix("http://"), timeout=60)) as connection:
        connection.request("POST", "/v1/solve", b"zz\r\n?1?\r\n0\r\n\r\n", {"Transfer-Encoding": "chunked"})
        assert "badly chunked" in json.load(connection.getresponse())["detail"]


def test_a_url_that_is_not_percent_encoded(live):
    host, port = live.url.removeprefix("http://").split(":")
    with socket.create_connection((host, port), timeout=60) as connection:
        connection.sendall(
            "GET /v1/generate?seed=é HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n".encode()
        )
        assert b"Percent-encode" in connection.makefile("rb").read()


def test_wrong_routes_and_methods_are_problems(inline):
    assert "Did you mean /v1/generate?" in detail(inline.get("/generate"), "not_found", 404)
    response = inline.get("/v1/solve")
    assert "takes POST" in detail(response, "method_not_allowed", 405)
    assert response.headers["Allow"] == "OPTIONS, POST"


def test_a_bug_is_a_problem_that_hides_its_cause_and_logs_it(make_client, caplog):
    api = make_client()
    api.application.view_functions["health.check_health"] = lambda: 1 / 0
    assert "division" not in detail(api.get("/healthz"), "internal_error", 500)
    assert "ZeroDivisionError" in caplog.text


def test_a_seed_may_hold_the_replacement_character(inline):
    body = '{"seed": "a\ufffd"}'
    replies = [inline.post("/v1/generate", data=body.encode(encoding)) for encoding in ("utf-8", "utf-16")]
    replies.append(inline.get("/v1/generate?seed=a%EF%BF%BD"))
    assert {(reply.json["seed"], reply.json["code"]) for reply in replies} == {
        ("a\ufffd", "v1CQkEBAABZAQABAIgAAiALbhNwg")
    }
