import pytest

from noguess.kinds import TASKS
from service.api.answering import public_kind
from service.api.describing import JOB_RESULTS
from tests.checkout import EXAMPLES
from tests.servers import wait_until
from tests.service.replies import SLOW_BOARD, detail, finished, fresh_seed, ok, problem
from worker.backend import Job

ASYNC = {"Prefer": "respond-async"}
PICTURE = (EXAMPLES / "screenshot.png").read_bytes()


def slow_job(api, seed=None):
    return api.post("/v1/generate", json=SLOW_BOARD | {"seed": seed or fresh_seed(), "wait": 0})


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/v1/generate", {"preset": "evil", "seed": 1}),
        ("/v1/generate", {"width": 30, "height": 16, "mines": 170, "seed": 1, "format": "mbf"}),
        ("/v1/solve", {"board": "?1?1???/???????", "mines": 4, "explain": True, "exact": True}),
        ("/v1/solve", {"board": "x1..", "legend": "x:flag,.:hidden", "density": 0.1, "format": "svg"}),
        ("/v1/solve", {"board": "??1??", "mines": 9}),
        ("/v1/verify", {"board": "*./../..", "first_click": [0, 2], "explain": True}),
        ("/v1/boards", {"board": "4x3:0,0,u104"}),
    ],
)
def test_the_same_bytes_inline_from_a_worker_and_from_the_cache(inline, queued, route, body):
    job = queued.post(route, json=body, headers=ASYNC)
    replies = [queued.get(f"{job.location}/result?wait=30")]
    replies += [api.post(route, json=body) for api in (inline, inline, queued)]
    assert len({(reply.status_code, reply.content_type, reply.data) for reply in replies}) == 1


@pytest.mark.parametrize(
    ("route", "body", "kind"),
    [
        ("generate", "seed=1&format=text", "generate"),
        ("solve", "1?", "solve"),
        ("solve", PICTURE, "solve"),
        ("positions", "1?", "read"),
        ("positions", PICTURE, "read"),
        ("hint", "1?", "hint"),
        ("hint", PICTURE, "hint"),
        ("verify", "4x3:0,0,u104", "verify"),
        ("boards", "4x3:0,0,u104", "convert"),
        ("review", '{"board": "*./..", "moves": [{"action": "open", "cell": [1, 1]}]}', "review"),
    ],
    ids=lambda value: value if isinstance(value, str) else "picture",
)
def test_a_job_has_the_kind_of_its_result(inline, route, body, kind):
    """The client holds each result against the schema that the spec gives for that kind."""
    submission = inline.post(f"/v1/{route}", data=body, headers=ASYNC)
    job = finished(inline, submission)
    assert (submission.json["kind"], job["kind"], job["status"]) == (kind, kind, "succeeded")


@pytest.mark.parametrize("board", [{"seed": "dealt by a job"}, {"code": "v1CQkEBEAgRQAQBAAgAQgAj3c-VA"}])
def test_a_job_that_deals_for_a_game_shows_only_the_game(make_client, board):
    api = make_client(inline_budget=0)
    submission = api.post("/v1/games", json=board | {"first_click": [4, 4], "wait": 0})
    for job in (finished(api, submission), ok(api.delete(submission.location))):
        assert (submission.json["kind"], job["kind"]) == ("game", "game")
        assert job["result"]["status"] == "playing"
        assert not job["result"].keys() & {"board", "code", "grid", "mine_cells", "seed"}


def test_the_spec_has_a_kind_for_every_task():
    assert {public_kind(Job("", kind, "queued", "json")) for kind in TASKS} <= JOB_RESULTS.keys()


def test_a_queued_answer_says_how_long_it_waited(queued):
    assert "queue;dur=" in queued.get("/v1/generate").headers["Server-Timing"]


@pytest.mark.parametrize("preference", ["respond-async", "handling=lenient, Respond-Async"])
def test_prefer_gives_a_job_even_for_a_cached_result(api, preference):
    board = ok(api.get("/v1/generate?seed=1"))
    response = api.get("/v1/generate?seed=1&format=text", headers={"Prefer": preference})
    assert response.location == f"/v1/jobs/{ok(response, 202)['id']}"
    assert response.headers["Retry-After"] == "1"
    assert response.headers["Preference-Applied"] == "respond-async"
    assert (response.headers["Cache-Control"], response.headers.get("ETag")) == ("no-store", None)
    job = {"id": response.json["id"], "kind": "generate", "status": "succeeded", "result": board}
    assert finished(api, response) == job
    result = api.get(f"{response.location}/result")
    assert (result.mimetype, result.text.count("*")) == ("text/plain", 10)


def test_a_failed_job_holds_its_problem(api):
    job = api.post("/v1/solve", data="4?/??", headers=ASYNC)
    state = finished(api, job)
    assert (state["status"], "result" in state) == ("failed", False)
    assert state["error"] == problem(api.get(f"{job.location}/result"), "inconsistent_position")


