"""Play in rounds, the rating and the lessons, straight from docs/specification.md."""

from itertools import combinations
from typing import NamedTuple

from tests.reference.backtracking import forced
from tests.reference.closures import deduce
from tests.reference.grid import SQUARE, all_cells, draw, subtract, tiling_of
from tests.reference.player import Game

POINTS = {"simple_count": 5, "pair": 10, "short_chain": 40, "long_chain": 60, "count": 30}
DIFFICULTY_OF = dict(zip(POINTS, ["easy", "medium", "hard", "fiendish", "fiendish"], strict=True))
BASES = {"easy": 0, "medium": 90, "hard": 460, "fiendish": 970}
RATINGS = {
    "easy": range(100),
    "medium": range(100, 500),
    "hard": range(500, 1000),
    "fiendish": range(1000, 10**9),
}


class Stall(NamedTuple):
    kind: str
    proved: dict
    clues: dict
    """By cell, with known mines subtracted."""
    undecided: frozenset
    mines_left: int
    rows: list


def proved_by_so_many(clues, most):
    """What any group of up to `most` clues proves. A group that falls apart proves only what its parts do."""
    groups = {frozenset([clue]) for clue in clues}
    for _ in range(most - 1):
        groups |= {
            group | {clue} for group in groups for clue in clues if any(clue.cells & c.cells for c in group)
        }
    return {cell: mine for group in groups for cell, mine in forced(group).items()}


def easiest_kind(clues, undecided, mines_left):
    if mines_left == 0:
        return "simple_count", dict.fromkeys(undecided, False)
    if found := deduce("pair", clues):
        return "pair", found
    if found := forced(clues):
        short = proved_by_so_many(set(clues), 4)
        return ("short_chain", short) if short else ("long_chain", found)
    return "count", forced(clues, undecided, mines_left)


def play_in_rounds(width, height, layout, first_click, voids=frozenset(), tiling=SQUARE):
    """The number of waves and the list of stalls, or None if a guess is needed."""
    game = Game(width, height, layout, voids, tiling)
    verdicts, clues, waves, stalls = {}, {}, 0, []
    found = {first_click: False}
    while found:
        while found:
            verdicts |= found
            clues = {cell: left for cell, clue in clues.items() if (left := subtract(clue, found)).cells}
            found = deduce("single", clues.values())
        if numbers := game.open(cell for cell, mine in verdicts.items() if not mine):
            waves += 1
            clues |= {cell: subtract(clue, verdicts) for cell, clue in game.clues(numbers).items()}
            found = dict.fromkeys(numbers, False)
            if game.cleared():
                return waves, stalls
            continue
        flags = {cell for cell, mine in verdicts.items() if mine}
        undecided = frozenset(all_cells(width, height, voids)).difference(verdicts)
        mines_left = len(layout) - len(flags)
        kind, found = easiest_kind(list(clues.values()), undecided, mines_left)
        rows = draw(width, height, layout, game.opened, flags, voids, tiling)
        stalls.append(Stall(kind, found, clues.copy(), undecided, mines_left, rows))
    return None


def difficulty_of(stalls):
    return max((DIFFICULTY_OF[stall.kind] for stall in stalls), key=BASES.get, default="easy")


def score_of(waves, stalls):
    score = BASES[difficulty_of(stalls)] + 2 * waves
    for stall in stalls:
        frontier = set().union(*(clue.cells for clue in stall.clues.values()))
        score += POINTS[stall.kind] + min(len(frontier) // len(stall.proved), 10)
    return score


def rating_of(waves, stalls):
    """The difficulty, the rating and the count of each kind."""
    difficulty, kinds = difficulty_of(stalls), [stall.kind for stall in stalls]
    rating = min(score_of(waves, stalls), RATINGS[difficulty][-1])
    return difficulty, rating, {kind: kinds.count(kind) for kind in POINTS}


def is_only_way(stall, pattern):
    clues = list(stall.clues.values())
    if pattern == "count":
        return stall.kind == "count"
    if pattern == "chain":
        return "chain" in stall.kind and forced(clues) == forced(clues, stall.undecided, stall.mines_left)
    return stall.kind == "pair" and any(_is_needed(stall, line) for line in lines_reading(stall, pattern))


def lines_reading(stall, pattern):
    digits = [int(digit) for digit in pattern.split("-")]
    for x, y in stall.clues if tiling_of(stall.rows).is_square else ():
        for dx, dy in ((1, 0), (0, 1)):
            line = [(x + place * dx, y + place * dy) for place in range(len(digits))]
            if not all(cell in stall.clues for cell in line):
                continue
            shown = [int(stall.rows[y][x]) for x, y in line]
            needs = [stall.clues[cell].need for cell in line]
            walled = any(_faces_wall(stall, line[1:-1], (side * dy, side * dx)) for side in (-1, 1))
            if walled and shown == needs and shown in (digits, digits[::-1]):
                yield line


def _faces_wall(stall, middle, towards):
    dx, dy = towards
    return all(
        stall.clues[x, y].cells == {(x + dx + along * dy, y + dy + along * dx) for along in (-1, 0, 1)}
        for x, y in middle
    )


def _is_needed(stall, line):
    for pair in combinations(stall.clues, 2):
        one, other = (stall.clues[cell] for cell in pair)
        if not set(pair) <= set(line) and one.cells & other.cells and forced([one, other]):
            return False
    others = [clue for cell, clue in stall.clues.items() if cell not in line]
    return not forced(others, stall.undecided, stall.mines_left)
