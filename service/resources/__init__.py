"""A module for each resource: its routes, its parameters and the shape of its replies."""

from flask import Blueprint

from service.resources import (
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

RESOURCES: list[Blueprint] = [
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
