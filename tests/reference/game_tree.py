"""Perfect play, by trying every move in every set of layouts that the player cannot tell apart."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tests.reference.brute_force import layouts
from tests.reference.grid import hidden_cells, neighbours_in


class Wins(NamedTuple):
    layouts: int
    best: int
    """In how many of the layouts perfect play wins."""
    by_first_move: dict


def by_number(rows, fitting, *cells):
    """The layouts in which the cells are safe, grouped by the numbers that they show."""
    groups = defaultdict(list)
    for layout in fitting:
        if layout.isdisjoint(cells):
            groups[tuple(len(neighbours_in(rows, cell) & layout) for cell in cells)].append(layout)
    return [frozenset(group) for group in groups.values()]


def perfect_player(rows):
    """A function that gives the wins in a set of layouts, after first opening any cells that it is given."""
    hidden = hidden_cells(rows)

    @cache
    def best(fitting):
        if len(fitting) == 1:
            return 1
        outcomes = (by_number(rows, fitting, cell) for cell in hidden)
        # A move that neither risks nor shows anything leaves the player where it was.
        return max(sum(map(best, groups)) for groups in outcomes if groups != [fitting])

    return lambda fitting, *cells: sum(map(best, by_number(rows, fitting, *cells)))


def wins(rows, mines, trust_flags=False):
    fitting, wins_after = layouts(rows, mines, trust_flags), perfect_player(rows)
    by_first_move = {cell: wins_after(fitting, cell) for cell in hidden_cells(rows)}
    return Wins(len(fitting), wins_after(fitting), by_first_move)


def dead_cells(rows, mines, trust_flags=False):
    """The undecided cells that show one number in all the layouts where they are safe."""
    fitting = layouts(rows, mines, trust_flags)
    undecided = [cell for cell in hidden_cells(rows) if len({cell in layout for layout in fitting}) == 2]
    return [cell for cell in undecided if len(by_number(rows, fitting, cell)) == 1]


def is_forced_guess(rows, mines, cells, trust_flags=False):
    """Whether each of `cells` stays in doubt, in every layout, after all the rest of the board is seen."""
    outside = [cell for cell in hidden_cells(rows) if cell not in cells]
    alike = defaultdict(list)
    for layout in layouts(rows, mines, trust_flags):
        seen = tuple(None if cell in layout else len(neighbours_in(rows, cell) & layout) for cell in outside)
        alike[seen].append(layout)
    return all(len({cell in layout for layout in group}) == 2 for group in alike.values() for cell in cells)
