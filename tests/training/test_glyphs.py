import numpy as np
import pytest

from solver_core.formats.pictures.glyphs import GLYPH_COUNT, glyph_chances, network_input
from training.glyphs.examples import draw_examples
from training.glyphs.fit import LABEL_SMOOTHING, gradients, initial_weights


def test_the_stored_weights_read_newly_drawn_tiles():
    tiles, glyphs = draw_examples(20, fonts=[], seed=99)
    assert np.mean(glyph_chances(tiles).argmax(axis=1) == glyphs) > 0.95


def test_the_gradients_are_those_of_the_loss():
    tiles, glyphs = draw_examples(1, fonts=[], seed=0)
    random = np.random.default_rng(0)
    weights = [matrix + random.normal(0, 0.01, matrix.shape) for matrix in initial_weights(random)]
    targets = np.eye(GLYPH_COUNT)[glyphs] * (1 - LABEL_SMOOTHING) + LABEL_SMOOTHING / GLYPH_COUNT

    def loss():
        return -(targets * np.log(glyph_chances(tiles, weights))).sum(axis=1).mean()

    for matrix, gradient in zip(weights, gradients(weights, network_input(tiles), glyphs), strict=True):
        step, before = random.normal(0, 1e-8, matrix.shape), loss()
        matrix += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)
