"""Finds the straight edges of a picture, of which grid lines are made."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from solver_core.formats.pictures.arrays import Floats, Integers

BAND = 4
"""Pixels are averaged along an edge in bands of this length, which evens out noise."""

HALF_STRENGTH = 8
"""In levels of 255. Strength levels off above such a step, so that a faint line can outweigh a bold digit."""


class Edges(NamedTuple):
    """Strengths from 0 to 1.

    `upright[band, x]` is the edge just left of pixel `x` in a band of rows, and `level[band, y]` is the edge
    just above pixel `y` in a band of columns.
    """

    upright: Floats
    level: Floats


def find_edges(picture: Image.Image) -> Edges:
    rows = picture.reduce((1, BAND))
    columns = picture.reduce((BAND, 1)).transpose(Image.Transpose.TRANSPOSE)
    steps = [colour_steps(bands).astype(np.float32) for bands in (rows, columns)]
    return Edges(*(step / (step + HALF_STRENGTH) for step in steps))


def colour_steps(picture: Image.Image) -> Integers:
    """How much the colour changes just left of each pixel, and right of the last, in levels of 255."""
    steps = np.zeros((picture.height, picture.width + 1), np.int16)
    # An edge that scaling has blurred shows better across three pixels.
    wide = np.zeros_like(steps[:, 2:-2])
    for band in picture.getbands():
        plane = np.asarray(picture.getchannel(band), np.int16)
        np.maximum(steps[:, 1:-1], np.abs(plane[:, 1:] - plane[:, :-1]), out=steps[:, 1:-1])
        np.maximum(wide, np.abs(plane[:, 3:] - plane[:, :-3]), out=wide)
    steps[:, 2:-2] = np.minimum(np.maximum(steps[:, 2:-2], wide), 2 * steps[:, 2:-2])
    return steps


def long_edges(edges: Floats, bands: int) -> Floats:
    """Keeps what lasts through `bands` bands, a power of two, as grid lines do and letters do not."""
    reach = 1
    while reach < bands:
        edges = np.minimum(edges, np.roll(edges, reach, axis=0))
        reach *= 2
    return np.roll(edges, -(bands // 2), axis=0)


def profile(edges: Floats, start: float, end: float) -> Floats:
    """The mean strength of the edges at each place, over the bands between two pixels."""
    first = min(max(round(start / BAND), 0), len(edges) - 1)
    means: Floats = edges[first : max(round(end / BAND), first + 1)].mean(axis=0)
    return means
