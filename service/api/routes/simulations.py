"""`/v1/simulations`."""

from flask import Response

from noguess.operations.simulate import SimulationParameters, SimulationPlan
from noguess.parameters import Values
from service.api.answering import submit_plan
from service.api.context import current_service
from service.api.describing import QUEUES_A_BATCH
from service.api.routing import Routes

blueprint = Routes("simulations", "Win rates, from whole games.")


@blueprint.add("POST /v1/simulations", SimulationParameters, QUEUES_A_BATCH)
def submit_simulation(values: Values) -> Response:
    """Simulate games

    A simulation is a batch whose status has a `result`.
    """
    return submit_plan(SimulationPlan.read(values, current_service().settings))
