"""A clue as `Reasoner` hands it to Python."""

from typing import NamedTuple

from solver_core.kernels.cells import Cell


class Clue(NamedTuple):
    cell: Cell
    number: int
    need: int
    """Its number less the known mines around it."""
    undecided: tuple[Cell, ...]
    """In reading order."""
