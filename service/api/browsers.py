"""What browsers and the caches before them need: CORS, `Cache-Control` and `ETag`."""

from hashlib import blake2b
from http import HTTPStatus

from flask import Flask, Response, request
from flask_cors import CORS

from noguess.settings import Settings
from service.api.context import current_service

YEAR_SECONDS = 365 * 24 * 3600
PREFLIGHT_SECONDS = 24 * 3600
EXPOSED_HEADERS = [
    "Cache-Status",
    "Content-Disposition",
    "ETag",
    "Location",
    "Preference-Applied",
    "Retry-After",
    "Server-Timing",
    "X-First-Click",
    "X-Request-ID",
    "X-Seed",
]


def serve_browsers(app: Flask, settings: Settings) -> None:
    any_origin = "*" in settings.cors_origins
    CORS(
        app,
        origins="*" if any_origin else list(settings.cors_origins),
        send_wildcard=any_origin,
        methods=["GET", "HEAD", "POST", "DELETE"],
        expose_headers=EXPOSED_HEADERS,
        max_age=PREFLIGHT_SECONDS,
        vary_header=False,
    )

    @app.after_request
    def add_defaults(response: Response) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers.setdefault("X-Content-Type-Options", "nosniff")
        if not any_origin:
            # Also where no origin matched, or a shared cache would serve that reply to one that does.
            response.vary.add("Origin")
        return response


def immutable(response: Response) -> Response:
    """Marks a result that its URL alone decides, and answers 304 to a caller who has it."""
    if response.status_code != HTTPStatus.OK:
        return response
    # A shared cache would hand the reply to callers without a key.
    audience = "private" if current_service().settings.api_keys else "public"
    response.headers.add("Cache-Control", f"{audience}, max-age={YEAR_SECONDS}, immutable")
    response.headers.add("Vary", "Prefer")
    response.set_etag(blake2b(response.get_data(), digest_size=12).hexdigest())
    if "HTTP_IF_NONE_MATCH" in request.environ:
        response.make_conditional(request)
    return response
