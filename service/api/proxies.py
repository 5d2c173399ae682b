"""What a proxy in front tells the service: who the caller is, and under which path it is served."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from noguess.settings import ROOT_PATH, Settings


def behind_proxies(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    hops = settings.trusted_proxies

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        forwarded = environ.get("HTTP_X_FORWARDED_PREFIX", "") if hops else ""
        # It goes into links, so it must be a plain path. Werkzeug's own handling would believe `//host`.
        root = settings.root_path or (forwarded.rstrip("/") if ROOT_PATH.fullmatch(forwarded) else "")
        if root:
            # A proxy may take the root off the path or leave it on, and a probe comes without it.
            path = environ["PATH_INFO"]
            inner = path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path
            environ.update(SCRIPT_NAME=root, PATH_INFO=inner or "/")
        return app(environ, start_response)

    if hops:
        return ProxyFix(mounted, x_for=hops, x_proto=hops)
    return mounted if settings.root_path else app
