"""A Redis is tried at the start, and is used safely however it treats its memory."""

from contextlib import closing

import pytest

from noguess.batches.boards import GeneratePlan
from noguess.problems import Unavailable
from noguess.settings import InvalidSetting, Settings
from tests.servers import Redis, free_ports, wait_until
from tests.worker.samples import beginner, quick
from worker.backend import open_backend
from worker.stores.redis_check import check_redis
from worker.stores.redis_store import RedisStore


def test_a_trial_leaves_nothing_and_may_be_put_off_while_redis_is_full_or_down(redis):
    settings = Settings(redis_url=redis.url)
    assert check_redis(settings)
    assert redis.client.keys() == []
    redis.client.config_set("maxmemory", 1)
    assert not check_redis(settings)
    redis.stop()
    assert not check_redis(settings)


def test_the_check_mends_a_sum_of_games_that_release_1_1_left_wrong(redis):
    redis.client.hset(
        "noguess:held", mapping={"games ann": 500, "games bob": 700, "all": 1200, "games": 9000}
    )
    settings = Settings(redis_url=redis.url)
    assert check_redis(settings)
    with closing(RedisStore(settings)) as store:
        assert store.stats().games_room_held == 1200


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--maxmemory-policy allkeys-lru", "allkeys-lru, which can erase"),
        ("--requirepass hunter2", "refuses the password"),
        ("--rename-command ZPOPMIN other", "6.2 or later.* Redis said: .*[Uu]nknown"),
        ("--replicaof 127.0.0.1 {port}", "is a replica"),
    ],
)
def test_a_redis_that_cannot_serve_is_refused_with_the_cause(tmp_path, options, words):
    with (
        Redis(tmp_path, *options.format(port=free_ports(1)[0]).split()) as redis,
        pytest.raises(InvalidSetting, match=words),
    ):
        check_redis(Settings(redis_url=redis.url))


def test_so_is_a_cluster_with_its_slots_or_without(tmp_path):
    port, bus_port = free_ports(2)
    options = f"--cluster-enabled yes --bind 127.0.0.1 --port {port} --cluster-port {bus_port}"
    with Redis(tmp_path, *options.split()) as redis:
        with pytest.raises(InvalidSetting, match="cluster mode"):
            check_redis(Settings(redis_url=redis.url))
        redis.client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        wait_until(lambda: redis.client.cluster("INFO")["cluster_state"] == "ok")
        with pytest.raises(InvalidSetting, match="cluster mode"):
            check_redis(Settings(redis_url=redis.url))


def test_nothing_is_accepted_while_the_policy_could_evict_it(redis):
    with closing(open_backend(Settings(redis_url=redis.url))) as backend:
        job = backend.submit(quick())
        redis.client.config_set("maxmemory-policy", "allkeys-lfu")
        for call in (backend.count_workers, lambda: backend.submit(quick("other"))):
            with pytest.raises(Unavailable, match="allkeys-lfu"):
                call()
        backend.cancel_job(job.id, free=True)
        redis.client.config_set("maxmemory", 0)
        backend.submit(quick("other"))


@pytest.mark.parametrize("limit", [0, 16 * 2**20])
def test_a_redis_that_evicts_nothing_is_filled_by_neither_the_cache_nor_work(redis, limit):
    redis.client.config_set("maxmemory", limit)
    redis.client.config_set("maxmemory-policy", "noeviction")
    settings = Settings(redis_url=redis.url, store_memory=16 * 2**20)
    with closing(RedisStore(settings)) as store, closing(open_backend(settings)) as backend:
        for number in range(200):
            store.cache(str(number), bytes(100_000))
        assert (store.cached("0"), store.cached("199")) == (None, bytes(100_000))
        assert sum(map(redis.client.memory_usage, redis.client.keys())) < 2 * 2**20
        backend.submit_batch(GeneratePlan(beginner(), 300_000))
        with pytest.raises(Unavailable, match="too full"):
            backend.submit_batch(GeneratePlan(beginner(), 300_000))
