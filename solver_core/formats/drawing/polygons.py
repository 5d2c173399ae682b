"""A topology in pixels: each cell's polygon, and the place in it for a label."""

from math import hypot
from statistics import median
from typing import NamedTuple

from solver_core.board import SQUARE, Topology
from solver_core.board.outlines import outline_of
from solver_core.board.tilings import Outline

PITCH = 28
"""The side of a square cell."""

_LONGEST_SIDE = 16_000
_SEARCH_STEPS = 8
_MOST_SHAPES_SEARCHED = 200
"""A tiling has few shapes. Past this many the centroid must do, so that the time follows the cells."""


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


class Polygons(NamedTuple):
    width: float
    height: float
    outlines: list[Outline]
    """In reading order, from (0, 0) at the top left. That of a void is empty."""
    labels: list[Circle | None]
    """A large circle within each outline."""


def polygons_of(topology: Topology) -> Polygons:
    """Scaled so that the usual cell has as much room for its label as a square. A bare graph gets squares."""
    outlines = topology.outlines() or [
        [] if topology.voids and topology.voids[y * topology.width + x] else outline_of(SQUARE, x, y)
        for y in range(topology.height)
        for x in range(topology.width)
    ]
    if not any(outlines):
        return Polygons(0, 0, outlines, [None] * len(outlines))
    xs, ys = zip(*(corner for outline in outlines for corner in outline), strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left, max(ys) - top
    longest = max(width, height) or 1
    circles = _circles_in(outlines, longest)
    usual = median(circle.radius for circle in circles if circle)
    scale = PITCH / 2 / max(usual, longest * PITCH / 2 / _LONGEST_SIDE, 1e-100)
    return Polygons(
        width * scale,
        height * scale,
        [[((x - left) * scale, (y - top) * scale) for x, y in outline] for outline in outlines],
        [
            each and Circle((each.x - left) * scale, (each.y - top) * scale, each.radius * scale)
            for each in circles
        ],
    )


def _circles_in(outlines: list[Outline], longest: float) -> list[Circle | None]:
    of_shape: dict[tuple[tuple[int, int], ...], Circle] = {}
    circles: list[Circle | None] = []
    grain = max(longest / _LONGEST_SIDE, 1e-100)  # At most a pixel.
    for outline in outlines:
        if not outline:
            circles.append(None)
            continue
        left, top = outline[0]
        corners = [(x - left, y - top) for x, y in outline]
        shape = tuple((round(x / grain), round(y / grain)) for x, y in corners)
        if shape not in of_shape:
            of_shape[shape] = _circle_in(corners, may_search=len(of_shape) < _MOST_SHAPES_SEARCHED)
        x, y, radius = of_shape[shape]
        circles.append(Circle(left + x, top + y, radius))
    return circles


def _circle_in(corners: Outline, may_search: bool) -> Circle:
    """Around the mean of the corners, unless another place has clearly more room, as in a dart."""
    xs, ys = zip(*corners, strict=True)
    middle = _circle_at(sum(xs) / len(xs), sum(ys) / len(ys), corners)
    if not may_search:
        return middle
    shares = [step / _SEARCH_STEPS for step in range(1, _SEARCH_STEPS)]
    columns, rows = ([min(each) + (max(each) - min(each)) * share for share in shares] for each in (xs, ys))
    best = max((_circle_at(x, y, corners) for x in columns for y in rows), key=lambda each: each.radius)
    return best if best.radius > 1.1 * middle.radius else middle


def _circle_at(x: float, y: float, corners: Outline) -> Circle:
    """Its radius is 0 outside the polygon."""
    distances, is_inside = [], False
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        dx, dy = x2 - x1, y2 - y1
        along = min(max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1), 0), 1)
        distances.append(hypot(x1 + along * dx - x, y1 + along * dy - y))
        is_inside ^= (y1 > y) != (y2 > y) and x < x1 + dx * (y - y1) / dy
    return Circle(x, y, min(distances) * is_inside)
