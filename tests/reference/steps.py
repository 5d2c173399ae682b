"""Checks an explanation step by step, from nothing but what each step cites and what came before it."""

import re

from tests.reference.backtracking import forced
from tests.reference.closures import LOGICS, deduce
from tests.reference.grid import SQUARE, all_cells, clues_of, given_mines, hidden_cells, subtract, tiling_of
from tests.reference.player import Game

PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1")


class Checker:
    def __init__(self, undecided, mines, clues, verdicts, weakest_first=True, tiling=SQUARE):
        """Without `weakest_first`, a step may pass over easier ones elsewhere."""
        self.weakest_first, self.tiling = weakest_first, tiling
        self.undecided, self.mines, self.verdicts = set(undecided), mines, {}
        self.clues, self.numbers = {}, {}
        self.learn(verdicts, clues)

    def learn(self, verdicts, new_clues):
        self.verdicts |= verdicts
        self.undecided -= set(verdicts)
        self.numbers |= {cell: clue.need for cell, clue in new_clues.items()}
        changed = {cell: subtract(clue, verdicts) for cell, clue in self.clues.items()}
        added = {cell: subtract(clue, self.verdicts) for cell, clue in new_clues.items()}
        self.clues = {cell: clue for cell, clue in (changed | added).items() if clue.cells}

    def check(self, step):
        """Returns the step's verdicts."""
        claims = dict.fromkeys(step.safe_cells, False) | dict.fromkeys(step.mine_cells, True)
        assert 0 < len(claims) == len(step.safe_cells) + len(step.mine_cells), step
        assert set(claims) <= self.undecided, f"decided before: {step}"
        cited = [self.clues[cell] for cell in step.clues]
        assert claims.items() <= self._follows(step.logic, cited).items(), f"does not follow: {step}"
        for index in range(len(cited)):
            fewer = cited[:index] + cited[index + 1 :]
            assert not claims.items() <= self._follows(step.logic, fewer).items(), f"needless clue: {step}"
        for weaker in LOGICS[: LOGICS.index(step.logic)] if self.weakest_first else ():
            assert deduce(weaker, self.clues.values()) == {}, f"{weaker} is not stuck: {step}"
        assert step.pattern == self._pattern(step.clues, step.logic), f"wrong pattern: {step}"
        self._check_text(step, claims)
        return claims

    def _follows(self, logic, clues):
        if logic == "mine_count":
            return forced(clues, self.undecided, self.mines - sum(self.verdicts.values()))
        verdicts = {}
        while found := deduce(logic, [subtract(clue, verdicts) for clue in clues]):
            verdicts |= found
        return verdicts

    def _pattern(self, cells, logic):
        """The name of the clues, if they stand side by side on squares and read as one after subtraction."""
        if logic != "pair":
            return None
        (x, y), length = cells[0], len(cells)
        in_line = self.tiling.is_square and cells in (
            tuple((x + i, y) for i in range(length)),
            tuple((x, y + i) for i in range(length)),
        )
        name = "-".join(str(self.clues[cell].need) for cell in cells).replace("2-1", "1-2", length == 2)
        assert length == 2 or (in_line and name in PATTERNS), "a pair step cites two clues, or a pattern"
        return name if in_line and name in PATTERNS else None

    def _check_text(self, step, claims):
        """The text names the step's own clues with their numbers, and says what the step says."""
        assert re.fullmatch(r"[A-Z0-9].*\.", step.text), step
        named = re.findall(r"[Tt]he (\d+) at \((\d+),(\d+)\)", step.text)
        assert {((int(x), int(y)), int(n)) for n, x, y in named} <= {(c, self.numbers[c]) for c in step.clues}
        if step.logic in ("single", "pair"):
            needs = re.findall(r"at \((\d+),(\d+)\) (?:needs|allows at most|allows exactly) (\d+)", step.text)
            assert all(self.clues[int(x), int(y)].need == int(need) for x, y, need in needs), step
        assert step.pattern is None or step.pattern in step.text
        if len(claims) <= 8:
            assert all(f"({x},{y})" in step.text for x, y in claims), step


def check_position(rows, mines, trust_flags, steps):
    """Returns all the verdicts at the end, trusted flags included."""
    given = given_mines(rows, trust_flags)
    checker = Checker(hidden_cells(rows), mines, clues_of(rows), given, tiling=tiling_of(rows))
    for step in steps:
        checker.learn(checker.check(step), {})
    return checker.verdicts


def check_path(width, height, layout, first_click, steps, voids=frozenset(), tiling=SQUARE):
    """Plays the steps, opening each safe cell. Returns the position at the end."""
    game = Game(width, height, layout, voids, tiling)
    checker = Checker(all_cells(width, height, voids), len(layout), {}, {}, tiling=tiling)

    def play(verdicts):
        numbers = game.open(cell for cell, mine in verdicts.items() if not mine)
        checker.learn(verdicts | dict.fromkeys(numbers, False), game.clues(numbers))

    play({first_click: False})
    for step in steps:
        assert not game.cleared(), "a step after the board was cleared"
        play(checker.check(step))
    return game.rows()
