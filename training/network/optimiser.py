"""Adam's steps, taken along the principal axes of a layer's gradients (SOAP, by Vyas and others, 2024).

The inputs are strongly correlated, and plain Adam needs several times the games for the same error.
"""

import numpy as np

from training.network.batches import Floats

MOMENTUM_RATE = 0.05
SCALE_RATE = 0.01
STEPS_PER_TURN = 40
"""Finding the axes takes longer than many steps."""


class Optimiser:
    def __init__(self, layer: Floats) -> None:
        self.spreads = [np.zeros((side, side), np.float32) for side in layer.shape]
        self.left, self.right = (np.eye(side, dtype=np.float32) for side in layer.shape)
        self.momentum, self.squares = np.zeros_like(layer), np.zeros_like(layer)
        self.steps = 0

    def _turn_axes(self) -> None:
        left, right = (np.linalg.eigh(spread).eigenvectors for spread in self.spreads)
        self.squares = (left.T @ self.left) ** 2 @ self.squares @ (self.right.T @ right) ** 2
        self.left, self.right = left, right

    def direction(self, gradient: Floats) -> Floats:
        for spread, product in zip(self.spreads, (gradient @ gradient.T, gradient.T @ gradient), strict=True):
            spread += SCALE_RATE * (product - spread)
        if self.steps < STEPS_PER_TURN or self.steps % STEPS_PER_TURN == 0:
            self._turn_axes()
        self.steps += 1
        self.momentum += MOMENTUM_RATE * (gradient - self.momentum)
        self.squares += SCALE_RATE * ((self.left.T @ gradient @ self.right) ** 2 - self.squares)
        scales = np.sqrt(self.squares / (1 - (1 - SCALE_RATE) ** self.steps)) + 1e-6
        step: Floats = self.left @ (self.left.T @ self.momentum @ self.right / scales) @ self.right.T
        return step
