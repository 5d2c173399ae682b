"""What browsers and the caches before them need: CORS, `Cache-Control` and `ETag`."""

from collections.abc import Iterable
from hashlib import blake2b
from http import HTTPStatus
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from flask_cors import cross_origin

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
_DEFAULT_HEADERS = [("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")]


def serve_browsers(app: Flask, settings: Settings) -> WSGIApplication:
    """Gives the app's `wsgi_app`, wrapped in middleware that adds the headers which every reply has."""
    any_origin = "*" in settings.cors_origins
    with_cors = cross_origin(
        origins="*" if any_origin else list(settings.cors_origins),
        send_wildcard=any_origin,
        methods=["GET", "HEAD", "POST", "DELETE"],
        expose_headers=EXPOSED_HEADERS,
        max_age=PREFLIGHT_SECONDS,
        vary_header=False,
        automatic_options=False,
    )(lambda response: response)
    # Flask-CORS costs a tenth of a request, so it is asked only where the answer depends on the request.
    constant_cors = [
        ("Access-Control-Allow-Origin", "*"),
        ("Access-Control-Expose-Headers", ", ".join(EXPOSED_HEADERS)),
    ]
    inner = app.wsgi_app

    def varies(environ: WSGIEnvironment) -> bool:
        return not any_origin or environ["REQUEST_METHOD"] == "OPTIONS"

    @app.after_request
    def add_varying_cors(response: Response) -> Response:
        if not any_origin:
            # Also where no origin matched, or a shared cache would serve that reply to one that does.
            response.vary.add("Origin")
        return cast(Response, with_cors(response)) if varies(request.environ) else response

    def with_headers(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def begin_reply(status: str, headers: list[tuple[str, str]], *exc_info: Any) -> Any:
            present = dict(headers)
            headers += [header for header in _DEFAULT_HEADERS if header[0] not in present]
            if not varies(environ):
                headers += constant_cors
            return start_response(status, headers, *exc_info)

        return inner(environ, begin_reply)

    return with_headers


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
