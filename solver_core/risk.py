"""Risk bands: a mine probability in one word."""

from enum import StrEnum

LOW_BELOW = 0.3
HIGH_ABOVE = 0.7
# A probability of exactly 30% or 70% may be computed a few bits off, and must still be medium.
ROUNDING = 1e-12


class Risk(StrEnum):
    """A cell's chance of being a mine, in one word.

    Attributes:
        SAFE: The cell is proved safe.
        LOW: The chance is above 0 and below 30%.
        MEDIUM: The chance is from 30% to 70%.
        HIGH: The chance is above 70% and below 100%.
        MINE: The cell is proved to be a mine.
    """

    SAFE = "safe"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    MINE = "mine"


def risk_of(mine_probability: float) -> Risk:
    if mine_probability == 0:
        return Risk.SAFE
    if mine_probability == 1:
        return Risk.MINE
    if mine_probability < LOW_BELOW - ROUNDING:
        return Risk.LOW
    return Risk.HIGH if mine_probability > HIGH_ABOVE + ROUNDING else Risk.MEDIUM
