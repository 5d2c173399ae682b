"""`noguess serve`."""

import click

from service.cli.options import service_settings
from service.supervisor.children import StartFailure
from service.supervisor.supervising import Supervisor


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on; 0.0.0.0 for all.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one."
)
@click.option(
    "--workers", type=click.IntRange(0, 1024), help="RQ workers; threads when embedded.  [default: 2]"
)
@click.option("--web-workers", type=click.IntRange(1, 1024), help="gunicorn processes.  [default: 2]")
def serve(host: str, port: int, workers: int | None, web_workers: int | None) -> None:
    """Run the HTTP service, with its workers and its store.

    It uses the Redis at NOGUESS_REDIS_URL. Without that it starts a private redis-server or valkey-server
    from the PATH, and without those it runs embedded in one process. Other settings are NOGUESS_* variables
    too: see docs/operations.md.
    """
    try:
        Supervisor(service_settings(workers=workers, web_workers=web_workers), click.echo).run(host, port)
    except StartFailure as error:
        raise click.ClickException(str(error)) from error
