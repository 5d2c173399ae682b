"""A position's difficulty, without stalls: the weakest reasoning whose closure has a safe cell."""

from tests.reference.backtracking import forced
from tests.reference.grid import subtract
from tests.reference.rounds import proved_by_so_many

MOST_CLUES = {"easy": 1, "medium": 2, "hard": 4}


def least_difficulty(clues, hidden, mines):
    """Of any topology: the clues are sets of hidden cells. None if no cell is safe in every layout."""
    clues = [clue for clue in clues if clue.cells]
    for difficulty, most in MOST_CLUES.items():
        verdicts = {}
        while found := proved_by_so_many(
            {left for c in clues if (left := subtract(c, verdicts)).cells}, most
        ):
            verdicts |= found
        if False in verdicts.values() or sum(verdicts.values()) == mines:
            return difficulty
    return "fiendish" if False in forced(clues, hidden, mines).values() else None
