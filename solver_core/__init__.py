"""Minesweeper itself: boards, logic, probabilities, generation, play and formats.

`noguess` is the public Python API, and has all these names. They keep working from here too.
"""

from solver_core.board import PRESETS, Cell, Layout, Position
from solver_core.errors import (
    AmbiguousSymbol,
    Cancelled,
    ImpossibleBoard,
    InconsistentPosition,
    InvalidRequest,
    NoguessError,
    TooHard,
)
from solver_core.formats import read_layout, read_position, write_layout
from solver_core.generation import Board, GenerateRequest, generate
from solver_core.kernels.budget import Budget
from solver_core.solution import Solution, SolveRequest
from solver_core.solving import mine_probabilities, solve
from solver_core.verification import Verification, VerifyRequest, verify

__all__ = [
    "PRESETS",
    "AmbiguousSymbol",
    "Board",
    "Budget",
    "Cancelled",
    "Cell",
    "GenerateRequest",
    "ImpossibleBoard",
    "InconsistentPosition",
    "InvalidRequest",
    "Layout",
    "NoguessError",
    "Position",
    "Solution",
    "SolveRequest",
    "TooHard",
    "Verification",
    "VerifyRequest",
    "generate",
    "mine_probabilities",
    "read_layout",
    "read_position",
    "solve",
    "verify",
    "write_layout",
]
