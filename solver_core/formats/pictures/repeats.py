"""Finds the places where edges repeat both across and down, which is where a board may be."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver_core.formats.pictures.arrays import Floats
from solver_core.formats.pictures.edges import BAND, Edges, long_edges

SMALLEST_PITCH = 7
WINDOWS = (64, 128, 256, 512, 1024)
"""The sides of the squares that are searched, in pixels."""

WIDEST_WINDOW = 1.5
"""As a multiple of the picture's shorter side."""

SECOND_REPEAT = 1.5
"""Makes up for the smaller overlap at twice the shift."""

PITCHES_PER_WINDOW = 2.6
SHORTEST_LINE_PER_WINDOW = 1 / 16
MOST_OBLONG = 1.25
NEARLY_AS_GOOD = 0.6
"""A pitch repeats at its multiples too. The shortest is taken that scores this share of the best."""

SLOWEST_WAVES = 8
"""Changes that repeat fewer times than this in a window are damped."""

WEAKEST_REPEAT = 0.00003
MOST_PER_WINDOW = 60


class Repeat(NamedTuple):
    """A square of the picture, and the rough pitches at which its edges repeat."""

    strength: float
    x: float
    y: float
    side: int
    x_pitch: float
    y_pitch: float


def find_repeats(edges: Edges) -> list[Repeat]:
    """Returns the strongest first."""
    width, height = edges.upright.shape[1], edges.level.shape[1]
    repeats = []
    for side in WINDOWS:
        if side == WINDOWS[0] or side < WIDEST_WINDOW * min(width, height):
            repeats += _repeats_in_windows(edges, side)
    return sorted(repeats, reverse=True)


def _window_starts(length: int, side: int) -> list[int]:
    room = max(length - side, 0)
    return [round(start) for start in np.linspace(0, room, 1 + int(np.ceil(2 * room / side)))]


def _likeness(edges: Floats, side: int, along: list[int], across: list[int]) -> Floats:
    """For each window and each shift, how well the window's edges match themselves when so shifted."""
    edges = long_edges(edges, max(2, round(side * SHORTEST_LINE_PER_WINDOW / BAND)))
    strips = np.stack([edges[start // BAND : (start + side) // BAND].mean(axis=0) for start in across])
    length = min(side, strips.shape[1])
    profiles = sliding_window_view(strips, length, axis=1)[:, along]
    power = np.abs(np.fft.rfft(profiles - profiles.mean(axis=2, keepdims=True), 2 * side)) ** 2
    # A slight blur lets lines match at a pitch that is not a whole number. Slow changes are not lines at all.
    frequencies = np.linspace(0, 0.5, side + 1, dtype=np.float32)
    passed = np.cos(np.pi * frequencies) ** 2 * np.minimum(frequencies * side / SLOWEST_WAVES, 1) ** 2
    likeness: Floats = np.fft.irfft(power * passed)[..., :side] / length
    return likeness


def _peaks(likeness: Floats, longest: int) -> Floats:
    """Scores each pitch by how far its shift, and twice its shift, stand above the shifts before them."""
    pitches = np.arange(longest + 1)
    once = likeness[..., pitches]
    twice = np.maximum.reduce([likeness[..., 2 * pitches + near] for near in (-1, 0, 1)])
    is_peak = (once >= likeness[..., pitches - 1]) & (once > likeness[..., pitches + 1])
    return np.where(is_peak & (pitches >= SMALLEST_PITCH), np.minimum(once, SECOND_REPEAT * twice).clip(0), 0)


def _best_nearby(scores: Floats) -> Floats:
    """Each pitch's score, or that of a pitch near enough to be the other side of the same cell."""
    best = np.zeros_like(scores)
    for pitch in range(SMALLEST_PITCH, scores.shape[-1]):
        best[..., pitch] = scores[..., _near(pitch)].max(axis=-1)
    return best


def _near(pitch: int) -> slice:
    return slice(round(pitch / MOST_OBLONG), round(pitch * MOST_OBLONG) + 1)


def _repeats_in_windows(edges: Edges, side: int) -> list[Repeat]:
    width, height = edges.upright.shape[1], edges.level.shape[1]
    lefts, tops = _window_starts(width, side), _window_starts(height, side)
    longest = int(side / PITCHES_PER_WINDOW)
    across = _peaks(_likeness(edges.upright, side, lefts, tops), longest)
    down = _peaks(_likeness(edges.level, side, tops, lefts), longest).swapaxes(0, 1)
    both = np.sqrt(across * _best_nearby(down))
    best = both.max(axis=2)
    repeats = []
    for window in np.argsort(-best, axis=None, kind="stable")[:MOST_PER_WINDOW]:
        row, column = divmod(int(window), len(lefts))
        if best[row, column] < WEAKEST_REPEAT:
            break
        x_pitch = int(np.argmax(both[row, column] >= NEARLY_AS_GOOD * best[row, column]))
        near = _near(x_pitch)
        y_pitch = near.start + int(down[row, column, near].argmax())
        x, y = lefts[column] + min(side, width) / 2, tops[row] + min(side, height) / 2
        # The lines of large cells fill less of a window, and a wide window is surer of them.
        repeats.append(
            Repeat(float(best[row, column]) * (side * x_pitch) ** 0.5, x, y, side, x_pitch, y_pitch)
        )
    return repeats
