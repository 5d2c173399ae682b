"""`/docs` and `/openapi.yaml`."""

import secrets
from pathlib import Path

import flask_swagger_ui
import yaml
from flask import Response, current_app, render_template, request

from service.api.describing import YAML, gives
from service.api.openapi.spec import spec_text
from service.api.routing import Routes
from worker.threads import off_loop

blueprint = Routes(
    "reference",
    "This reference. It needs no API key.",
    is_open=True,
    static_folder=Path(flask_swagger_ui.__file__).parent / "dist",
    static_url_path="/docs/assets",
)

# Swagger UI sets styles on elements, and draws icons from data URLs.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'"
)


@blueprint.add("GET /docs", None, gives("A page that needs no network.", None, ["text/html"]))
def get_reference() -> Response:
    """Browse the API"""
    nonce = secrets.token_urlsafe()
    headers = {"Content-Security-Policy": CONTENT_SECURITY_POLICY.format(nonce=nonce)}
    return Response(render_template("reference.html", nonce=nonce), headers=headers)


@blueprint.add("GET /openapi.yaml", None, gives("OpenAPI 3.1.", None, [YAML]))
def get_spec() -> Response:
    """Get the spec"""
    described = tuple(routes for routes in current_app.blueprints.values() if isinstance(routes, Routes))
    servers = yaml.safe_dump({"servers": [{"url": request.script_root}]}) if request.script_root else ""
    return Response(off_loop(spec_text, described) + servers, content_type=YAML)
