"""`noguess serve`."""

import os

import click

from service.cli.settings import service_settings
from service.supervisor.children import StartFailure
from service.supervisor.supervising import Supervisor

_PORT = click.IntRange(0, 65535)


def _default_port() -> int:
    for name in ("NOGUESS_PORT", "PORT"):
        # Beside a service called noguess, Kubernetes sets NOGUESS_PORT to its URL.
        if (text := os.environ.get(name, "").strip()) and not text.startswith("tcp://"):
            try:
                return int(_PORT(text))
            except click.BadParameter:
                raise click.ClickException(
                    f"{name} is {text!r}; it must be a port from 0 to 65535."
                ) from None
    return 8000


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="NOGUESS_HOST",
    help="Address to listen on; 0.0.0.0 for all.  [default: NOGUESS_HOST, or 127.0.0.1]",
)
@click.option("--port", type=_PORT, help="0 picks a free one.  [default: NOGUESS_PORT, PORT, or 8000]")
@click.option(
    "--workers", type=click.IntRange(0, 1024), help="RQ workers; threads when embedded.  [default: 2]"
)
@click.option("--web-workers", type=click.IntRange(1, 1024), help="gunicorn processes.  [default: 2]")
def serve(host: str, port: int | None, workers: int | None, web_workers: int | None) -> None:
    """Run the HTTP service, with its workers and its store.

    It uses the Redis at NOGUESS_REDIS_URL. Without that it starts a private redis-server or valkey-server
    from the PATH, and without those it runs embedded in one process. Other settings are NOGUESS_* variables
    too: see docs/reference/settings.md.
    """
    port = _default_port() if port is None else port
    try:
        Supervisor(service_settings(workers=workers, web_workers=web_workers), click.echo).run(host, port)
    except StartFailure as error:
        raise click.ClickException(str(error)) from error
