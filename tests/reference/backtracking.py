"""Counts layouts by backtracking over one component at a time, for positions too big for brute force."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, lru_cache, reduce
from math import comb

from tests.reference.grid import Clue, clues_of, given_mines, hidden_cells, subtract


def components(clues):
    """Tuples of clues that are joined by shared cells, each in breadth-first order."""
    clues = sorted(set(clues), key=lambda clue: (sorted(clue.cells), clue.need))
    touching = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue)
    seen = set()
    for first in clues:
        if first in seen:
            continue
        seen.add(first)
        joined = [first]
        for clue in joined:
            for other in (other for cell in sorted(clue.cells) for other in touching[cell]):
                if other not in seen:
                    seen.add(other)
                    joined.append(other)
        yield tuple(joined)


@lru_cache(maxsize=20_000)
def count_component(clues):
    """`(cells, counts)`: `counts[k]` lists the layouts with k mines, then those with a mine on each cell."""
    cells = list(dict.fromkeys(cell for clue in clues for cell in sorted(clue.cells)))
    room = [
        [len(clue.cells.intersection(cells[start:])) for clue in clues] for start in range(len(cells) + 1)
    ]

    @cache
    def complete(start, needs):
        if not all(0 <= need <= left for need, left in zip(needs, room[start], strict=True)):
            return {}
        if start == len(cells):
            return {0: [1]}
        counts = {}
        for mine in (0, 1):
            after = [n - (mine and cells[start] in c.cells) for n, c in zip(needs, clues, strict=True)]
            for mines, (ways, *later) in complete(start + 1, tuple(after)).items():
                added = [ways, ways * mine, *later]
                before = counts.get(mines + mine, [0] * len(added))
                counts[mines + mine] = [a + b for a, b in zip(before, added, strict=True)]
        return counts

    return cells, complete(0, tuple(clue.need for clue in clues))


def _convolve(first, second):
    product = Counter()
    for first_mines, first_ways in first.items():
        for second_mines, second_ways in second.items():
            product[first_mines + second_mines] += first_ways * second_ways
    return product


def count(clues, cells=(), mines=None):
    """`(layouts, how many of them have a mine on each cell)`, over `cells` and those of the clues."""
    counted = [count_component(component) for component in components(clues)]
    interior = set(cells).difference(*(clue.cells for clue in clues))
    by_mines = [{k: counts[0] for k, counts in table.items()} for _, table in counted]

    def finish(frontier, free_cells, placed):
        if mines is None:
            return sum(frontier.values()) * 2**free_cells
        left = mines - placed
        return sum(ways * comb(free_cells, left - k) for k, ways in frontier.items() if k <= left)

    frontier = reduce(_convolve, by_mines, {0: 1})
    mined = dict.fromkeys(interior, finish(frontier, len(interior) - 1, 1) if interior else 0)
    for index, (members, table) in enumerate(counted):
        others = reduce(_convolve, by_mines[:index] + by_mines[index + 1 :], {0: 1})
        weights = {k: finish(others, len(interior), k) for k in table}
        for place, cell in enumerate(members, start=1):
            mined[cell] = sum(table[k][place] * weight for k, weight in weights.items())
    return finish(frontier, len(interior), 0), mined


def forced(clues, cells=(), mines=None):
    """The verdicts that hold in every layout of `count`, or None if there is none."""
    layouts, mined = count(clues, cells, mines)
    return {cell: ways > 0 for cell, ways in mined.items() if ways in (0, layouts)} if layouts else None


def layouts_and_probabilities(rows, mines, trust_flags=False):
    """The number of layouts with that total and each hidden cell's Fraction; `(0, None)` if none fits."""
    flags = given_mines(rows, trust_flags)
    clues = [subtract(clue, flags) for clue in clues_of(rows).values()]
    clues += [Clue(frozenset([flag]), 1) for flag in flags]
    layouts, mined = count([clue for clue in clues if clue.cells or clue.need], hidden_cells(rows), mines)
    return layouts, {cell: Fraction(ways, layouts) for cell, ways in mined.items()} if layouts else None
