"""Who may call, and how often: API keys and rate limits. Both are off until set."""

import math
import time
from typing import Any

import redis
from flask import Flask, Response, current_app, request
from flask_limiter import Limiter, RateLimitExceeded

from noguess.problems import Forbidden, RateLimited, Unauthorized, problem_document
from noguess.settings import Settings, variable
from service.api.api_keys import API_KEY, ApiKeys
from service.api.callers import api_key, current_caller, has_full_key
from service.api.replies.errors import problem_response
from service.api.routing import Routes
from worker.stores.connections import connect

LIMITER_TIMEOUT_SECONDS = 0.5


def guard(app: Flask, settings: Settings) -> None:
    # In this order, a wrong key is counted against its sender's address before it is refused.
    if settings.needs_keys:
        keys = ApiKeys(settings)
        app.before_request(lambda: _identify(keys))
    if settings.rate_limit:
        _limit_rate(app, settings, settings.rate_limit)
    if settings.needs_keys:
        app.before_request(_require_key)


def key_refusal() -> Unauthorized | Forbidden:
    if api_key():
        return Forbidden("That API key may only read /metrics and /v1/stats.")
    trouble = "That API key is not known." if _presented_key() else "This service needs an API key."
    return Unauthorized(f"{trouble} Send one as `Authorization: Bearer KEY` or `X-API-Key: KEY`.")


def _is_open() -> bool:
    """Probes carry no key, and the pages and the reference hold no data."""
    routes = current_app.blueprints.get(request.blueprint or "")
    return (isinstance(routes, Routes) and routes.is_open) or request.method == "OPTIONS"


def _presented_key() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return (token if scheme.lower() == "bearer" else request.headers.get("X-API-Key", "")).strip()


def _identify(keys: ApiKeys) -> None:
    # With no route the key plays no part, so no reply can tell whether it is right.
    if request.endpoint is not None:
        request.environ[API_KEY] = keys.find(_presented_key().encode("latin-1", "replace"))


def _require_key() -> None:
    has_key = api_key() is not None if request.blueprint == "monitoring" else has_full_key()
    if request.endpoint and not has_key and not _is_open():
        routes = current_app.blueprints.get(request.blueprint or "")
        if not (isinstance(routes, Routes) and request.endpoint in routes.keyless):
            raise key_refusal()


def _limit_rate(app: Flask, settings: Settings, rate_limit: str) -> None:
    limiter = Limiter(
        key_func=lambda: current_caller().name,
        app=app,
        application_limits=[rate_limit],
        key_prefix=settings.redis_prefix,
        request_identifier=lambda: request.endpoint or "unmatched",  # So that unknown paths count too.
        # While Redis is down, each process counts for itself.
        in_memory_fallback_enabled=True,
        swallow_errors=True,
        **_limiter_storage(settings),
    )

    @limiter.request_filter
    def is_exempt() -> bool:
        may_monitor = api_key() is not None or not settings.needs_keys
        return _is_open() or (request.blueprint == "monitoring" and may_monitor)

    @app.errorhandler(RateLimitExceeded)
    def refuse(error: RateLimitExceeded) -> Response:
        seconds = _seconds_until_reset(limiter, error.limit.limit.get_expiry())
        detail = f"The limit is {error.limit.limit} ({variable('rate_limit')}). Try again in {seconds} s."
        response = problem_response(problem_document(RateLimited(detail)))
        response.headers["Retry-After"] = seconds
        return response


def _limiter_storage(settings: Settings) -> dict[str, Any]:
    if settings.redis_url is None:
        return {"storage_uri": "memory://"}
    pool = connect(settings.redis_url, LIMITER_TIMEOUT_SECONDS).connection_pool
    return {"storage_uri": "redis://", "storage_options": {"connection_pool": pool}}


def _seconds_until_reset(limiter: Limiter, window_seconds: int) -> int:
    try:
        breached = limiter.current_limit
        return max(1, math.ceil(breached.window.reset_time - time.time())) if breached else window_seconds
    except redis.RedisError:
        return window_seconds
