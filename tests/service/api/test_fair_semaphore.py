from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from noguess.problems import HungUp
from service.api.fair_semaphore import SHARE, FairSemaphore
from tests.servers import wait_until
from worker.waiting import Caller


class Line:
    """Requests on threads of their own, which note their turn and end it at once."""

    def __init__(self, stack):
        self.semaphore, self.served, self._joined = FairSemaphore(), [], 0
        self._pool = stack.enter_context(ThreadPoolExecutor(8))

    def join(self, name, size=SHARE):
        """Returns once the request has either been served or begun to wait."""
        self._pool.submit(self._take, name, size)
        self._joined += 1
        wait_until(lambda: self.semaphore.waiting + len(self.served) == self._joined, interval=0.001)

    def _take(self, name, size):
        with self.semaphore.acquire(Caller(name), size):
            self.served.append(name)


@pytest.fixture
def line():
    with ExitStack() as stack:
        yield Line(stack)


def test_a_caller_waits_behind_its_own_request_and_another_does_not(line):
    with line.semaphore.acquire(Caller("greedy")):
        line.join("greedy")
        line.join("other")
        assert line.served == ["other"]
    wait_until(lambda: line.served == ["other", "greedy"])


def test_a_caller_with_many_requests_has_one_place_in_line(line):
    with line.semaphore.acquire(Caller("slow")):
        with line.semaphore.acquire(Caller("greedy")):
            for name in ["greedy"] * 5 + ["other"]:
                line.join(name)
            assert line.served == []
        wait_until(lambda: len(line.served) == 6)
    assert line.served == ["other", *["greedy"] * 5]


def test_small_requests_run_together_but_do_not_pass_a_large_one(line):
    with line.semaphore.acquire(Caller("slow")), line.semaphore.acquire(Caller("small"), SHARE // 2):
        line.join("small", SHARE // 2)
        line.join("large")
        line.join("small", 1)
        assert line.served == ["small"]
    wait_until(lambda: len(line.served) == 3)


def test_nothing_is_done_for_a_caller_who_hung_up_in_line(line):
    with pytest.raises(HungUp), line.semaphore.acquire(Caller("gone", lambda: True)):
        pytest.fail("It got its turn.")
    line.join("gone")
    assert line.served == ["gone"]


@pytest.mark.parametrize("route", ["/v1/generate?{size}&format=svg", "/v1/boards/{code}?format=svg"])
def test_only_a_large_drawing_waits_for_its_turn(make_client, route):
    api = make_client()
    semaphore = api.application.service.large_drawings

    def url_for(size):
        return route.format(size=size, code=api.get(f"/v1/generate?{size}").json["code"])

    small, large = url_for("preset=evil"), url_for("width=100&height=100&mines=1000&strategy=safe")
    with (
        ThreadPoolExecutor(1) as pool,
        semaphore.acquire(Caller("one")),
        semaphore.acquire(Caller("another")),
    ):
        assert api.get(small).status_code == 200
        drawing = pool.submit(api.get, large)
        wait_until(lambda: semaphore.waiting or drawing.done(), interval=0.005)
        assert not drawing.done()
    assert drawing.result().mimetype == "image/svg+xml"
