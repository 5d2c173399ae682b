from solver_core.kernels.adjacency import Adjacency

def numbers_of(mines: bytes, adjacency: Adjacency) -> bytes:
    """See `Layout.numbers`."""

def uncover(position: bytearray, numbers: bytes, adjacency: Adjacency, start: int) -> list[int]:
    """Opens a hidden safe cell, and the hidden cells around each zero. Returns the indices that it opened."""

def agrees(position: bytes, numbers: bytes) -> bool:
    """Whether each of the position's numbers and voids is the layout's."""
