"""A rectangle in a picture. It is outside `pictures/`, so that importing it does not load NumPy."""

from typing import NamedTuple

BoxLike = tuple[int, int, int, int]
"""A `Box` as a caller may give it."""


class Box(NamedTuple):
    """A rectangle of pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int
