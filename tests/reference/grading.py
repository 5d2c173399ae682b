"""Plays a small game at random, and grades each move by listing every layout that fits."""

from fractions import Fraction
from typing import NamedTuple

from tests.reference import brute_force
from tests.reference.game_tree import perfect_player
from tests.reference.grid import SQUARE, all_cells, draw, flood, hidden_cells, neighbours, number


class Graded(NamedTuple):
    action: str
    cell: tuple
    verdict: str
    rows: list
    """The position before the move."""
    risk: Fraction | None = None
    win_chance: Fraction | None = None
    best_win_chance: Fraction | None = None


def grade_click(rows, mines, cells):
    """The last fields of `Graded`, with the verdict first."""
    fitting = brute_force.layouts(rows, mines)
    risk = Fraction(sum(not layout.isdisjoint(cells) for layout in fitting), len(fitting))
    if risk in (0, 1):
        return "blunder" if risk else "safe", risk
    if set(hidden_cells(rows)).difference(*fitting):
        return "needless_guess", risk
    wins_after = perfect_player(rows)
    own, best = (Fraction(wins, len(fitting)) for wins in (wins_after(fitting, *cells), wins_after(fitting)))
    return "best_guess" if own == best else "worse_guess", risk, own, best


class RandomGame:
    def __init__(self, width, height, layout, voids, tiling=SQUARE):
        self.size, self.layout, self.voids, self.tiling = (width, height), layout, voids, tiling
        self.opened, self.flags, self.moves, self.lost = set(), set(), [], False

    @property
    def hidden(self):
        return all_cells(*self.size, self.voids | self.opened)

    @property
    def won(self):
        return not self.lost and self.layout.issuperset(self.hidden)

    def play_out(self, rng):
        """Plays at random, but mostly avoids mines so that games last. At times it stops early."""
        while not (self.won or self.lost or rng.random() < 0.02):
            action = rng.choices(["open", "flag", "unflag", "chord"], [3, 3, 1, 6 * bool(self.opened)])[0]
            likely = {
                "open": set(self.hidden) - self.layout,
                "flag": self.hidden if rng.random() < 0.3 else self.layout,
                "unflag": self.flags,
                "chord": [cell for cell in self.opened if self.clicked("chord", cell)],
            }[action]
            cells = sorted(likely) if likely and rng.random() < 0.85 else all_cells(*self.size)
            self.play(action, rng.choice(cells))
        return self

    def clicked(self, action, cell):
        around = neighbours(*self.size, cell, self.tiling)
        if action == "open":
            around = {cell}
        elif cell not in self.opened or len(around & self.layout) not in (0, len(around & self.flags)):
            return set()
        return around - self.opened - self.flags - self.voids

    def play(self, action, cell):
        rows = draw(*self.size, self.layout, self.opened, self.flags, self.voids, self.tiling)
        verdict, figures = "wasted", []
        if action in ("flag", "unflag"):
            if cell in self.hidden and (cell in self.flags) == (action == "unflag"):
                self.flags ^= {cell}
                verdict = "flag" if (cell in self.flags) == (cell in self.layout) else "wrong_flag"
        elif cells := self.clicked(action, cell):
            verdict, *figures = grade_click(rows, len(self.layout), cells) if self.opened else ["first"]
            self.lost = not self.layout.isdisjoint(cells)
            self.opened |= flood(
                *self.size,
                self.layout,
                cells - self.layout,
                self.opened | self.flags,
                self.voids,
                self.tiling,
            )
        self.moves.append(Graded(action, cell, verdict, rows, *figures))

    def three_bv(self):
        """The whole 3BV, and the part that is solved."""
        safe = set(all_cells(*self.size, self.voids)) - self.layout
        zeros = {cell for cell in safe if number(*self.size, self.layout, cell, self.tiling) == 0}
        openings = {
            frozenset(flood(*self.size, self.layout, [cell], voids=self.voids, tiling=self.tiling))
            for cell in zeros
        }
        units = [opening & zeros for opening in openings] + [{cell} for cell in safe.difference(*openings)]
        return len(units), sum(unit <= self.opened for unit in units)
