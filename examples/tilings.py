"""Builds three boards that no named topology gives, deals a fair game on each, and draws it.

    python examples/tilings.py [FOLDER]

It writes cairo.svg, penrose.svg and cube.svg. On all three, cells are neighbours if they share a corner.
"""

import cmath
import sys
from collections import defaultdict
from itertools import combinations, product
from math import ceil, isqrt, pi, sqrt
from pathlib import Path

import noguess

MINE_SHARE = 0.18

# A cell is a list of corners. Each corner is a key, which is equal wherever cells meet, and a point to draw.


def cairo(size=8):
    """Each square of a chessboard holds a short bar, across or upright, with a pentagon on either side."""
    bar = 0.5 - 0.5 / sqrt(3)  # half its length, for corners of 120 degrees
    for x, y in product(range(size), repeat=2):
        along = 1 if (x + y) % 2 else 1j
        for out in (along * 1j, along * -1j):
            around = [along * bar, (along + out) / 2, out * (1 - bar), (out - along) / 2, -along * bar]
            points = [complex(x, y) + step for step in around]
            yield [((round(point.real, 6), round(point.imag, 6)), point) for point in points]


def penrose(radius=7.2):
    """De Bruijn's method: five families of parallel lines, with a rhombus wherever two lines cross."""
    directions = [cmath.rect(1, 2 * pi * family / 5) for family in range(5)]
    shifts = [0.1, 0.25, 0.3, -0.2, -0.45]  # They add up to 0, and no three lines meet.
    lines = range(-ceil(radius), ceil(radius) + 1)
    for (one, other), first, second in product(combinations(range(5), 2), lines, lines):
        mixed = (first - shifts[one]) * directions[other] - (second - shifts[other]) * directions[one]
        crossing = mixed * 1j / (directions[one] * directions[other].conjugate()).imag
        strips = [ceil((crossing / way).real + shift) for way, shift in zip(directions, shifts, strict=True)]
        corners = []
        for strips[one], strips[other] in (
            (first, second),
            (first + 1, second),
            (first + 1, second + 1),
            (first, second + 1),
        ):
            corners.append((tuple(strips), sum(map(complex.__mul__, directions, strips))))
        if abs(corners[0][1] + corners[2][1]) / 2 < radius:
            yield corners


def cube(size=5):
    """Six faces, drawn unfolded as a cross. A corner's key is where it lies in space."""
    faces = {
        (0, 1): lambda u, v: (0, v, size - u),
        (1, 1): lambda u, v: (u, v, 0),
        (2, 1): lambda u, v: (size, v, u),
        (3, 1): lambda u, v: (size - u, v, size),
        (1, 0): lambda u, v: (u, 0, size - v),
        (1, 2): lambda u, v: (u, size, v),
    }
    for (column, row), in_space in faces.items():
        for v, u in product(range(size), repeat=2):
            square = (u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)
            yield [(in_space(a, b), complex(column * size + a, row * size + b)) for a, b in square]


def as_parameters(cells):
    """A board is a rectangle, so the cells fill one row by row, and a mask leaves out the spare places."""
    width = isqrt(len(cells)) + 1
    height = ceil(len(cells) / width)
    spare = [[]] * (width * height - len(cells))
    meeting_at = defaultdict(set)
    for index, corners in enumerate(cells):
        for key, _ in corners:
            meeting_at[key].add(index)
    neighbours = [
        sorted(set().union(*(meeting_at[key] for key, _ in corners)) - {index})
        for index, corners in enumerate(cells)
    ]
    outlines = [[(point.real, point.imag) for _, point in corners] for corners in cells]
    places = "#" * len(cells) + "." * len(spare)
    return {
        "mask": [places[start : start + width] for start in range(0, len(places), width)],
        "topology": {"neighbours": neighbours + spare, "outlines": outlines + spare},
    }


def main(folder="."):
    for build in (cairo, penrose, cube):
        cells = list(build())
        mines = round(MINE_SHARE * len(cells))
        board = noguess.generate(mines=mines, seed=build.__name__, rate=True, **as_parameters(cells))
        picture = Path(folder, f"{build.__name__}.svg")
        picture.write_bytes(noguess.write_layout(board.layout, board.first_click, "svg").data)
        print(f"{picture}: {len(cells)} cells, {mines} mines, {board.stats.difficulty}")


if __name__ == "__main__":
    main(*sys.argv[1:])
