from random import Random
from typing import Protocol

from solver_core.board import Cell
from solver_core.kernels.play.games import Autoplayer

class Notes(Protocol):
    def add(self, board: bytes, cells: bytes, /) -> int:
        """Takes a encoding's inputs, and returns the number of its row."""

    def link(self, row: int, following: int, chance: float, /) -> None:
        """The row's chance to win is that of a later one, times `chance`. -1 stands for a won game."""

class Apprentice(Autoplayer):
    def note_and_forecast(self, notes: Notes) -> float:
        """The position that `start` or `guess` left, so that the trainer's network can be compared."""

    def study(self, layout: bytes, first_click: Cell, rng: Random, notes: Notes) -> None:
        """Plays one game."""
