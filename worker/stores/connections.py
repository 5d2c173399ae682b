"""Makes Redis clients that fail fast. By default redis-py retries for seconds, while a request is waiting."""

import time
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from redis import ReadOnlyError, Redis, RedisError, Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from noguess.settings import SENTINEL_SCHEMES, InvalidSetting, variable

_MOST_CONNECTIONS = 10_000
"""No limit in effect: a process never has more connections than requests."""
_SENTINEL_PORT = 26379
_SENTINEL_TIMEOUT_SECONDS = 0.5
_LOOKUP_SECONDS = 1.0


class _FollowingPool(SentinelConnectionPool):
    """Asks the sentinels for the primary once a second.

    After a failover the old primary may take writes for ten seconds more, and then lose them.
    """

    _next_lookup = 0.0

    def get_connection(self, *arguments: Any, **options: Any) -> Any:
        if time.monotonic() >= self._next_lookup:
            self._next_lookup = time.monotonic() + _LOOKUP_SECONDS
            with suppress(RedisError):
                self.get_master_address()  # If that has changed, this drops the connections to the old one.
        return super().get_connection(*arguments, **options)


def connect(url: str, timeout: float) -> Redis:
    retry = Retry(NoBackoff(), 0)
    # This closes a connection to a primary that has become a replica. The next one looks its name up again.
    retry.update_supported_errors([ReadOnlyError])
    terms: dict[str, Any] = {"retry": retry, "protocol": 2, "max_connections": _MOST_CONNECTIONS}
    if urlsplit(url).scheme in SENTINEL_SCHEMES:
        return _through_sentinels(url, timeout, terms)
    return Redis.from_url(url, **_timeouts(timeout), **terms)


def _through_sentinels(url: str, timeout: float, terms: dict[str, Any]) -> Redis:
    """The URL is `redis+sentinel://[user:password@]host[:port][,host[:port]...]/name[/db][?options]`."""
    parts = urlsplit(url)
    login, _, hosts = parts.netloc.rpartition("@")
    name, _, database = parts.path.strip("/").partition("/")
    options = parse_url(f"redis://{login}@/{database}?{parts.query}")
    options["ssl"] = parts.scheme.startswith("rediss")
    for_sentinels = {option: value for option, value in options.items() if option.startswith("ssl")}
    for_sentinels |= {option: options.pop(f"sentinel_{option}", None) for option in ("username", "password")}
    for_sentinels |= terms | _timeouts(min(timeout, _SENTINEL_TIMEOUT_SECONDS))
    urls = (urlsplit(f"//{host}") for host in hosts.split(","))
    addresses = [(each.hostname or "localhost", each.port or _SENTINEL_PORT) for each in urls]
    sentinels = Sentinel(addresses, sentinel_kwargs=for_sentinels)
    return Redis.from_pool(_FollowingPool(unquote(name), sentinels, **_timeouts(timeout) | terms | options))


def _timeouts(seconds: float) -> dict[str, Any]:
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds}


def check_url(url: str) -> None:
    """redis-py would refuse an option only when it first connects."""
    try:
        connect(url, timeout=1).connection_pool.make_connection()
    except (TypeError, ValueError, RedisError) as error:
        advice = "For TLS, begin the URL with rediss://"
        raise InvalidSetting(
            f"{variable('redis_url')} has an option that cannot be used: {error}. {advice}"
        ) from None
