"""The results of `generate`: a board and its statistics."""

from dataclasses import dataclass, field, replace
from typing import Self

from solver_core.board import Cell, Layout
from solver_core.board.codes import encode_code
from solver_core.generation.lessons import Lesson
from solver_core.generation.rating import Difficulty, Rating, Stalls
from solver_core.generation.request import Method
from solver_core.solving.logic import Logic


@dataclass(frozen=True, slots=True)
class Stats:
    """How long and how hard a board is.

    Attributes:
        three_bv: The 3BV, which is the fewest clicks that clear the board without flags.
        openings: The number of groups of touching zeros. One click opens a group and the numbers around it.
        islands: The number of groups of touching safe cells that no opening reaches.
        logic: The weakest rule set that clears the board. It is None if the board needs a guess, or if there
            is no first click.
        attempts: The number of boards dealt, this one included, or None for a layout that was given.
        difficulty: The hardest reasoning that the board needs. This and the next two are None unless a rating
            was asked for and the board needs no guess.
        rating: A whole number that orders boards by how hard they are, as in `Rating`.
        stalls: How often one clue at a time is not enough, by the reasoning that then goes on.
    """

    three_bv: int
    openings: int
    islands: int
    logic: Logic | None
    attempts: int | None
    difficulty: Difficulty | None = None
    rating: int | None = None
    stalls: Stalls | None = None

    def rated(self, found: Rating | None) -> Self:
        """Returns these stats with what `rate` found, or as they are if it found nothing."""
        if found is None:
            return self
        return replace(self, difficulty=found.difficulty, rating=found.rating, stalls=found.stalls)


@dataclass(frozen=True, slots=True)
class Board:
    """A board that `generate` dealt.

    Attributes:
        layout: Where the mines are.
        first_click: The `(x, y)` to open first. From another cell, the board may need a guess.
        method: The method that found the board, or None unless the strategy is `no_guess`.
        no_guess: Whether logic alone clears the board from the first click. This is checked under every
            strategy.
        stats: How long and how hard the board is.
        seed: The seed that it was dealt from. Two boards may be equal though their seeds differ.
        lesson: Where the request's `pattern` is the only way on, or None if it named none.
    """

    layout: Layout
    first_click: Cell
    method: Method | None
    no_guess: bool
    stats: Stats
    seed: str | None = field(default=None, compare=False)
    lesson: Lesson | None = None

    @property
    def code(self) -> str | None:
        """The share code of the layout and its first click, as the API gives it. `read_layout` reads it.

        It is None if the topology is given by offsets or as a graph.
        """
        return encode_code(self.layout, self.first_click)
