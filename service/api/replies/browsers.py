"""The headers for browsers and HTTP caches: CORS, `Cache-Control` and `ETag`."""

import re
from hashlib import blake2b
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, request
from flask_cors import cross_origin

from noguess.settings import Settings
from service.api.context import current_service

YEAR_SECONDS = 365 * 24 * 3600
PREFLIGHT_SECONDS = 24 * 3600
EXPOSED_HEADERS = (
    "Cache-Status, Content-Disposition, ETag, Location, Preference-Applied, Retry-After, Server-Timing, "
    "X-First-Click, X-Request-ID, X-Seed, X-Warnings"
)
_PLAIN_ORIGIN = re.compile(r"\w+://(\[[0-9a-fA-F:.]+\]|[\w.*-]+)(:(\d+|\*))?")
_DEFAULTS = [("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")]
_FOR_ANY_ORIGIN = [("Access-Control-Allow-Origin", "*"), ("Access-Control-Expose-Headers", EXPOSED_HEADERS)]


def allow_origins(app: Flask, settings: Settings) -> None:
    any_origin = "*" in settings.cors_origins
    with_cors = cross_origin(
        origins="*" if any_origin else [_pattern_of(origin) for origin in settings.cors_origins],
        send_wildcard=any_origin,
        methods=["GET", "HEAD", "POST", "DELETE"],
        expose_headers=EXPOSED_HEADERS,
        max_age=PREFLIGHT_SECONDS,
        vary_header=False,
        automatic_options=False,
    )(lambda response: response)

    @app.after_request
    def add_cors(response: Response) -> Any:
        if not any_origin:
            # Also where no origin matched, or a shared cache would serve that reply to one that does.
            response.vary.add("Origin")
        # Flask-CORS costs a tenth of a request, so `default_headers` has the answers that never vary.
        return response if any_origin and request.method != "OPTIONS" else with_cors(response)


def _pattern_of(origin: str) -> str | re.Pattern[str]:
    """Flask-CORS would take an origin with a star or brackets for a regular expression."""
    if not _PLAIN_ORIGIN.fullmatch(origin) or ".*" in origin or {"*", "["}.isdisjoint(origin):
        return origin
    return re.compile(re.escape(origin).replace(r"\*", r"[\w.-]+") + r"\Z", re.IGNORECASE)


def default_headers(headers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The headers that every reply must have, and that `headers` lacks."""
    defaults = _DEFAULTS + _FOR_ANY_ORIGIN if "*" in current_service().settings.cors_origins else _DEFAULTS
    present = dict(headers)
    return [header for header in defaults if header[0] not in present]


def immutable(response: Response) -> Response:
    """Marks a result that its URL alone decides, and answers 304 to a caller who has it."""
    if response.status_code != HTTPStatus.OK:
        return response
    # A shared cache would hand the reply to callers without a key.
    audience = "private" if current_service().settings.needs_keys else "public"
    response.headers.add("Cache-Control", f"{audience}, max-age={YEAR_SECONDS}, immutable")
    response.headers.add("Vary", "Prefer")
    response.set_etag(blake2b(response.get_data(), digest_size=12).hexdigest())
    if "HTTP_IF_NONE_MATCH" in request.environ:
        response.make_conditional(request)
    return response
