"""The network of kernels/play/network.pyx in NumPy, for many positions at once and with its gradient."""

import numpy as np

from solver_core.kernels.play.network import SHAPES
from training.network.batches import Batch, Floats

MANY = 8
"""The sum over the cells that the board's layers read as 1."""


def random_layers(rng: np.random.Generator) -> list[Floats]:
    layers = [rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in SHAPES]
    layers[-1] *= 0.1
    return layers


def _affine(inputs: Floats, layer: Floats) -> Floats:
    outputs = inputs @ layer[:-1]
    outputs += layer[-1]
    return outputs


def _rectified(inputs: Floats, layer: Floats) -> Floats:
    outputs = _affine(inputs, layer)
    return np.maximum(outputs, 0, out=outputs)


class ForwardPass:
    """One pass of the network over a batch."""

    def __init__(self, layers: list[Floats], batch: Batch) -> None:
        self.layers, self.cell_counts = layers, batch.cell_counts
        cells = batch.cells * np.float32(1 / 255)
        cell_hidden = _rectified(cells, layers[0])
        self.cell_outputs = _rectified(cell_hidden, layers[1])
        self.sums = np.add.reduceat(self.cell_outputs, np.cumsum(self.cell_counts) - self.cell_counts)
        pooled = np.hstack([self.sums / MANY, self.sums / (self.sums + 1), batch.boards])
        board_hidden = _rectified(pooled, layers[2])
        self.inputs = [cells, cell_hidden, pooled, board_hidden, _rectified(board_hidden, layers[3])]
        self.chances: Floats = 1 / (1 + np.exp(-_affine(self.inputs[4], layers[4])[:, 0]))

    def _unpool(self, slopes: Floats) -> Floats:
        units = self.sums.shape[1]
        by_sum = slopes[:, :units] / MANY + slopes[:, units : 2 * units] / (self.sums + 1) ** 2
        return np.repeat(by_sum, self.cell_counts, axis=0)

    def gradients(self, targets: Floats) -> list[Floats]:
        """The gradients of the cross-entropy, by each layer's weights."""
        slopes = (self.chances - targets)[:, None]
        gradients: list[Floats] = []
        for number, inputs in reversed(list(enumerate(self.inputs))):
            gradients.insert(0, np.vstack([inputs.T @ slopes, np.ones(len(slopes), np.float32) @ slopes]))
            if number:
                slopes = slopes @ self.layers[number][:-1].T
                if number == 2:
                    slopes, inputs = self._unpool(slopes), self.cell_outputs
                slopes *= inputs > 0
        return gradients
