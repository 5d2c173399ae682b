import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from noguess.problems import HungUp
from service.api.turns import Turns
from worker.waiting import Caller


def test_a_caller_with_many_requests_has_one_place_in_line():
    turns, served = Turns(), []

    def take(name):
        with turns.of(Caller(name)):
            served.append(name)

    with ThreadPoolExecutor(6) as pool, turns.of(Caller("greedy")):
        for name in ["greedy"] * 5 + ["other"]:
            pool.submit(take, name)
        time.sleep(0.3)
        assert served == []
    assert served == ["other", *["greedy"] * 5]


def test_nothing_is_done_for_a_caller_who_hung_up_in_line():
    with pytest.raises(HungUp), Turns().of(Caller("gone", lambda: True)):
        pytest.fail("It got its turn.")


@pytest.mark.parametrize("route", ["/v1/generate?{size}&format=svg", "/v1/boards/{code}?format=svg"])
def test_only_a_large_drawing_waits_for_its_turn(make_client, route):
    api = make_client()

    def url_for(size):
        return route.format(size=size, code=api.get(f"/v1/generate?{size}").json["code"])

    small, large = url_for("preset=evil"), url_for("width=100&height=100&mines=1000&strategy=safe")
    with ThreadPoolExecutor(1) as pool, api.application.service.large_drawings.of(Caller("another")):
        assert api.get(small).status_code == 200
        drawing = pool.submit(api.get, large)
        time.sleep(0.3)
        assert not drawing.done()
    assert drawing.result().mimetype == "image/svg+xml"
