"""`/v1/simulations`."""

from flask import Response

from service.context import current_service
from service.reading.fields import Choice, Integer
from service.reading.parameters import Values
from service.resources.batches import ACCEPTED, IDEMPOTENCY_KEY, batch_seed, submit
from service.resources.generate import STRATEGIES, DealParameters, completed
from service.resources.resource import Resource
from solver_core.generation import Strategy
from solver_core.simulation import Policy, SimulationRequest
from worker.plans import SimulationPlan

blueprint = Resource("simulations", __name__, description="Win rates, from whole games.")

DEFAULT_GAMES = 1000


class SimulationParameters(DealParameters):
    seed = batch_seed()
    strategy = Choice(STRATEGIES, Strategy, default=Strategy.SAFE)
    policy = Choice(
        "Where logic runs out: `logic` stops, `safest` opens the safest cell, and `best` plays `best_move`.",
        Policy,
        default=Policy.BEST,
    )
    games = Integer("How many to play.", minimum=1, setting="max_batch_items", default=DEFAULT_GAMES)


@blueprint.operation(
    "POST",
    "/v1/simulations",
    takes=SimulationParameters,
    headers=[IDEMPOTENCY_KEY],
    replies={202: ACCEPTED},
    problems=[503],
)
def submit_simulation(values: Values) -> Response:
    """Simulate games

    A simulation is a batch whose status has a `result`.
    """
    values.setdefault("games", min(DEFAULT_GAMES, current_service().settings.max_batch_items))
    return submit(SimulationPlan(SimulationRequest(**completed(values)), seed_drawn="seed" not in values))
