"""A part of a picture. It stands apart from `pictures`, so that the formats can name it without NumPy."""

from typing import NamedTuple

Edges = tuple[int, int, int, int]
"""A `Box` as a caller may give it."""


class Box(NamedTuple):
    """A rectangle of pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int
