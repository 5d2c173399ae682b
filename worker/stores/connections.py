"""Clients that fail fast. By default redis-py retries for seconds, while a request is waiting."""

from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

_MOST_CONNECTIONS = 10_000
"""No limit in effect: a process never has more connections than requests."""


def connect(url: str, timeout: float) -> Redis:
    haste = {"socket_timeout": timeout, "socket_connect_timeout": timeout, "retry": Retry(NoBackoff(), 0)}
    return Redis.from_url(url, protocol=2, max_connections=_MOST_CONNECTIONS, **haste)
