import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

FIXTURES_WITH_SERVERS = {"live", "queued", "redis"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if FIXTURES_WITH_SERVERS.intersection(item.fixturenames):
            item.add_marker("slow")
