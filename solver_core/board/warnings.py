"""A warning about how an input was read. Results and replies pass it on."""

from typing import NamedTuple

from solver_core.kernels.cells import Cell


class InputWarning(NamedTuple):
    """Something that was dropped, assumed or doubted when a board was read.

    Attributes:
        code: A short name for its kind, which stays the same from release to release.
        detail: What it was, and what to do about it.
        cells: The cells that it is about, if any.
    """

    code: str
    detail: str
    cells: tuple[Cell, ...] = ()
