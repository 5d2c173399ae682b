"""`/docs` and `/openapi.yaml`."""

import secrets
from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Response, render_template

from service.openapi.replies import YAML, reply
from service.resources.resource import Resource

blueprint = Resource(
    "reference",
    __name__,
    description="This reference. It needs no API key.",
    static_folder=Path(flask_swagger_ui.__file__).parent / "dist",
    static_url_path="/docs/assets",
)

# Swagger UI sets styles on elements, and draws icons from data URLs.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'"
)


@blueprint.operation(
    "GET", "/docs", replies={200: reply("A page that needs no network.", None, ["text/html"])}
)
def get_reference() -> Response:
    """Browse the API"""
    nonce = secrets.token_urlsafe()
    headers = {"Content-Security-Policy": CONTENT_SECURITY_POLICY.format(nonce=nonce)}
    return Response(render_template("reference.html", nonce=nonce), headers=headers)


@blueprint.operation("GET", "/openapi.yaml", replies={200: reply("OpenAPI 3.1.", None, [YAML])})
def get_spec() -> Response:
    """Get the spec"""
    return Response(_spec_text(), content_type=YAML)


@cache
def _spec_text() -> str:
    from service.openapi.spec import spec_text  # It describes every resource, this one included.

    return spec_text()
