"""Deals boards. docs/specification.md defines which board; begin with dealing.py."""

from solver_core.generation.dealing import deal_layout, generate
from solver_core.generation.request import GenerateRequest, Method, Rng, Strategy
from solver_core.generation.results import Board, Stats

__all__ = [
    "Board",
    "GenerateRequest",
    "Method",
    "Rng",
    "Stats",
    "Strategy",
    "deal_layout",
    "generate",
]
