"""Fits the glyph network on drawn tiles: `python -m training.glyphs.fit FONT_FOLDER...`.

It draws 200,000 tiles in 8,000 random skins, and writes solver_core/formats/pictures/glyphs.npz. That needs
only NumPy and Pillow, and about eight minutes of one core.

The stored weights were fitted with a folder of these Debian packages, unpacked:

\b
fonts-cantarell  fonts-comic-neue  fonts-crosextra-carlito  fonts-dejavu-core
fonts-freefont-ttf  fonts-inter  fonts-jura  fonts-lato  fonts-liberation
fonts-open-sans  fonts-play  fonts-quicksand  fonts-roboto-unhinted  fonts-urw-base35
"""

from pathlib import Path

import click
import numpy as np

from solver_core.formats.pictures.arrays import Floats, Integers
from solver_core.formats.pictures.glyphs import (
    GLYPH_COUNT,
    INPUT_CHANNELS,
    LAYERS,
    WEIGHTS_FILE,
    Layer,
    apply_layer,
    glyph_chances,
    network_input,
    patches,
    softmax,
)
from training.glyphs.examples import draw_examples
from training.screenshots.lettering import fonts_in

BATCH = 96
PEAK_RATE = 0.002
WARM_UP = 0.03
WEIGHT_DECAY = 0.05
MOMENTUM, SQUARES_MOMENTUM = 0.9, 0.995
LABEL_SMOOTHING = 0.005
CHECK_SHEETS = 200
INPUT_STEPS = 80
"""The inputs are worked out once, and kept as bytes with this many steps to the unit."""


def initial_weights(random: np.random.Generator) -> list[Floats]:
    weights: list[Floats] = []
    channels = INPUT_CHANNELS
    for layer in LAYERS:
        inputs = layer.window**2 * channels
        matrix = random.normal(0, (2 / inputs) ** 0.5, (inputs + 1, layer.channels))
        matrix[-1] = 0
        weights.append(matrix.astype(np.float32))
        channels = layer.channels
    return weights


def _gathered(by_patch: Floats, layer: Layer, values: Floats) -> Floats:
    """The reverse of `patches`: adds each window's gradient to the values that it was cut from."""
    total = np.zeros_like(values)
    side = (values.shape[1] - layer.window) // layer.stride + 1
    by_patch = by_patch.reshape(len(values), side, side, layer.window, layer.window, -1)
    span = side * layer.stride
    for y, x in np.ndindex(layer.window, layer.window):
        total[:, y : y + span : layer.stride, x : x + span : layer.stride] += by_patch[:, :, :, y, x]
    return total


def gradients(weights: list[Floats], inputs: Floats, glyphs: Integers) -> list[Floats]:
    """The gradient of the mean cross-entropy, for each layer's weights."""
    values, windows = [inputs], []
    for layer, matrix in zip(LAYERS, weights, strict=True):
        windows.append(patches(values[-1], layer))
        outputs = apply_layer(windows[-1], matrix)
        values.append(np.maximum(outputs, 0))
    error = softmax(outputs.reshape(-1, GLYPH_COUNT)) - LABEL_SMOOTHING / GLYPH_COUNT
    error[np.arange(len(glyphs)), glyphs] -= 1 - LABEL_SMOOTHING
    error /= len(glyphs)
    found: list[Floats] = []
    for at in reversed(range(len(LAYERS))):
        error = error.reshape(-1, LAYERS[at].channels)
        found.append(np.vstack([windows[at].reshape(len(error), -1).T @ error, error.sum(axis=0)]))
        if at:
            error = _gathered(error @ weights[at][:-1].T, LAYERS[at], values[at]) * (values[at] > 0)
    return found[::-1]


def fit(tiles: Integers, glyphs: Integers, steps: int, seed: int) -> list[Floats]:
    """AdamW, with a learning rate that warms up and then falls linearly to zero."""
    random = np.random.default_rng(seed)
    weights = initial_weights(random)
    inputs = np.concatenate(
        [
            (network_input(part) * INPUT_STEPS).round().astype(np.int8)
            for part in np.array_split(tiles, len(tiles) // BATCH)
        ]
    )
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    for step in range(1, steps + 1):
        rate = PEAK_RATE * min(step / steps / WARM_UP, 1 - step / steps)
        chosen = random.integers(len(tiles), size=BATCH)
        found = gradients(weights, inputs[chosen] / np.float32(INPUT_STEPS), glyphs[chosen])
        for matrix, gradient, mean, square in zip(weights, found, means, squares, strict=True):
            mean += (1 - MOMENTUM) * (gradient - mean)
            # The small constant keeps the squares clear of subnormal numbers, which are slow.
            square += (1 - SQUARES_MOMENTUM) * (gradient * gradient + 1e-14 - square)
            matrix *= 1 - rate * WEIGHT_DECAY
            matrix -= rate * (1 - SQUARES_MOMENTUM**step) ** 0.5 * mean / np.sqrt(square)
    return weights


@click.command(help=__doc__)
@click.argument("font_folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--sheets", default=8_000, help="How many skins to draw, with 25 tiles each.")
@click.option("--steps", default=22_000)
@click.option("--output", default=WEIGHTS_FILE, type=click.Path(path_type=Path))
def main(font_folders: tuple[Path, ...], sheets: int, steps: int, output: Path) -> None:
    fonts = fonts_in(font_folders)
    weights = fit(*draw_examples(sheets, fonts, seed=0), steps, seed=0)
    np.savez_compressed(output, *(matrix.astype(np.float16) for matrix in weights))
    tiles, glyphs = draw_examples(CHECK_SHEETS, fonts, seed=1)
    right = glyph_chances(tiles, weights).argmax(axis=1) == glyphs
    click.echo(f"Fitted with {len(fonts)} fonts. {right.mean():.2%} of {len(right)} other tiles are right.")


if __name__ == "__main__":
    main()
