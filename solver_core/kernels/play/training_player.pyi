from random import Random
from typing import Protocol

from solver_core.board import Cell
from solver_core.kernels.play.games import Autoplayer

class Recorder(Protocol):
    def add(self, board: bytes, cells: bytes, /) -> int:
        """Takes the inputs of a position, and returns the number of its row."""

    def link(self, row: int, following: int, chance: float, /) -> None:
        """The row's chance to win is that of a later one, times `chance`. -1 stands for a won game."""

class TrainingPlayer(Autoplayer):
    def record_and_forecast(self, recorder: Recorder) -> float:
        """The position that `start` or `guess` left, so that the trainer's network can be compared."""

    def record_game(self, layout: bytes, first_click: Cell, rng: Random, recorder: Recorder) -> None:
        """Plays one game."""
