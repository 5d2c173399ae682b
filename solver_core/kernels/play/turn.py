"""One guess of a game, with the scores behind it, for the tools that fit and measure the look-ahead."""

from typing import NamedTuple

from solver_core.kernels.cells import Cell


class ScoredGuess(NamedTuple):
    cell: Cell
    risk: float
    score: float
    features: list[float]


class Turn(NamedTuple):
    cell: Cell
    risk: float
    win_probability: float | None
    log_layouts: float
    density: float
    """Of the undecided cells."""
    phase: tuple[float, float, float]
    """Its shares of early, middle and late, if there are `scored` guesses."""
    scored: list[ScoredGuess]
    """By the look-ahead, best first."""
