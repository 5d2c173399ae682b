from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # The slowest go first, or one process would still be compiling after the others had finished.
    items.sort(key=lambda item: item.path.name != "test_packaging.py")
