"""A module for each group of routes. None imports another."""

from importlib import import_module

from service.api.routing import Routes

_GROUPS = "generate solve positions verify boards calculator jobs batches simulations health monitoring"

ROUTES: list[Routes] = [
    import_module(f"{__name__}.{name}").blueprint for name in (*_GROUPS.split(), "reference")
]
"""In the order of the API reference."""
