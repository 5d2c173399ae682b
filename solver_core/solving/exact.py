"""Layout counts and fractions in whole numbers, by replaying the engine's circuits."""

from collections import defaultdict
from fractions import Fraction
from math import comb, log10
from typing import TYPE_CHECKING

from solver_core.errors import TooHard
from solver_core.kernels.budget import Budget
from solver_core.kernels.exact.analysis import Analysis
from solver_core.solving.solution import Verdict

if TYPE_CHECKING:
    from solver_core.kernels.exact.analysis import ExportedCircuit

Series = dict[int, int]
"""From a number of mines to a weight."""

WORK_PER_PRODUCT = 150
BITS_SQUARED_PER_WORK = 500  # schoolbook multiplication and gcd, on digits of 30 bits
REFUSAL_FACTOR = 4
"""An answer that looks this many times too long is refused before the counting, which could take minutes."""


class WholeCircuit:
    """All the components as one circuit, in whole numbers. kernels/exact/series.pxd has the two passes."""

    def __init__(self, components: "list[ExportedCircuit]", budget: Budget) -> None:
        self.budget = budget
        self.inside: list[Series] = [{0: 1}]
        self.joins: list[tuple[int, int, int]] = []
        self.boxes: list[tuple[list[int], list[tuple[int, int]]]] = []
        roots = [0, *map(self._add_component, components)]
        for index in range(len(components)):
            roots.append(len(self.inside))
            self.inside.append({})
            self.joins.append((roots[2 * index], roots[2 * index + 1], roots[-1]))

    def _add_component(self, component: "ExportedCircuit") -> int:
        boxes, joins, states = component
        first = len(self.inside)
        self.inside.extend({} for _ in range(states))
        self.joins += [(first + left, first + right, first + result) for left, right, result in joins]
        for cells, leaves in boxes:
            self.boxes.append((cells, [(first + state, mines) for state, mines in leaves]))
            for state, mines in leaves:
                self.inside[first + state] = {mines: comb(len(cells), mines)}
        return len(self.inside) - 1

    def charge(self, one: int, others: Series) -> None:
        bits = max(others.values(), default=0).bit_length()
        self.budget.spend(len(others) * (WORK_PER_PRODUCT + one.bit_length() * bits // BITS_SQUARED_PER_WORK))

    def count_upward(self) -> Series:
        for left, right, result in self.joins:
            sums = self.inside[result]
            for mines, ways in self.inside[left].items():
                self.charge(ways, self.inside[right])
                for more, other_ways in self.inside[right].items():
                    sums[mines + more] = sums.get(mines + more, 0) + ways * other_ways
        return self.inside[-1]

    def spread_downward(self, completions: Series) -> dict[int, Series]:
        """Returns the leaves' completions."""
        outside: dict[int, Series] = defaultdict(lambda: defaultdict(int))
        outside[len(self.inside) - 1].update(completions)
        for left, right, result in reversed(self.joins):
            above = outside[result]
            for state, sibling in ((left, self.inside[right]), (right, self.inside[left])):
                for mines in self.inside[state]:
                    self.charge(above[mines + min(sibling)], sibling)
                    outside[state][mines] += sum(ways * above[mines + more] for more, ways in sibling.items())
        return outside


def interior_ways(frontier: Series, interior: int, mines_left: int, budget: Budget) -> Series:
    fitting = range(max(min(frontier), mines_left - interior), min(max(frontier), mines_left) + 1)
    budget.spend(interior * interior // 20 + len(fitting) * interior)
    ways = {fitting[0]: comb(interior, mines_left - fitting[0])}
    for mines in fitting[:-1]:
        ways[mines + 1] = ways[mines] * (mines_left - mines) // (interior - mines_left + mines + 1)
    return ways


def _digits(number: int) -> int:
    return int(number.bit_length() * log10(2)) + 1


def _too_long(most_digits: int) -> TooHard:
    return TooHard(
        f"The exact answer would pass {most_digits:,} digits (NOGUESS_EXACT_DIGITS). "
        "Ask without exact: the probabilities are still right to about 12 decimal places."
    )


def _rough_digits(analysis: Analysis) -> float:
    """The digits of all the fractions. Each mine by which the frontier varies adds the interior's digits."""
    totals, interior = analysis.frontier_totals()
    undecided = analysis.verdicts().count(Verdict.UNDECIDED)
    return 2 * undecided * min((totals[-1] - totals[0]) * log10(interior + 1), undecided * log10(2))


def count_exactly(
    analysis: Analysis, mines: int, most_digits: int, budget: Budget
) -> tuple[int, list[Fraction | None]]:
    """The number of layouts, and each cell's share of them as a mine. The total must fit."""
    if _rough_digits(analysis) > REFUSAL_FACTOR * most_digits:
        raise _too_long(most_digits)
    circuit = WholeCircuit(analysis.circuits(), budget)
    verdicts = analysis.verdicts()
    interior = verdicts.count(Verdict.UNDECIDED) - sum(len(cells) for cells, _ in circuit.boxes)
    mines_left = mines - verdicts.count(Verdict.MINE)

    frontier = circuit.count_upward()
    completions = interior_ways(frontier, interior, mines_left, budget)
    by_frontier_mines = {used: frontier.get(used, 0) * ways for used, ways in completions.items()}
    layouts = sum(by_frontier_mines.values())
    digits = _digits(layouts)

    def share(mines_in_all_layouts: int, cells: int) -> Fraction:
        nonlocal digits
        budget.spend(WORK_PER_PRODUCT + layouts.bit_length() ** 2 // BITS_SQUARED_PER_WORK)
        fraction = Fraction(mines_in_all_layouts, layouts * max(cells, 1))
        digits += cells * (_digits(fraction.numerator) + _digits(fraction.denominator))
        if digits > most_digits:
            raise _too_long(most_digits)
        return fraction

    in_interior = sum((mines_left - used) * count for used, count in by_frontier_mines.items())
    by_verdict = (share(in_interior, interior), Fraction(0), Fraction(1), None, None)
    fractions = [by_verdict[verdict] for verdict in verdicts]
    outside = circuit.spread_downward(completions)
    for cells, leaves in circuit.boxes:
        in_box = sum(used * circuit.inside[state][used] * outside[state][used] for state, used in leaves)
        fraction = share(in_box, len(cells))
        for cell in cells:
            fractions[cell] = fraction
    return layouts, fractions
