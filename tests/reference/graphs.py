"""Random tilings of every kind, and layouts and positions on them. Each maker takes a `random.Random`."""

from itertools import combinations, product
from random import Random
from typing import NamedTuple

from tests.reference.grid import DIGITS, Tiling, all_cells, clues_of, draw, neighbours, with_symbols
from tests.reference.makers import Sample

MOST_NEIGHBOURS = 16
NAMES = ("square", "hex", "triangle", "knight")


class Board(NamedTuple):
    width: int
    height: int
    voids: frozenset
    tiling: Tiling

    @property
    def cells(self):
        return all_cells(self.width, self.height, self.voids)

    def around(self, cell):
        return neighbours(self.width, self.height, cell, self.tiling) - self.voids

    def draw(self, layout, opened, flags=frozenset()):
        return draw(self.width, self.height, layout, opened, flags, self.voids, self.tiling)


def seeded(count):
    """A stream for each case, so that any one can be repeated alone."""
    return map(Random, range(count))


def graph_of(count, edges):
    """An edge is left out if it repeats, is a loop, or would give a cell too many neighbours."""
    lists = [[] for _ in range(count)]
    for one, other in edges:
        has_room = max(len(lists[one]), len(lists[other])) < MOST_NEIGHBOURS
        if has_room and one != other and other not in lists[one]:
            lists[one].append(other)
            lists[other].append(one)
    return Tiling(neighbours=lists)


