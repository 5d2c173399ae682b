"""Names for the kinds of array that the reader passes around, and ways to compare cells in bulk."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]

MOST_COMPARED = 400
"""Cells are compared with at most this many others, which bounds the work on a huge board."""

CELLS_AT_ONCE = 4096
"""This bounds the memory on a huge board."""

USUAL_GAP, NOISE_MARGIN = 0.7, 2.5
"""The quantile of gaps that is put down to noise, and how many times that is still allowed."""

_STEPS = [(y, x) for y in range(3) for x in range(3) if (y, x) != (1, 1)]


def spread(gaps: Floats) -> float:
    """How far apart cells of one kind may be, given the gaps between cells that mostly are of one kind."""
    return NOISE_MARGIN * float(np.quantile(gaps, USUAL_GAP)) if gaps.size else 0


def around(values: Integers | Mask, beyond: int = 0) -> Integers:
    """Stacks the values of each cell's eight neighbours. Those off the board have the value `beyond`."""
    height, width = values.shape
    padded = np.pad(values.astype(np.int32), 1, constant_values=beyond)
    return np.stack([padded[y : y + height, x : x + width] for y, x in _STEPS])


def count_around(marked: Mask) -> Integers:
    counts: Integers = around(marked).sum(axis=0)
    return counts


def distances(features: Floats, chosen: Mask, cells: slice = slice(None)) -> tuple[Floats, Integers]:
    """How far the features of each of `cells` are from those of some chosen cells, and which those are.

    A cell is infinitely far from itself.
    """
    others = np.flatnonzero(chosen)
    others = others[:: len(others) // MOST_COMPARED + 1]
    own, theirs = features[cells], features[others]
    squares = own @ (-2 * theirs.T)
    squares += (own * own).sum(axis=1)[:, None]
    squares += (theirs * theirs).sum(axis=1)
    squares[np.arange(len(features))[cells, None] == others] = np.inf
    return np.sqrt(squares.clip(0, out=squares), out=squares), others


def nearest(features: Floats, chosen: Mask) -> Floats:
    """How far each cell is from the most similar other cell among the chosen, in the shape of `chosen`."""
    parts = (slice(at, at + CELLS_AT_ONCE) for at in range(0, len(features), CELLS_AT_ONCE))
    least = [distances(features, chosen, part)[0].min(axis=1, initial=np.inf) for part in parts]
    return np.concatenate(least).reshape(chosen.shape)