def test_work_that_outlasts_the_wait_is_a_202_and_can_be_cancelled(api):
    job = api.post("/v1/generate?wait=0.05", json=SLOW_BOARD)
    assert ok(job, 202)["status"] in ("queued", "running")
    assert api.get(f"{job.location}/result").location == job.location
    assert ok(api.delete(job.location))["status"] == "cancelled"
    assert ok(api.get(job.location))["status"] == "cancelled"
    problem(api.get(f"{job.location}/result"), "cancelled", 409)


def test_no_caller_cancels_work_that_another_waits_for(api):
    seed = fresh_seed()
    mine, theirs = slow_job(api, seed), slow_job(api, seed)
    assert mine.location != theirs.location
    api.delete(mine.location)
    api.delete(mine.location)
    assert ok(api.get(theirs.location))["status"] != "cancelled"
    api.delete(theirs.location)


def test_cancelling_a_finished_job_keeps_its_result(api):
    job = api.get("/v1/generate", headers=ASYNC)
    state = finished(api, job)
    assert ok(api.delete(job.location)) == state


@pytest.mark.parametrize("job_id", ["0" * 32, "nope", "é%00"])
def test_an_unknown_id(api, job_id):
    for path in (f"/v1/jobs/{job_id}", f"/v1/batches/{job_id}"):
        problem(api.get(path), "not_found", 404)
        problem(api.delete(path), "not_found", 404)
    problem(api.get(f"/v1/jobs/{job_id}/result"), "not_found", 404)
    problem(api.get(f"/v1/batches/{job_id}/results"), "not_found", 404)


def test_a_full_queue_refuses_jobs_but_not_inline_work(make_client):
    api = make_client(workers=1, max_queued_jobs=1)
    running = slow_job(api)
    wait_until(lambda: api.get(running.location).json["status"] != "queued")
    ok(slow_job(api), 202)
    refused = slow_job(api)
    assert "NOGUESS_MAX_QUEUED_JOBS" in detail(refused, "queue_full", 503)
    assert int(refused.headers["Retry-After"]) > 0
    ok(api.get("/v1/generate"))


def test_with_no_waiter_slot_the_reply_is_a_202(make_client):
    api = make_client(max_waiters=0)
    assert ok(api.post("/v1/generate?wait=30", json=SLOW_BOARD), 202)["status"] in ("queued", "running")


def test_it_is_not_ready_without_a_worker(make_client):
    assert "No worker" in detail(make_client(workers=0).get("/readyz"), "unavailable", 503)


def test_with_redis_down_inline_work_goes_on(make_client, tmp_path):
    api = make_client(redis_url=f"unix://{tmp_path}/none")
    ok(api.get("/healthz"))
    ok(api.get("/v1/generate"))
    batch = api.post("/v1/batches", json={"generate": {}, "count": 1})
    for response in (slow_job(api), batch, api.get("/readyz"), api.get(f"/v1/jobs/{'0' * 32}")):
        assert "Redis" in detail(response, "unavailable", 503)
        assert int(response.headers["Retry-After"]) > 0
    assert ok(api.get("/v1/stats"))["store"] is None
    assert "noguess_store_up 0.0" in api.get("/metrics").text


def test_free_forgets_a_job_or_a_batch(api):
    batch = api.post("/v1/batches", json={"generate": {}, "count": 2})
    for submission in (api.get("/v1/generate", headers=ASYNC), batch):
        finished(api, submission)
        assert "free must be" in detail(api.delete(f"{submission.location}?free=perhaps"))
        assert "Did you mean free?" in detail(api.delete(f"{submission.location}?fre=true"))
        ok(api.delete(f"{submission.location}?free=false"))
        assert ok(api.delete(f"{submission.location}?free=true"))["status"] == "succeeded"
        problem(api.get(submission.location), "not_found", 404)


def test_a_store_with_no_room_refuses_with_retry_after(make_client):
    api, body = make_client(workers=0, store_memory=2**20), {"generate": {}, "count": 10_000}
    ok(api.post("/v1/batches", json=body), 202)
    refused = api.post("/v1/batches", json=body)
    assert "free=true" in detail(refused, "unavailable", 503)
    assert int(refused.headers["Retry-After"]) > 0


@pytest.mark.parametrize("keys", [("a", "b"), ()], ids=["keys", "addresses"])
def test_a_caller_is_a_key_or_else_an_address(make_client, keys):
    api = make_client(workers=0, max_queued_jobs=1, api_keys=keys)

    def submit(key, address):
        origin = {"REMOTE_ADDR": address}
        return api.get("/v1/generate", headers=ASYNC | {"X-API-Key": key}, environ_base=origin).status_code

    statuses = [submit("a", "192.0.2.1"), submit("a", "192.0.2.2"), submit("b", "192.0.2.1")]
    assert statuses == ([202, 503, 202] if keys else [202, 202, 503])
