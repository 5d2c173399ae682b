"""Lists the grids of a picture, the likeliest to be a board first."""

from collections.abc import Iterator
from math import ceil, sqrt

from PIL import Image

from solver_core.formats.pictures.edges import find_edges
from solver_core.formats.pictures.grid import Grid
from solver_core.formats.pictures.grid_growth import FEWEST_CELLS, grow_grid
from solver_core.formats.pictures.repeats import SMALLEST_PITCH, Repeat, find_repeats
from solver_core.formats.pictures.unlined_cells import add_unlined_cells
from solver_core.kernels.budget import Budget

SEARCHED_PIXELS = 2_500_000
"""A larger picture is first searched at a smaller size."""

MOST_WORK = 2_500_000_000
"""At each size, no attempt is begun after this much work, which includes reading the grids so far."""

SMALLEST_SHRUNK_PITCH = 10
MOST_ATTEMPTS = 14
SAME_PITCH = 0.12
WORK_PER_PIXEL = 60
WORK_PER_PIXEL_GROWN = 5


def find_grids(picture: Image.Image, budget: Budget) -> Iterator[Grid]:
    if min(picture.size) < FEWEST_CELLS * SMALLEST_PITCH:
        return
    coarsest = ceil(sqrt(picture.width * picture.height / SEARCHED_PIXELS))
    for shrink in sorted({coarsest, ceil(coarsest / 2)} - {1}, reverse=True):
        for x, y in _grids_in(picture.reduce(shrink), SMALLEST_SHRUNK_PITCH, budget):
            yield Grid(x.scaled(shrink), y.scaled(shrink))
    yield from _grids_in(picture, SMALLEST_PITCH, budget)


def _grids_in(picture: Image.Image, smallest_pitch: int, budget: Budget) -> Iterator[Grid]:
    pixels = picture.width * picture.height
    budget.spend(WORK_PER_PIXEL * pixels)
    edges = find_edges(picture)
    repeats = [repeat for repeat in find_repeats(edges) if repeat.x_pitch >= smallest_pitch]
    last_work = budget.spent + MOST_WORK
    for _ in range(MOST_ATTEMPTS):
        if not repeats or budget.spent > last_work:
            return
        budget.spend(WORK_PER_PIXEL_GROWN * pixels)
        tried = repeats[0]
        repeats = [repeat for repeat in repeats if not _is_much_the_same(repeat, tried)]
        if grid := grow_grid(picture, edges, tried, budget):
            grid = add_unlined_cells(picture, grid, budget)
            yield grid
            repeats = [repeat for repeat in repeats if not _explains(grid, repeat)]


def _has_pitches(repeat: Repeat, x_pitch: float, y_pitch: float) -> bool:
    return max(abs(repeat.x_pitch / x_pitch - 1), abs(repeat.y_pitch / y_pitch - 1)) < SAME_PITCH


def _is_much_the_same(repeat: Repeat, other: Repeat) -> bool:
    is_near = max(abs(repeat.x - other.x), abs(repeat.y - other.y)) <= other.side / 2
    return is_near and _has_pitches(repeat, other.x_pitch, other.y_pitch)


def _explains(grid: Grid, repeat: Repeat) -> bool:
    return grid.holds(repeat.x, repeat.y) and _has_pitches(repeat, grid.x.pitch, grid.y.pitch)
