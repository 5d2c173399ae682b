"""From a request to a board. docs/seeds.md defines which board; docs/boards.md is the guide."""

from solver_core.generation.dealing import deal_layout, generate
from solver_core.generation.request import (
    GenerateRequest,
    Method,
    Rng,
    Strategy,
    default_first_click,
)
from solver_core.generation.results import Board, Stats

__all__ = [
    "Board",
    "GenerateRequest",
    "Method",
    "Rng",
    "Stats",
    "Strategy",
    "deal_layout",
    "default_first_click",
    "generate",
]
