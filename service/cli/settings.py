"""The settings of the commands that run a service or join one."""

from dataclasses import replace

import click

from noguess.logs import configure_logging
from noguess.schemas.parameters import without_nulls
from noguess.settings import Settings, warn_of_misspellings
from service.supervisor.private_redis import running_redis_url
from worker.stores.connections import check_url


def service_settings(**options: int | None) -> Settings:
    """Reads the settings, and sets up logging. An option overrides its variable."""
    settings = replace(Settings.from_environment(), **without_nulls(options))
    if settings.redis_url:
        check_url(settings.redis_url)
    configure_logging(settings.log_level)
    warn_of_misspellings()
    return settings


def settings_with_redis() -> Settings:
    """For a command that joins a running service."""
    settings = service_settings()
    if not (redis_url := settings.redis_url or running_redis_url(settings.data_dir)):
        raise click.ClickException(
            "This needs the service's Redis. Set NOGUESS_REDIS_URL, such as redis://host:6379/0"
        )
    return replace(settings, redis_url=redis_url)
