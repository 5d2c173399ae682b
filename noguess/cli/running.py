"""Runs the one task of a command, with the budget of a service's job."""

from typing import Any

from noguess.cli.exits import ended_by_ctrl_c
from noguess.cli.options import read_settings
from noguess.cli.streams import print_warnings
from noguess.schemas.parameters import Values
from noguess.tasks import AnyTask


def run_task(task_type: type[AnyTask], given: Values) -> tuple[AnyTask, Any]:
    """Gives the task and its result. Warnings are printed first, as they may explain an error."""
    settings = read_settings()
    with ended_by_ctrl_c():
        task = task_type.load(given, settings)
        print_warnings(task.warnings)
        return task, task.compute(settings.job_budget(), settings.exact_digits)
