"""Batches of training data: positions from quick games, each with the position that followed it."""

from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from solver_core.board import PRESETS
from solver_core.generation import GenerateRequest, Strategy, deal_layout
from solver_core.kernels.budget import Budget
from solver_core.kernels.play.training_player import Apprentice
from solver_core.kernels.play.network import SHAPES

Floats = NDArray[np.float32]

CELL_TRAITS = SHAPES[0][0] - 1

GAMES_PER_LESSON = 10
"""Few enough that the network's activations stay in the processor's cache."""

SIZES = ((9, 9), (12, 12), (16, 16), (20, 12), (30, 16), (30, 20))
DENSITIES = (0.12, 0.27, 0.21)
"""The least, the most and the commonest."""

TRACE = 0.5
"""The lambda of TD(lambda): the weight of later positions against the prediction for the next one."""

TRACED_STEPS = 8


@dataclass(frozen=True)
class Lesson:
    boards: Floats
    cells: NDArray[np.uint8]
    cell_counts: NDArray[np.intp]
    # The links, as in `Notes.link`. A position has none if its game was lost or left there.
    rows: NDArray[np.intp]
    following: NDArray[np.intp]
    chances: Floats

    def targets(self, opinions: Floats) -> Floats:
        """Better estimates than the network's `opinions`, from what followed each position."""
        opinions = np.append(opinions, np.float32(1))
        targets = opinions.copy()
        for _ in range(TRACED_STEPS):
            targets[self.rows] = self.chances * (opinions + TRACE * (targets - opinions))[self.following]
        return targets[:-1]


class Notes:
    def __init__(self) -> None:
        self.boards: list[bytes] = []
        self.cells: list[bytes] = []
        self.links: list[tuple[int, int, float]] = []

    def add(self, board: bytes, cells: bytes) -> int:
        self.boards.append(board)
        self.cells.append(cells)
        return len(self.boards) - 1

    def link(self, row: int, following: int, chance: float) -> None:
        self.links.append((row, following, chance))

    def lesson(self) -> Lesson:
        rows, following, chances = zip(*self.links, strict=True)
        return Lesson(
            np.frombuffer(b"".join(self.boards), np.float32).reshape(len(self.boards), -1),
            np.frombuffer(b"".join(self.cells), np.uint8).reshape(-1, CELL_TRAITS),
            np.array([len(cells) // CELL_TRAITS for cells in self.cells]),
            np.array(rows),
            np.array(following),
            np.array(chances, np.float32),
        )


def draw_board(rng: Random) -> GenerateRequest:
    """Most are expert, and most begin in a corner."""
    width, height, mines = PRESETS["expert"]
    if rng.random() < 0.25:
        width, height = rng.choice(SIZES)
        mines = round(width * height * rng.triangular(*DENSITIES))
    anywhere = (rng.randrange(width), rng.randrange(height))
    starts = [((0, 0), Strategy.SAFE), ((3, 3), Strategy.OPENING), (anywhere, Strategy.SAFE)]
    [(first_click, strategy)] = rng.choices(starts, weights=(77, 20, 3))
    return GenerateRequest(width, height, mines, str(rng.getrandbits(64)), first_click, strategy)


@cache
def _apprentice(width: int, height: int) -> Apprentice:
    return Apprentice(width, height, Budget(2**62))


def play_lesson(rng: Random) -> Lesson:
    notes = Notes()
    for _ in range(GAMES_PER_LESSON):
        board = draw_board(rng)
        _apprentice(board.width, board.height).study(deal_layout(board).cells, board.first_click, rng, notes)
    return notes.lesson()
