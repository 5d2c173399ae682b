"""Boards off the square grid in the reference's form, and requests for them."""

import random
from itertools import combinations, product
from math import dist

from solver_core.generation import GenerateRequest, Rng
from tests.grids import topology_from
from tests.reference.closures import LOGICS
from tests.reference.graphs import NAMES, Board, graph_of, random_board
from tests.reference.grid import Tiling, all_cells
from tests.reference.rounds import RATINGS

NAMED = {
    f"{name}{' wrap' * wrap}": Tiling(name, wrap)
    for name, wrap in product(NAMES, (False, True))
    if wrap or name != "square"
}
CROSS = Tiling(offsets=[(0, 1), (0, -1), (1, 0), (-1, 0)])
DIAGONALS = Tiling(offsets=list(product((-1, 1), repeat=2)))  # It splits a board in two.


def board_on(tiling, width, height, voids=()):
    return Board(width, height, frozenset(voids), NAMED.get(tiling, tiling))


def uneven_board(width, height):
    """Cells are neighbours if they lie close together, once each has been nudged."""
    chance = random.Random(0)
    places = [(x + chance.random(), y + chance.random()) for x, y in all_cells(width, height)]
    edges = [(a, b) for a, b in combinations(range(len(places)), 2) if dist(places[a], places[b]) < 1.7]
    return board_on(graph_of(len(places), edges), width, height)


def regular_board(width, height, degree):
    """A random graph, in which nearly every cell has that many neighbours."""
    chance = random.Random(0)
    ends = sorted(list(range(width * height)) * degree, key=lambda _: chance.random())
    return board_on(graph_of(width * height, zip(ends[::2], ends[1::2], strict=True)), width, height)


def request_for(board, mines, seed=0, first_click=None, **options):
    width, height, voids, tiling = board
    mask = ["".join("#."[(x, y) in voids] for x in range(width)) for y in range(height)]
    first_click = first_click or topology_from(*board).default_first_click
    shape = {"topology": tiling.as_json, "wrap": tiling.wrap, "mask": mask}
    return GenerateRequest(width, height, mines, seed, first_click, **shape, **options)


def random_limits(chance, cells):
    rating = chance.choice([2, 8, 105, 120, 1005])
    return chance.choice([
        *[{}] * 4,
        {"min_logic": chance.choice(LOGICS)},
        {"max_logic": chance.choice(LOGICS)},
        {"min_3bv": chance.randint(1, cells // 2 + 1)},
        {"max_3bv": chance.randint(0, cells // 2 + 1)},
        {"difficulty": chance.choice(list(RATINGS))},
        {"min_rating": rating, "max_rating": rating + chance.choice([2, 10, 500])},
        {"pattern": chance.choice(["chain", "count"])},
    ])  # fmt: skip


def random_requests(seed, count, cells, densest, **options):
    """Each with its board."""
    chance = random.Random(seed)
    for index in range(count):
        board = random_board(chance, cells[1], cells[0])
        click, size = chance.choice(board.cells), len(board.cells)
        mines = round(chance.uniform(0, densest) * (size - 1 - len(board.around(click))))
        limits, rng = random_limits(chance, size), chance.choice(list(Rng))
        yield request_for(board, mines, index, click, rng=rng, **limits, **options), board
