"""The Redis store's bookkeeping, with this process playing workers that die at chosen moments."""

import json
import signal
import zlib
from contextlib import closing
from unittest.mock import ANY

import pytest
from rq import Queue
from rq.serializers import JSONSerializer

from noguess.batches.boards import GeneratePlan
from noguess.batches.plan import Chunk
from noguess.problems import Unavailable
from noguess.settings import Settings
from tests.servers import wait_until
from tests.worker.samples import beginner, quick
from worker.backend import Backend, open_backend
from worker.idempotency import IdempotencyKey
from worker.runner import Runner
from worker.stats import store_document
from worker.stores.interface import RECORD_VERSION, LeaseTiming, Status
from worker.stores.redis_store import RedisStore
from worker.waiting import Caller


class Bench:
    def __init__(self, redis):
        self.client = redis.client
        self.settings = Settings(redis_url=redis.url, job_ttl=1, batch_ttl=1000, chunk_seconds=1000)
        self.store = RedisStore(self.settings)
        self.backend = Backend(self.store, self.settings)
        self.runner = Runner(self.store, self.settings, "survivor")

    def claim(self, holder="survivor"):
        return self.store.claim(holder)

    def queue(self, name):
        return Queue(f"noguess-{name}", self.client, serializer=JSONSerializer)

    def clean_up(self):
        with closing(RedisStore(self.settings)) as fresh:
            fresh.clean_up_if_due()

    def expire_leases(self):
        self.client.zadd("noguess:leases", dict.fromkeys(self.client.zrange("noguess:leases", 0, -1), 0))
        self.clean_up()


@pytest.fixture
def bench(redis):
    bench = Bench(redis)
    with closing(bench.backend):
        yield bench


def test_only_the_holder_of_a_lease_may_hand_in(bench):
    job = bench.backend.submit(quick())
    stale = bench.claim("sleeper")
    assert bench.claim() is None
    assert bench.store.heartbeat("sleeper", stale)
    bench.expire_leases()
    assert bench.backend.job(job.id).status is Status.QUEUED

    fresh = bench.claim()
    assert not bench.store.heartbeat("sleeper", stale)
    bench.store.finish(stale, Chunk(size=1, data=zlib.compress(b"stale")), LeaseTiming())
    for _ in range(2):
        bench.store.finish(fresh, Chunk(size=1, data=zlib.compress(b"fresh")), LeaseTiming())
    assert bench.backend.job(job.id).result == b"fresh"
    assert (bench.store.read(job.id).work.done, store_document(bench.backend.stats())["leases_lost"]) == (
        1,
        1,
    )


def test_a_ticket_popped_by_a_worker_that_died_is_issued_again(bench):
    bench.backend.submit(quick("a"))
    bench.backend.submit(quick("b"))
    queue = bench.queue("jobs")
    calls = [(ticket.func_name, ticket.args) for ticket in queue.jobs]
    popped = queue.pop_job_id()
    bench.clean_up()
    assert [(ticket.func_name, ticket.args) for ticket in queue.jobs] == calls
    assert bench.client.ttl(queue.fetch_job(popped).key) > 0


def test_lost_items_go_ahead_of_other_batches(bench):
    for seed in ("lost", "other"):
        bench.backend.submit_batch(GeneratePlan(beginner(seed), 100))
    lost, _, _ = bench.claim(), bench.claim(), bench.claim("last in line")
    bench.client.zadd("noguess:leases", {f"{lost.work.number} 0 1 0 survivor": 0})
    bench.clean_up()
    first, _ = bench.queue("batches").jobs
    assert first.args == [lost.work.number]
    assert bench.claim()[:3] == (ANY, 0, 1)


def test_an_item_that_kills_its_worker_is_isolated_and_fails_alone(bench):
    batch = bench.backend.submit_batch(GeneratePlan(beginner(), 200))
    deaths = 0
    while lease := bench.claim():
        gives_up = lease.stop - lease.start == 1 and lease.losses == bench.settings.max_attempts
        if lease.start <= 150 < lease.stop and not gives_up:
            deaths += 1
            bench.expire_leases()
        else:
            bench.runner.run(lease)
    lines = [json.loads(line) for line in b"".join(bench.backend.results(batch["id"])).splitlines()]
    assert [line["index"] for line in lines] == list(range(200))
    assert [line["index"] for line in lines if "error" in line] == [150]
    assert deaths <= 12


