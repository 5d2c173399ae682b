from collections import Counter
from random import Random

import pytest

from solver_core.board import CLUES, HIDDEN, Layout, Position, Topology
from solver_core.kernels.budget import Budget
from solver_core.play.sampling import SamplingRequest, difficulty_of, draw_position
from tests.grids import position_of
from tests.reference import brute_force
from tests.reference.grid import Clue
from tests.reference.position_difficulty import least_difficulty

OFFSETS = {"offsets": [[1, 0], [-1, 0], [0, 1], [0, -1], [2, 1], [-2, -1]]}
GRAPH = {"neighbours": Topology(6, 4, "hex").neighbour_lists()}
TOPOLOGIES = [
    *(Topology(6, 4, tiling) for tiling in ("square", "hex", "triangle", "knight", OFFSETS, GRAPH)),
    Topology(6, 4, wrap=True),
]


def plain_difficulty(position, mines):
    hidden = {index for index, cell in enumerate(position.cells) if cell == HIDDEN}
    clues = [
        Clue(frozenset(hidden.intersection(around)), CLUES.index(cell))
        for cell, around in zip(position.cells, position.topology.neighbour_lists(), strict=True)
        if cell != HIDDEN
    ]
    return least_difficulty(clues, hidden, mines)


def scattered_clues(topology, rng):
    """Few games reach the harder kinds, but clues that are strewn over a dense board often do."""
    layout = Layout.on(topology, bytes(rng.random() < 0.35 for _ in range(topology.cell_count)))
    cells = bytes(number if number in CLUES and rng.random() < 0.4 else HIDDEN for number in layout.numbers)
    return Position.on(topology, cells), layout


def test_a_difficulty_is_the_least_that_finds_a_safe_cell():
    rng, seen = Random(1), Counter()
    for topology in TOPOLOGIES * 10:
        position, layout = scattered_clues(topology, rng)
        difficulty = difficulty_of(position, layout, Budget())
        assert difficulty == plain_difficulty(position, layout.mines), position
        seen[difficulty] += 1
    assert len(seen) == 5


@pytest.mark.parametrize(
    ("rows", "mines", "difficulty"),
    [
        ("1?1?", 1, "easy"),
        ("1???", 1, "easy"),  # No mine is left.
        ("1???", 2, None),  # One clue proves a mine, and that is all.
        ("1??1??", 2, "fiendish"),  # The same, but then the total clears the last cell.
        ("???/13?", 3, None),  # Two clues prove mines, and that is all.
        ("????/13?2", 3, "medium"),  # The same, but then one clue clears a cell.
        ("????/13??", 3, "fiendish"),  # The same, but it takes the total.
    ],
)
def test_every_layout_that_fits_gives_the_same_difficulty(rows, mines, difficulty):
    position = position_of(rows)
    layouts = [
        Layout.from_mines(position.width, position.height, each)
        for each in brute_force.layouts(position.rows, mines)
    ]
    assert {difficulty_of(position, layout, Budget()) for layout in layouts} == {difficulty}


@pytest.mark.parametrize("topology", TOPOLOGIES, ids=lambda each: each.name)
@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_a_drawn_position_has_the_difficulty_asked_for(topology, difficulty):
    board = {"topology": topology.tiling, "wrap": topology.wrap}
    drawn = draw_position(SamplingRequest(6, 4, 6, "s", (2, 2), difficulty=difficulty, **board))
    assert drawn.difficulty == plain_difficulty(drawn.solution.position, 6) == difficulty
