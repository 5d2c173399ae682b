"""The polygon of each cell. Squares and triangles have sides of 1, and hexagons are 1 high."""

from math import sqrt

from solver_core.board.tilings import NamedTiling, Offsets, Outline

DIGITS = 4
_TRIANGLE_HEIGHT = sqrt(3) / 2
_HALF_HEX_SIDE = 0.5 / sqrt(3)
_HEXAGON = ((1, 0), (3, 0), (4, 1), (3, 2), (1, 2), (0, 1))
"""In halves of a side across, and halves of a height down."""


def outline_of(tiling: NamedTiling | Offsets, x: int, y: int) -> Outline:
    """Clockwise. Corners are counted in whole steps first, so cells that share one give the same numbers."""
    corners: list[tuple[int, int]]
    if tiling is NamedTiling.HEX:
        corners = [(3 * x + across, 2 * y + x % 2 + down) for across, down in _HEXAGON]
        step_across, step_down = _HALF_HEX_SIDE, 0.5
    elif tiling is NamedTiling.TRIANGLE:
        downward, upward = [(x, y), (x + 2, y), (x + 1, y + 1)], [(x + 1, y), (x + 2, y + 1), (x, y + 1)]
        corners, step_across, step_down = upward if (x + y) % 2 else downward, 0.5, _TRIANGLE_HEIGHT
    else:
        corners, step_across, step_down = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], 1, 1
    return [
        (round(across * step_across, DIGITS), round(down * step_down, DIGITS)) for across, down in corners
    ]