def test_a_cancelled_batch_gives_what_it_finished_across_gaps(bench):
    batch = bench.backend.submit_batch(GeneratePlan(beginner(), 100))
    _, second = bench.claim("slow"), bench.claim()
    bench.runner.run(second)
    assert bench.backend.cancel_batch(batch["id"])["done"] == 1
    assert [json.loads(block)["index"] for block in bench.backend.results(batch["id"])] == [1]


def test_only_the_cache_can_be_evicted_and_expired_work_leaves_nothing(bench):
    bench.backend.submit(quick())
    bench.backend.submit_batch(GeneratePlan(beginner(), 1), IdempotencyKey("key"))
    bench.runner.run(bench.claim())
    bench.runner.run(bench.claim())
    evictable = [key for key in bench.client.scan_iter() if bench.client.ttl(key) > 0]
    assert [key.split(b":")[1] for key in evictable] == [b"cache"]

    bench.client.zadd("noguess:expiry", dict.fromkeys(bench.client.zrange("noguess:expiry", 0, -1), 0))
    bench.client.zadd("noguess:rota:all:turns", {"": 0}, xx=True)
    bench.clean_up()
    assert set(bench.client.keys()) == {*evictable, b"noguess:numbers", b"noguess:counters", b"rq:queues"}


def test_a_cache_hit_is_one_command_and_a_miss_two(bench):
    def commands_for(task):
        bench.client.config_resetstat()
        bench.backend.answer_now(task)
        calls = bench.client.info("commandstats").items()
        return {name: stats["calls"] for name, stats in calls if "config" not in name}

    bench.backend.answer_now(quick("connects"))
    assert commands_for(quick()) == {"cmdstat_get": 1, "cmdstat_set": 1}
    assert commands_for(quick()) == {"cmdstat_get": 1}


def test_the_cache_outlasts_a_restart_and_never_reads_a_late_reply(bench, redis):
    bench.store.cache("a", b"first")
    bench.store.cache("b", b"second")
    redis.stop()
    redis.start()
    assert bench.store.cached("a") == b"first"

    redis.process.send_signal(signal.SIGSTOP)
    assert bench.store.cached("a") is None
    redis.process.send_signal(signal.SIGCONT)
    assert wait_until(lambda: bench.store.cached("b")) == b"second"


def test_work_of_a_later_version_is_left_alone(bench):
    number = bench.store.read((job := bench.backend.submit(quick())).id).work.number
    bench.client.hset(f"noguess:work:{number}", "version", RECORD_VERSION + 1)
    assert bench.store.claim("old", ticketed=number) is None
    with pytest.raises(Unavailable, match="later release"):
        bench.backend.job(job.id)


def test_work_that_an_earlier_release_passed_over_gets_its_turn_from_its_ticket(bench):
    number = bench.store.read(bench.backend.submit(quick()).id).work.number
    bench.client.hset(f"noguess:work:{number}", "version", RECORD_VERSION + 1)
    assert bench.store.claim("old") is None
    bench.client.hset(f"noguess:work:{number}", "version", RECORD_VERSION)
    queue, leases = bench.queue("jobs"), []
    while queue.count:
        leases.append(bench.store.claim("new", ticketed=queue.fetch_job(queue.pop_job_id()).args[0]))
    assert [lease.work.number for lease in leases if lease] == [number]


def test_a_ticket_that_gives_another_callers_turn_is_replaced(bench):
    for seed, caller in [("a", "ann"), ("b", "ann"), ("c", "bob")]:
        bench.backend.submit(quick(seed), caller=Caller(caller))
    queue, served = bench.queue("jobs"), []
    while queue.count:
        ticket = queue.pop_job_id()
        served.append(bench.store.claim("me", ticketed=queue.fetch_job(ticket).args[0]).work.order.caller)
    assert served == ["ann", "bob", "ann"]


def test_a_share_of_redis_bounds_the_room(redis):
    with closing(open_backend(Settings(redis_url=redis.url, redis_share=2**20))) as backend:
        backend.submit_batch(GeneratePlan(beginner(), 10_000))
        with pytest.raises(Unavailable, match="too full"):
            backend.submit_batch(GeneratePlan(beginner(), 10_000))
