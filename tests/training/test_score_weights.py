import numpy as np

from solver_core.kernels.play.weights import WEIGHTS
from training import score_weights


def test_tuning_gives_the_same_weights_again_and_they_fit_the_adviser():
    fitted = score_weights.fit(score_weights.collect("test", 40))
    assert np.array_equal(fitted, score_weights.fit(score_weights.collect("test", 40)))
    assert not np.allclose(fitted, score_weights.PHASES, atol=1e-6)
    assert list(score_weights.START) == list(WEIGHTS)
