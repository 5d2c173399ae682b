"""A Redis that forbids something: the service works without it, or says why it cannot."""

import re
import shutil
from contextlib import contextmanager

import pytest
import requests

from tests.checkout import CHECKOUT
from tests.servers import Redis, Service, wait_until

MANUAL = (CHECKOUT / "docs" / "redis.md").read_text()


@contextmanager
def service_under_acl(folder, without, **settings):
    """As the user that the manual gives, less one of its rules."""
    rules = re.search("^ACL SETUSER .*", MANUAL, re.MULTILINE)[0].split()
    rules.remove(without)
    with Redis(folder) as redis:
        redis.client.execute_command(*rules)
        with Service(folder, redis_url=f"unix://noguess:PASSWORD@{redis.socket}", **settings) as service:
            yield service, redis


def test_the_manuals_user_is_enough_even_without_info(tmp_path):
    settings = {"inline_budget": 0, "rate_limit": "1000/hour"}
    with service_under_acl(tmp_path, "+info", **settings) as (service, redis):
        assert requests.get(f"{service.url}/v1/generate?seed=1&wait=30").json()["no_guess"]
        batch = requests.post(f"{service.url}/v1/batches", json={"generate": {}, "count": 20}).json()["id"]
        assert len(requests.get(f"{service.url}/v1/batches/{batch}/results").text.splitlines()) == 20
        assert requests.get(f"{service.url}/v1/stats").json()["store"]["memory_used"] is None
        assert "noguess_store_up 1" in requests.get(f"{service.url}/metrics").text
        assert {refusal["object"] for refusal in redis.client.acl_log()} == {"info"}


@pytest.mark.parametrize("rule", ["~rq:*", "&noguess:*"])
def test_without_a_key_or_a_channel_it_does_not_start(tmp_path, rule):
    with pytest.raises(AssertionError, match="Error: Redis's ACL forbids"), service_under_acl(tmp_path, rule):
        pass


def test_services_with_different_prefixes_share_nothing(tmp_path):
    with Redis(tmp_path) as redis:
        settings = {"redis_url": redis.url, "inline_budget": 0, "rate_limit": "1000/hour"}
        with (
            Service(tmp_path, redis_prefix="one:a:", workers=0, **settings) as idle,
            Service(tmp_path, redis_prefix="two", **settings) as working,
        ):
            job = requests.get(f"{idle.url}/v1/generate?seed=1&wait=0").headers["Location"]
            assert requests.get(f"{working.url}/v1/generate?seed=1&wait=30").status_code == 200
            assert requests.get(f"{idle.url}/v1/generate?seed=1&wait=0.3").status_code == 202
            assert requests.get(working.url + job).status_code == 404
            assert "No worker" in requests.get(f"{idle.url}/readyz").text
        keys = {key.decode() for key in redis.client.scan_iter()}
    assert {key.split(":")[0] for key in keys} == {"one", "two", "rq", "LIMITS"}
    assert "rq:queue:one:a-jobs" in keys
    assert not [key for key in keys if "noguess" in key and not key.startswith("rq:worker:")]


def test_a_redis_that_cannot_write_to_its_disk_makes_it_unready(tmp_path):
    with (
        Redis(tmp_path, "--save", "3600 1") as redis,
        Service(tmp_path, redis_url=redis.url, workers=0) as service,
    ):
        shutil.rmtree(redis.client.config_get("dir")["dir"])
        redis.client.bgsave()
        wait_until(lambda: "its disk" in requests.get(f"{service.url}/readyz").text, seconds=15)
