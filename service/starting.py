"""The checks that `serve`, `worker` and the app make before they start."""

from noguess.settings import Settings, refuse_misspelt_guards
from worker.stores.redis_check import check_redis


def check_start(settings: Settings) -> bool:
    """Raises `InvalidSetting`. Gives False if Redis is down or full, and so could not be checked."""
    refuse_misspelt_guards()
    return not settings.redis_url or check_redis(settings)
