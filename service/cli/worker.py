"""`noguess worker`."""

import time

import click

from noguess.problems import Unavailable
from noguess.settings import Settings
from service.cli.settings import settings_with_redis
from service.starting import check_start
from worker.rq_worker import run_worker, workers_on_this_host

_RETRY_SECONDS = 2.0


@click.command()
@click.option("--check", is_flag=True, help="Start nothing; fail unless this host has a live worker.")
def worker(check: bool) -> None:
    """Add a worker to a running service. Run one for each core.

    It uses the Redis at NOGUESS_REDIS_URL, or else the private Redis of a `noguess serve` on this machine.
    Ctrl-C or SIGTERM hands its work back to the queue.
    """
    settings = settings_with_redis()
    if check:
        _check(settings)
    else:
        # A worker that is alive makes the service ready, so none starts before Redis has passed its check.
        while not check_start(settings):
            time.sleep(_RETRY_SECONDS)
        run_worker(settings)


def _check(settings: Settings) -> None:
    try:
        names = workers_on_this_host(settings)
    except Unavailable as error:
        raise click.ClickException(str(error)) from error
    if not names:
        raise click.ClickException("Redis knows of no live worker on this host.")
    click.echo("\n".join(names))
