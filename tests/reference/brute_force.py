"""Tries every way to place mines on the hidden cells."""

from fractions import Fraction
from itertools import combinations

from tests.reference.grid import clues_of, given_mines, hidden_cells


def layouts(rows, mines=None, trust_flags=False):
    """All the layouts that fit, with that total if one is given."""
    flags, clues = frozenset(given_mines(rows, trust_flags)), clues_of(rows).values()
    free = [cell for cell in hidden_cells(rows) if cell not in flags]
    counts = [count for count in range(len(free) + 1) if mines in (None, count + len(flags))]
    candidates = (flags.union(chosen) for count in counts for chosen in combinations(free, count))
    return [layout for layout in candidates if all(len(clue.cells & layout) == clue.need for clue in clues)]


def feasible_totals(rows, trust_flags=False):
    return sorted({len(layout) for layout in layouts(rows, None, trust_flags)})


def verdicts(rows, mines=None, trust_flags=False):
    """The hidden cells that are alike in every layout, or None if no layout fits."""
    chances = probabilities(rows, mines, None, trust_flags)
    if chances is None:
        return None
    return {cell: chance == 1 for cell, chance in chances.items() if chance in (0, 1)}


def probabilities(rows, mines=None, density=None, trust_flags=False):
    """Each hidden cell's chance of a mine as a Fraction, or None if no layout fits.

    Layouts count alike, unless `density` gives each cell that prior.
    """
    fitting = layouts(rows, mines, trust_flags)
    if not fitting:
        return None
    odds = 1 if density is None else Fraction(density) / (1 - Fraction(density))
    weights = {layout: odds ** len(layout) for layout in fitting}
    whole = sum(weights.values())
    return {
        cell: Fraction(sum(weight for layout, weight in weights.items() if cell in layout), whole)
        for cell in hidden_cells(rows)
    }
