"""Clients that fail fast. By default redis-py retries for seconds, while a request is waiting."""

from redis import ReadOnlyError, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from noguess.settings import InvalidSetting, variable

_MOST_CONNECTIONS = 10_000
"""No limit in effect: a process never has more connections than requests."""


def connect(url: str, timeout: float) -> Redis:
    retry = Retry(NoBackoff(), 0)
    # This closes a connection to a primary that has become a replica. The next one looks its name up again.
    retry.update_supported_errors([ReadOnlyError])
    haste = {"socket_timeout": timeout, "socket_connect_timeout": timeout, "retry": retry}
    return Redis.from_url(url, protocol=2, max_connections=_MOST_CONNECTIONS, **haste)


def check_url(url: str) -> None:
    """redis-py would refuse an option only when it first connects."""
    try:
        connect(url, timeout=1).connection_pool.make_connection()
    except (TypeError, ValueError, RedisError) as error:
        advice = "For TLS, begin the URL with rediss://"
        raise InvalidSetting(
            f"{variable('redis_url')} has an option that cannot be used: {error}. {advice}"
        ) from None
