"""Streams that stall and callers that fall silent, on a real socket."""

import json
import socket
from contextlib import closing

import pytest
import requests

from noguess.settings import Settings
from tests.servers import Redis, Service, wait_until
from worker.runner import Runner
from worker.stores.redis_store import RedisStore


def connect(service, request_text):
    host, port = service.url.removeprefix("http://").split(":")
    connection = socket.create_connection((host, port), timeout=30)
    connection.sendall(request_text.encode())
    return connection


def all_of(connection):
    with connection, connection.makefile("rb") as reply:
        return reply.read()


def test_a_stream_that_stalls_says_so_in_either_version_of_http(tmp_path):
    with (
        Redis(tmp_path) as redis,
        Service(tmp_path, redis_url=redis.url, workers=0, stall_seconds=0.2) as api,
    ):
        batch = requests.post(f"{api.url}/v1/batches", json={"generate": {}, "count": 9}).json()["id"]
        path = f"/v1/batches/{batch}/results"
        assert requests.head(api.url + path).ok
        empty = requests.get(api.url + path)
        assert (empty.status_code, empty.json()["code"]) == (503, "unavailable")

        with closing(RedisStore(settings := Settings(redis_url=redis.url))) as store:
            Runner(store, settings, "once").run(store.claim("once"))
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            requests.get(api.url + path)
        body = all_of(connect(api, f"GET {path} HTTP/1.0\r\n\r\n")).partition(b"\r\n\r\n")[2]
        first, last = map(json.loads, body.split(b"\n"))
        assert (first["index"], list(last)) == (0, ["error"])
        assert "Item 1 is overdue" in last["error"]["detail"]
        assert batch not in api.output()
        assert "Traceback" not in api.output()


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("service"), embedded=True, client_timeout=1, max_waiters=1)
    service.environment["GUNICORN_CMD_ARGS"] = "--keep-alive 2"
    with service:
        yield service
        service.stop()
    assert "Traceback" not in service.output()


def test_half_sent_requests_hold_nobody_up_and_are_dropped(impatient):
    heads = [connect(impatient, "GET /healthz HTTP/1.1\r\nHo") for _ in range(100)]
    body = connect(impatient, "POST /v1/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n?1")
    assert requests.get(f"{impatient.url}/healthz", timeout=30).ok
    assert b"The body was cut short" in all_of(body)
    assert {all_of(head) for head in heads} == {b""}


def test_a_reader_that_never_reads_gives_up_its_slot(impatient):
    boards = {"generate": {"width": 100, "height": 100, "mines": 1000}, "count": 1000}
    batch = requests.post(f"{impatient.url}/v1/batches", json=boards).json()["id"]
    path = f"/v1/batches/{batch}/results"
    with connect(impatient, f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n") as reader:
        assert reader.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: requests.get(f"{impatient.url}{path}?offset=999", timeout=30).ok)
        assert b'{"index":999,' not in all_of(reader)