def random_graph(rng, count):
    """The cells are numbered at random, so that their places say nothing of their neighbours."""
    cut, chance, kinds = rng.randint(1, max(1, count // 2)), rng.uniform(0.3, 1), rng.randint(2, 6)
    alike = {pair for pair in product(range(kinds), repeat=2) if rng.random() < 0.4}
    shapes = {
        "sparse": lambda a, b: rng.random() < 4 * chance / count,
        "dense": lambda a, b: rng.random() < chance,
        "complete": lambda a, b: True,
        "stars": lambda a, b: a < kinds // 2 or rng.random() < 1 / count,
        "bipartite": lambda a, b: a < cut <= b and rng.random() < chance,
        "twins": lambda a, b: tuple(sorted((a % kinds, b % kinds))) in alike,
        "disconnected": lambda a, b: (a - b) % (1 + kinds // 2) == 0 and rng.random() < chance,
        "isolated cells": lambda a, b: a >= cut and rng.random() < chance,
        "a band": lambda a, b: b - a <= kinds and rng.random() < chance,
    }
    is_edge, places = shapes[rng.choice(list(shapes))], rng.sample(range(count), count)
    edges = [(places[a], places[b]) for a, b in combinations(range(count), 2) if is_edge(a, b)]
    return graph_of(count, rng.sample(edges, len(edges)))


def random_offsets(rng, reach=3):
    onward = [step for step in product(range(-reach, reach + 1), repeat=2) if step > (0, 0)]
    steps = rng.sample(onward, rng.randint(1, min(len(onward), MOST_NEIGHBOURS // 2)))
    return steps + [(-dx, -dy) for dx, dy in steps]


def can_wrap(name, width, height):
    return {"hex": width % 2, "triangle": width % 2 or height % 2}.get(name, 0) == 0


def random_board(rng, most_cells=20, fewest_cells=1):
    """Half are graphs. The rest are named or given by offsets, and wrap half the time. Some have voids."""
    sides = range(1, most_cells + 1)
    sizes = [(w, h) for w in sides for h in range(1, most_cells // w + 1) if w * h >= fewest_cells]
    [(width, height)] = rng.choices(sizes, [min(size) ** 2 for size in sizes])
    name = rng.choice([*NAMES, None])
    wrap = name == "square" or (rng.random() < 0.5 and can_wrap(name, width, height))
    if rng.random() < 0.5:
        tiling = random_graph(rng, width * height)
    else:
        tiling = Tiling(name, wrap, None if name else random_offsets(rng, rng.randint(1, 3)))
    cells = all_cells(width, height)
    voids = rng.sample(cells, rng.randint(0, len(cells) // 3) if rng.random() < 0.25 else 0)
    return Board(width, height, frozenset(voids), tiling)


def random_deal(rng, board, most_density=0.4):
    """A layout, and a safe first click. Mostly the click's neighbours are safe too."""
    click, density = rng.choice(board.cells), rng.uniform(0.1, most_density)
    clear = {click, *(board.around(click) if rng.random() < 0.7 else ())}
    return frozenset(cell for cell in board.cells if cell not in clear and rng.random() < density), click


def small_position(rng, max_hidden=8, most_cells=20):
    """A position that some layout fits, at times with flags, all of them right."""
    board = random_board(rng, most_cells)
    cells = board.cells
    most = min(max_hidden, max(1, len(cells) - 1))
    hidden = rng.sample(cells, max(rng.randint(1, most), rng.randint(1, most)))
    density, flag_chance = rng.uniform(0.2, 0.7), rng.choice([0, 0, 0.3])
    layout = frozenset(cell for cell in hidden if rng.random() < density)
    flags = {cell for cell in hidden if cell in layout and rng.random() < flag_chance}
    rows = board.draw(layout, set(cells) - set(hidden), flags)
    # With fewer clues, more is left in doubt.
    keep_chance = rng.choice([1, 0.5, 0.25])
    dropped = {cell: "~" for cell in clues_of(rows) if rng.random() > keep_chance}
    return Sample(with_symbols(rows, dropped), len(layout))


def crowded_position(rng, most_cells=30, most_clues=5):
    """A few clues among many mines, so that some numbers are high and have many hidden cells."""
    board = random_board(rng, most_cells, most_cells * 2 // 3)
    busiest = sorted(board.cells, key=lambda cell: -len(board.around(cell)) - 4 * rng.random())
    opened, density = set(busiest[: rng.randint(1, most_clues)]), rng.choice([0.3, 0.6, 0.8, 0.9, 0.97])
    layout = frozenset(cell for cell in board.cells if cell not in opened and rng.random() < density)
    flag_chance = rng.choice([0, 0, 0.5])
    flags = {cell for cell in sorted(layout) if rng.random() < flag_chance}
    return Sample(board.draw(layout, opened, flags), len(layout))


def scattered_position(rng, most_cells):
    board, density = random_board(rng, most_cells, most_cells * 2 // 3), rng.uniform(0.2, 0.6)
    layout = frozenset(cell for cell in board.cells if rng.random() < density)
    opened = {cell for cell in board.cells if cell not in layout and rng.random() < 0.5}
    return Sample(board.draw(layout, opened), len(layout))


def with_doubts(rng, sample):
    """The position may get a changed number, a stray flag or another total. Many are then impossible."""
    rows, mines = sample
    cells = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "~"]
    clues, changes = clues_of(rows), {}
    for cell in rng.choices(cells, k=rng.choice([0, 1, 1, 2])):
        if clue := clues.get(cell):
            changes[cell] = DIGITS[min(abs(clue.need + rng.choice([-1, 1])), max(8, len(clue.cells)))]
        else:
            changes[cell] = "F"
    return Sample(with_symbols(rows, changes), max(0, mines + rng.choice([0, 0, 0, -2, -1, 1, 2])))


def busy_position(rng, max_hidden=8):
    """Numbers run up to 16, but most of the mines are flagged. So it is small if the flags are trusted."""
    board = random_board(rng, 30, 17)
    cells = sorted(board.cells, key=lambda cell: -len(board.around(cell)) - 4 * rng.random())
    opened, rest = set(cells[: rng.randint(1, 6)]), cells[6:]
    hidden = rng.sample(rest, min(len(rest), rng.randint(2, max_hidden)))
    flags = set(cells).difference(opened, hidden)
    layout = frozenset(flags.union(cell for cell in hidden if rng.random() < 0.5))
    return Sample(board.draw(layout, opened, flags), len(layout))


def mined_board(rng, most_safe=4):
    """A board of high numbers, and its layout. With so few safe cells, brute force can try every layout."""
    board = random_board(rng, 18, 11)
    return board, frozenset(rng.sample(board.cells, len(board.cells) - rng.randint(2, most_safe)))


def cases(count, max_hidden=8, doubtful=False):
    """Positions for brute force, each with its total and whether its flags are trusted."""
    for rng in seeded(count):
        is_busy = rng.random() < 0.25
        sample = busy_position(rng, max_hidden) if is_busy else small_position(rng, max_hidden)
        yield *(with_doubts(rng, sample) if doubtful else sample), is_busy or rng.random() < 0.4
