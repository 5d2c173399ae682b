"""Plain versions of the stats and of the sealed 50/50 test, on sets of cells."""

from tests.reference.grid import SQUARE, all_cells, neighbours, number


def count_groups(width, height, cells, tiling):
    left, groups = set(cells), 0
    while left:
        groups, waiting = groups + 1, [left.pop()]
        while waiting:
            touching = neighbours(width, height, waiting.pop(), tiling) & left
            left -= touching
            waiting += touching
    return groups


def plain_stats(width, height, layout, voids=frozenset(), tiling=SQUARE):
    """3BV, openings and islands."""
    safe = set(all_cells(width, height, voids)) - layout
    zeros = {cell for cell in safe if number(width, height, layout, cell, tiling) == 0}
    lone = {cell for cell in safe - zeros if not neighbours(width, height, cell, tiling) & zeros}
    openings = count_groups(width, height, zeros, tiling)
    return openings + len(lone), openings, count_groups(width, height, lone, tiling)


def has_sealed_guess(width, height, layout):
    """Can two cells side by side, or a 2x2 chequer, be inverted with no change to any number outside it?"""
    for x, y in all_cells(width, height):
        square = {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}
        shapes = [{(x, y), (x + 1, y)}, {(x, y), (x, y + 1)}]
        if square & layout in ({(x, y), (x + 1, y + 1)}, {(x + 1, y), (x, y + 1)}):
            shapes.append(square)
        for shape in shapes:
            if all(x < width and y < height for x, y in shape) and 2 * len(shape & layout) == len(shape):
                around = {near for cell in shape for near in neighbours(width, height, cell)} - shape - layout
                twin = layout ^ shape
                if all(
                    number(width, height, layout, cell) == number(width, height, twin, cell)
                    for cell in around
                ):
                    return True
    return False
