"""A module for each group of routes. None imports another."""

from service.api.routes import (
    batches,
    boards,
    calculator,
    generate,
    health,
    jobs,
    monitoring,
    reference,
    simulations,
    solve,
    verify,
)
from service.api.routing import Routes

ROUTES: list[Routes] = [
    generate.blueprint,
    solve.blueprint,
    verify.blueprint,
    boards.blueprint,
    calculator.blueprint,
    jobs.blueprint,
    batches.blueprint,
    simulations.blueprint,
    health.blueprint,
    monitoring.blueprint,
    reference.blueprint,
]
"""In the order of the API reference."""
