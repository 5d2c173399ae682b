"""Unpacks replies, checking on the way what every one of its kind must have."""

import json
from uuid import uuid4

SLOW_BOARD = {"width": 30, "height": 16, "mines": 200, "method": "uniform"}
"""A search that takes seconds, and finds nothing."""


def fresh_seed():
    """For a request that no cache has seen."""
    return uuid4().hex


def ok(response, status=200):
    assert response.status_code == status, response.text
    assert response.content_type == "application/json"
    return response.json


def problem(response, code="invalid_request", status=422):
    assert response.status_code == status, response.text
    assert response.content_type == "application/problem+json"
    assert response.headers["Cache-Control"] == "no-store"
    assert (response.json["code"], response.json["status"]) == (code, status), response.text
    return response.json


def detail(response, code="invalid_request", status=422):
    return problem(response, code, status)["detail"]


def finished(api, submission):
    """The job or batch of a 202, once it has ended."""
    ok(submission, 202)
    for _ in range(5):
        state = ok(api.get(submission.location, query_string={"wait": 30}))
        if state["status"] not in ("queued", "running"):
            return state
    raise AssertionError(f"still {state}")


def lines(response):
    assert (response.status_code, response.content_type) == (200, "application/x-ndjson"), response.text
    return [json.loads(line) for line in response.data.splitlines()]
