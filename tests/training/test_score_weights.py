import numpy as np

from solver_core.kernels.play.weights import WEIGHTS
from training import score_weights as tuning


def test_tuning_gives_the_same_weights_again_and_they_fit_the_adviser():
    fitted = tuning.fit(tuning.collect("test", 40))
    assert np.array_equal(fitted, tuning.fit(tuning.collect("test", 40)))
    assert not np.allclose(fitted, tuning.PHASES, atol=1e-6)
    assert list(tuning.START) == list(WEIGHTS)
