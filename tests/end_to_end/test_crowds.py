"""Many waiters, callers that hang up, and long bodies, on real sockets and both stores."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from resource import RLIMIT_NOFILE, getrlimit, setrlimit

import psutil
import pytest
import requests

from tests.end_to_end.test_connections import all_of, connect
from tests.servers import Service, wait_until

ENDLESS = "/v1/generate?width=30&height=16&mines=240&method=uniform"


@pytest.fixture(scope="module", params=[True, False], ids=["embedded", "redis"])
def service(request, tmp_path_factory):
    # The service starts with the usual limit on open files, and must raise it. The tests need more too.
    soft, hard = getrlimit(RLIMIT_NOFILE)
    setrlimit(RLIMIT_NOFILE, (1000, hard))
    with Service(tmp_path_factory.mktemp("service"), embedded=request.param, job_work=10**15) as service:
        setrlimit(RLIMIT_NOFILE, (max(soft, 2000), hard))
        yield service
        service.stop()
    assert "Traceback" not in service.output()


def store_of(service):
    return requests.get(f"{service.url}/v1/stats", timeout=60).json()["store"]


def test_one_process_holds_a_thousand_waiters_and_answers_others(service):
    job = requests.get(f"{service.url}{ENDLESS}&wait=0").headers["Location"]
    request = f"GET {job}?wait=30 HTTP/1.0\r\n\r\n"
    with ExitStack() as stack:
        waiters = [stack.enter_context(connect(service, request)) for _ in range(1000)]
        assert requests.get(f"{service.url}/v1/generate", timeout=20).ok
        requests.delete(service.url + job)
        replies = [json.loads(all_of(waiter).partition(b"\r\n\r\n")[2]) for waiter in waiters]
    assert {reply["status"] for reply in replies} == {"cancelled"}


def test_a_job_is_cancelled_when_its_last_caller_hangs_up(service):
    before = store_of(service)["job_outcomes"]["cancelled"]
    first, second = (connect(service, f"GET {ENDLESS}&seed=1&wait=30 HTTP/1.0\r\n\r\n") for _ in range(2))
    wait_until(lambda: store_of(service)["queues"]["jobs"]["pending_items"] == 1)
    first.close()
    wait_until(lambda: '"status": 409' in service.output(), seconds=15)
    assert store_of(service)["queues"]["jobs"]["pending_items"] == 1
    second.close()
    wait_until(lambda: store_of(service)["job_outcomes"]["cancelled"] == before + 1, seconds=15)


@pytest.mark.parametrize("wait", [0, 1.2])
def test_a_caller_that_only_stops_sending_keeps_its_job(service, wait):
    connection = connect(service, f"GET {ENDLESS}&wait={wait} HTTP/1.0\r\n\r\n")
    connection.shutdown(socket.SHUT_WR)
    head, _, body = all_of(connection).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.0 202 ")
    job = f"{service.url}/v1/jobs/{json.loads(body)['id']}"
    assert requests.get(job).json()["status"] in ("queued", "running")
    requests.delete(job)


def test_four_long_bodies_at_once_are_never_held_in_memory(service):
    web = max(
        service.descendants(), key=lambda each: ("gunicorn" in " ".join(each.cmdline()), each.create_time())
    )
    item = json.dumps({"board": "?" * 60_000})
    as_json, as_lines = f'{{"solve": [{",".join([item] * 500)}]}}', f"{item}\n" * 500
    bodies = [
        {"data": as_json},
        {"data": as_lines},
        {"files": {"solve": as_json}},
        {"data": as_json.encode("utf-16")},
    ]
    before, peak = web.memory_info().rss, 0
    with ThreadPoolExecutor(4) as pool:
        sending = [
            pool.submit(requests.post, f"{service.url}/v1/batches", timeout=120, **body) for body in bodies
        ]
        while not all(each.done() for each in sending):
            peak = max(peak, psutil.Process(web.pid).memory_info().rss)
            time.sleep(0.01)
    for each in sending:
        assert requests.delete(service.url + each.result().headers["Location"]).json()["total"] == 500
    assert peak - before < 2 * len(as_json)  # They came to five times that. Embedded workers take some too.
