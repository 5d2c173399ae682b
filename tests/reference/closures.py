"""The four rule sets. Each looks at some groups of clues, and decides what is alike in all that fits one."""

from collections import defaultdict
from itertools import combinations

from tests.reference.backtracking import components, forced
from tests.reference.grid import clues_of, given_mines, hidden_cells, subtract

LOGICS = ("single", "pair", "enumeration", "mine_count")


def overlapping_pairs(clues):
    touching = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue)
    return {pair for group in touching.values() for pair in combinations(group, 2)}


def deduce(logic, clues, undecided=(), mines_left=None):
    """One round of a rule set on clues with the known cells subtracted; None on a contradiction."""
    clues = [clue for clue in set(clues) if clue.cells or clue.need]
    if logic == "mine_count" and mines_left is not None:
        return forced(clues, undecided, mines_left)
    if logic == "single":
        groups = [[clue] for clue in clues]
    elif logic == "pair":
        groups = [*([clue] for clue in clues), *overlapping_pairs(clues)]
    else:
        groups = components(clues)
    verdicts = {}
    for group in groups:
        found = forced(group)
        if found is None or any(verdicts.setdefault(cell, mine) != mine for cell, mine in found.items()):
            return None
    return verdicts


def closure(rows, logic, mines=None, trust_flags=False):
    """The verdicts of `logic` applied until nothing changes, trusted flags included. Nothing is opened.

    None if the rules reach a contradiction; `single` and `pair` may miss one.
    """
    verdicts = given_mines(rows, trust_flags)
    clues = clues_of(rows).values()
    while True:
        undecided = [cell for cell in hidden_cells(rows) if cell not in verdicts]
        mines_left = None if mines is None else mines - sum(verdicts.values())
        found = deduce(logic, [subtract(clue, verdicts) for clue in clues], undecided, mines_left)
        if not found:
            return None if found is None else verdicts
        verdicts |= found
