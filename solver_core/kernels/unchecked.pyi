from typing import TypeVar

from solver_core.board import Layout, Position, Topology

T = TypeVar("T")
AnyGrid = TypeVar("AnyGrid", Layout, Position)

def unchecked(kind: type[AnyGrid], topology: Topology, cells: bytes, **others: object) -> AnyGrid:
    """Only for cells that the core itself laid on this topology. `others` must be all the other fields."""

def filled(kind: type[T], *values: object) -> T:
    """For a dataclass with slots and no `__post_init__`. `values` must be all of its fields, in order."""
