"""`noguess worker`."""

from dataclasses import replace

import click

from service.supervisor.private_redis import running_redis_url
from worker.logs import configure_logging
from worker.rq_worker import WorkerProcess
from worker.settings import InvalidSetting, Settings, warn_of_misspellings


@click.command()
def worker() -> None:
    """Add a worker to a running service. Run one for each core.

    It uses the Redis at NOGUESS_REDIS_URL, or else the private Redis of a `noguess serve` on this machine.
    Ctrl-C or SIGTERM hands its work back to the queue.
    """
    try:
        settings = Settings.from_environment()
    except InvalidSetting as error:
        raise click.ClickException(str(error)) from error
    redis_url = settings.redis_url or running_redis_url(settings.data_dir)
    if not redis_url:
        raise click.ClickException(
            "A worker needs the service's Redis. Set NOGUESS_REDIS_URL, such as redis://host:6379/0"
        )
    configure_logging(settings.log_level)
    warn_of_misspellings()
    WorkerProcess(replace(settings, redis_url=redis_url)).run()
