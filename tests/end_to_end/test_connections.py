"""Streams that stall, on a real socket."""

import json
import socket
from contextlib import closing

import pytest
import requests

from noguess.settings import Settings
from tests.servers import Redis, Service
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
            Runner(store, settings, "once").run(store.claim(store.read(batch).work.number, "once"))
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            requests.get(api.url + path)
        body = all_of(connect(api, f"GET {path} HTTP/1.0\r\n\r\n")).partition(b"\r\n\r\n")[2]
        first, last = map(json.loads, body.split(b"\n"))
        assert (first["index"], list(last)) == (0, ["error"])
        assert "Item 1 is overdue" in last["error"]["detail"]
        assert batch not in api.output()
