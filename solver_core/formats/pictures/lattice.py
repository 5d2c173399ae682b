"""Fits the pitch and the place of a grid's lines to a picture's edges, to a fraction of a pixel."""

import numpy as np

from solver_core.formats.pictures.arrays import Floats
from solver_core.formats.pictures.edges import BAND, Edges, long_edges, profile
from solver_core.formats.pictures.grid import Axis, Grid

HARMONICS = np.arange(1, 5)
PITCHES_TRIED = 25
FEWEST_PERIODS = 1.5
SHORTEST_LINE = 0.6
"""In cells. Shorter edges are likelier to belong to a glyph."""

DRIFT, LEAST_DRIFT = 0.3, 3
"""How far a new pitch may move the far end of an axis: in cells, or if that is more, in pixels."""


def line_edges(edges: Edges, pitch: float) -> Edges:
    """The edges that are long enough to be lines between cells of this pitch."""
    bands = 2 ** max(int(np.log2(SHORTEST_LINE * pitch / BAND)), 1)
    return Edges(long_edges(edges.upright, bands), long_edges(edges.level, bands))


def refit(edges: Edges, grid: Grid) -> Grid:
    x, y = grid
    across, down = profile(edges.upright, y.start, y.end), profile(edges.level, x.start, x.end)
    return Grid(_fitted(across, x), _fitted(down, y))


def _fitted(strengths: Floats, axis: Axis) -> Axis:
    """Takes the pitch with the strongest Fourier harmonics, and centres the lines on their edges."""
    # The outer lines are left out: a frame lies beside them, and would pull them outward.
    first, stop = round(axis.start + axis.pitch / 2), round(axis.end - axis.pitch / 2)
    places = np.arange(max(first, 0), min(stop, len(strengths)))
    if len(places) < FEWEST_PERIODS * axis.pitch:
        return axis
    weights = strengths[places] ** 2
    weights -= weights.mean()
    middle = (axis.start + axis.end) / 2
    turns = (2 * np.pi * (places - middle) * HARMONICS[:, None, None]).astype(np.float32)
    pitch, slack = axis.pitch, max(DRIFT * axis.pitch, LEAST_DRIFT) / axis.cells
    for reach in (slack, 2 * slack / PITCHES_TRIED):
        pitches = pitch + np.linspace(-reach, reach, PITCHES_TRIED, dtype=np.float32)
        angles = turns / pitches[:, None]
        waves = np.cos(angles) @ weights + 1j * (np.sin(angles) @ weights)
        best = int((np.abs(waves) ** 2).sum(axis=0).argmax())
        pitch = float(pitches[best])
    line = middle + pitch * float(np.angle(waves[0, best])) / (2 * np.pi)
    start = middle - pitch * axis.cells / 2
    return Axis(line + pitch * round((start - line) / pitch), pitch, axis.cells)
