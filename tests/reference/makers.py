"""Random masks, layouts and positions. Each maker takes a `random.Random`, so a seed repeats a test."""

from math import dist
from typing import NamedTuple

from tests.reference.grid import SQUARE, all_cells, draw, flood, neighbours
from tests.reference.player import play


class Sample(NamedTuple):
    rows: list
    mines: int


def random_voids(rng, width, height):
    """The voids of a shape that has at least one cell: holes, islands, thin lines or isolated cells."""
    cells = all_cells(width, height)
    (at_x, at_y), radius, gap = (
        rng.choice(cells),
        rng.uniform(0.3, 0.6) * max(width, height),
        rng.randint(2, 4),
    )
    hole_chance = rng.uniform(0.05, 0.6)
    shapes = {
        "holes": lambda x, y: rng.random() < hole_chance,
        "a lake": lambda x, y: dist((x, y), (at_x, at_y)) < radius,
        "a disc": lambda x, y: dist((x, y), (at_x, at_y)) > radius,
        "islands": lambda x, y: x == at_x or y == at_y,
        "thin lines": lambda x, y: (x - at_x) % gap and (y - at_y) % gap,
        "diagonals": lambda x, y: (x + y - at_x) % gap,
        "isolated cells": lambda x, y: x >= at_x and (x % 2 or y % 2),
    }
    is_void = shapes[rng.choice(list(shapes))]
    voids = frozenset(cell for cell in cells if is_void(*cell))
    return voids if len(voids) < len(cells) else voids - {rng.choice(cells)}


def random_layout(rng, width, height, mines, opening_at=None, voids=frozenset(), tiling=SQUARE):
    """With `opening_at`, that cell and its neighbours are kept clear."""
    clear = set() if opening_at is None else {opening_at, *neighbours(width, height, opening_at, tiling)}
    return frozenset(rng.sample(all_cells(width, height, clear | voids), mines))


def small_position(rng, max_hidden=10, max_side=5, shaped=False):
    """A position that some layout fits, at times with flags, all of them right. `shaped` adds voids."""
    width, height = rng.randint(1, max_side), rng.randint(1, max_side)
    voids = random_voids(rng, width, height) if shaped else frozenset()
    cells = all_cells(width, height, voids)
    most = min(max_hidden, len(cells) - (len(cells) > 1 and rng.random() < 0.9))
    hidden = _choose_hidden(rng, cells, max(rng.randint(1, most), rng.randint(1, most)))
    density, flag_chance = rng.uniform(0.2, 0.6), rng.choice([0, 0, 0.3])
    layout = frozenset(cell for cell in hidden if rng.random() < density)
    flags = {cell for cell in hidden if cell in layout and rng.random() < flag_chance}
    return Sample(draw(width, height, layout, set(cells) - set(hidden), flags, voids), len(layout))


def _choose_hidden(rng, cells, count):
    """Scattered, or heaped to one side so that there is a frontier and an interior."""
    tilt_x, tilt_y, noise = rng.uniform(-1, 1), rng.uniform(-1, 1), rng.choice([0.1, 1, 100])
    return sorted(cells, key=lambda cell: cell[0] * tilt_x + cell[1] * tilt_y + rng.random() * noise)[:count]


def doubtful_position(rng, max_hidden=10, max_side=5, shaped=False):
    """A small position that may have a changed number, a stray flag or another total. Many are impossible."""
    rows, mines = small_position(rng, max_hidden, max_side, shaped)
    grid = [list(row) for row in rows]
    for _ in range(rng.choice([0, 1, 1, 2])):
        row = rng.choice(grid)
        x = rng.randrange(len(row))
        if row[x] != "~":
            row[x] = "F" if row[x] in "?F" else str(min(8, abs(int(row[x]) + rng.choice([-1, 1]))))
    return Sample(["".join(row) for row in grid], max(0, mines + rng.choice([0, 0, 0, -2, -1, 1, 2])))


def scattered_position(rng, width, height, mines, share=0.25, tiling=SQUARE):
    """Each safe cell is opened with chance `share`, without flood fill."""
    layout = random_layout(rng, width, height, mines)
    opened = {cell for cell in all_cells(width, height) if cell not in layout and rng.random() < share}
    return Sample(draw(width, height, layout, opened, tiling=tiling), mines)


def clicked_position(rng, width, height, mines, clicks, tiling=SQUARE):
    """What some lucky clicks open."""
    layout = random_layout(rng, width, height, mines)
    safe = [cell for cell in all_cells(width, height) if cell not in layout]
    opened = flood(width, height, layout, rng.sample(safe, clicks), tiling=tiling)
    return Sample(draw(width, height, layout, opened, tiling=tiling), mines)


def stuck_position(rng, width, height, mines, max_logic="mine_count", tiling=SQUARE):
    """Where `max_logic` runs out in a game from a centre opening."""
    centre = width // 2, height // 2
    for _ in range(1000):
        layout = random_layout(rng, width, height, mines, centre, tiling=tiling)
        outcome = play(width, height, layout, centre, max_logic, tiling=tiling)
        if not outcome.cleared:
            return Sample(outcome.rows, mines)
    raise AssertionError(f"logic clears every {width}x{height}/{mines} board that was dealt")
