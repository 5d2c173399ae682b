"""Reads the red seven-segment mine counter, above the left half of a board."""

import numpy as np
from PIL import Image

from solver_core.formats.pictures.arrays import Floats, Mask
from solver_core.formats.pictures.grid import Grid

REACH = 5
"""How far above the board the counter may be, in cells."""

PIXELS_PER_CELL = 32
DARKEST_SURROUND = 40
"""In levels of 255. A display has next to no green, which every frame around one has."""

REDDEST_BLACK = 40
DIM_RED = 110
REDDISH, PURE_RED = 2, 2.5
"""How many times stronger the red is than the green and the blue."""

MOSTLY = 0.6
DIGIT_SHAPES = 0.42, 0.72
"""The least and the most that a digit's width may be, as a share of its height."""

SEGMENTS = {
    "a": (0.36, 0.04, 0.64, 0.17),
    "b": (0.72, 0.2, 0.92, 0.37),
    "c": (0.72, 0.63, 0.92, 0.8),
    "d": (0.36, 0.83, 0.64, 0.96),
    "e": (0.08, 0.63, 0.28, 0.8),
    "f": (0.08, 0.2, 0.28, 0.37),
    "g": (0.36, 0.44, 0.64, 0.56),
}
"""The left, top, right and bottom of each segment, as shares of a digit's place."""

SYMBOLS = {
    "abcdef": "0",
    "bc": "1",
    "abdeg": "2",
    "abcdg": "3",
    "bcfg": "4",
    "acdfg": "5",
    "acdefg": "6",
    "abc": "7",
    "abcdefg": "8",
    "abcdfg": "9",
    "g": "-",
}
UNLIT, LIT = 0.5, 0.66
"""Shares of the brightest segment. One that is between them is not read."""


def read_counter(picture: Image.Image, grid: Grid) -> int | None:
    """Returns None unless there is such a counter, and each of its segments is clearly lit or unlit."""
    x, y = grid
    left, top = max(x.start - x.pitch, 0), max(y.start - REACH * y.pitch, 0)
    if y.start - top < y.pitch / 2:
        return None
    box = left, top, (x.start + x.end) / 2, y.start
    scale = PIXELS_PER_CELL / y.pitch
    size = round((box[2] - left) * scale), round((y.start - top) * scale)
    pixels = np.asarray(picture.resize(size, Image.Resampling.BILINEAR, box), np.float32)
    display = _display(pixels)
    if display is None:
        return None
    height, width = display.shape
    counts = [count for count in (3, 4) if DIGIT_SHAPES[0] < width / count / height < DIGIT_SHAPES[1]]
    texts = {"".join(map(_symbol, _segment_levels(display, count))) for count in counts}
    numbers = [int(text) for text in texts if text.removeprefix("-").isdigit()]
    return numbers[0] if len(numbers) == 1 else None


def _display(pixels: Floats) -> Floats | None:
    """The red light of the black panel at the left of the row that has most of it."""
    red, green, others = pixels[..., 0], pixels[..., 1], pixels[..., 1:].max(axis=2)
    lit = (red > DIM_RED) & (red > PURE_RED * others)
    panel = ((green < DARKEST_SURROUND) & (red < REDDEST_BLACK)) | (red > REDDISH * others)
    if not lit.any():
        return None
    row = int(lit.sum(axis=1).argmax())
    column = int(lit[row].argmax())
    rows = _run_through(panel[:, column], row)
    columns = _run_through(panel[rows].mean(axis=0) > MOSTLY, column)
    rows = _run_through(panel[:, columns].mean(axis=1) > MOSTLY, row)
    display = red[rows, columns]
    return display if min(display.shape) >= PIXELS_PER_CELL / 2 else None


def _run_through(marked: Mask, at: int) -> slice:
    gaps = np.flatnonzero(~marked)
    return slice(gaps[gaps < at].max(initial=-1) + 1, gaps[gaps > at].min(initial=len(marked)))


def _segment_levels(display: Floats, count: int) -> Floats:
    """How bright each segment of each digit is, as a share of the brightest."""
    height, width = display.shape[0], display.shape[1] / count
    levels = np.empty((count, len(SEGMENTS)))
    for digit in range(count):
        for segment, (left, top, right, bottom) in enumerate(SEGMENTS.values()):
            rows = slice(round(top * height), round(bottom * height) + 1)
            part = display[rows, round((digit + left) * width) : round((digit + right) * width) + 1]
            # The brightest line along the segment, since displays differ in where just it lies.
            levels[digit, segment] = part.mean(axis=int(right - left > 2 * (bottom - top))).max()
    shares: Floats = levels / max(levels.max(), DIM_RED)
    return shares


def _symbol(levels: Floats) -> str:
    if ((levels > UNLIT) & (levels < LIT)).any():
        return "?"
    return SYMBOLS.get(
        "".join(name for name, level in zip(SEGMENTS, levels, strict=True) if level >= LIT), "?"
    )
