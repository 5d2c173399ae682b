"""A module for each resource: its routes, its parameters and the shape of its replies."""

from service.resources import (
    batches,
    boards,
    calculator,
    generate,
    health,
    jobs,
    monitoring,
    reference,
    solve,
    verify,
)

# In the order of the API reference.
_MODULES = (
    generate,
    solve,
    verify,
    boards,
    calculator,
    jobs,
    batches,
    health,
    monitoring,
    reference,
)
RESOURCES = [module.blueprint for module in _MODULES]
