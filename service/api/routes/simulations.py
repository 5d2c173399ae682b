"""`/v1/simulations`."""

from flask import Response

from noguess.batches.simulations import read_simulation
from noguess.operations.simulate import SimulationParameters
from noguess.picture_tasks import has_picture
from noguess.schemas.parameters import Values
from service.api.answering import READING_WORK, submit_plan
from service.api.context import current_service
from service.api.describing import QUEUES_A_BATCH
from service.api.routing import Routes
from solver_core.errors import InvalidRequest, TooHard
from solver_core.kernels.budget import Budget
from worker.threads import off_loop

blueprint = Routes("simulations", "Win rates, from whole games or from a position.")

_POSITION_WORK = 5 * READING_WORK
"""Enough for the adviser to choose the candidates, at the usual effort."""


@blueprint.add("POST /v1/simulations", SimulationParameters, QUEUES_A_BATCH)
def submit_simulation(values: Values) -> Response:
    """Simulate games

    A simulation is a batch whose status has a `result`.
    With `board` and `mines`, it plays on from that position: each of the `candidates` is opened first, on
    the same layouts.
    """
    settings = current_service().settings
    if "board" not in values:
        return submit_plan(read_simulation(values, settings))
    if has_picture(values):
        raise InvalidRequest(
            "A simulation takes no picture. Read it at /v1/positions, and send its position."
        )
    try:
        plan = off_loop(read_simulation, values, settings, Budget(_POSITION_WORK, settings.job_memory))
    except TooHard as error:
        raise TooHard(f"The position is too hard to play on from. {error}") from None
    return submit_plan(plan)
