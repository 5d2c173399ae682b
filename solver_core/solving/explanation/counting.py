"""Steps by `mine_count`: a few clues that, with the number of mines left, decide cells.

A set of mine totals is an int here, in which bit k says that k mines are possible.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from solver_core.board import Cell
from solver_core.kernels.explain.reasoner import Reasoner
from solver_core.solving.explanation.shrinking import shrink
from solver_core.solving.explanation.wording import (
    MOST_NAMED,
    cell_name,
    clue_names,
    in_reading_order,
    mine_count,
    state_name,
    verdict,
)
from solver_core.solving.logic import Logic, Step

COMPARED_TARGETS = 4
COMPARED_CLUES = 40
"""With more clues than this on the frontier, only one target is tried."""

# What Python spends.
TOTALS_WORK = 3_000
CLUE_WORK = 12_000


def counting_step(reasoner: Reasoner, mines_left: int) -> Step | None:
    """For when `enumeration` is stuck. None if the total does not help either."""
    clues = reasoner.live_clues()
    targets = list(reasoner.deduce_from_total(clues, mines_left).items())
    if not targets:
        return None
    # The interior comes first, and its proof tends to be the plainest.
    tried = targets[:1] + (targets[1:][-COMPARED_TARGETS:] if len(clues) <= COMPARED_CLUES else [])
    return counted_step(reasoner, mines_left, tried)


def counted_step(reasoner: Reasoner, mines_left: int, targets: list[tuple[Cell, bool]]) -> Step:
    """The step with the fewest clues for any of these cells, each of which only the total decides."""
    components = list(_components(reasoner, reasoner.live_clues()))
    suppositions = [Supposition(reasoner, mines_left, cell, not is_mine) for cell, is_mine in targets]
    proofs = [(supposition, supposition.refutation(components)) for supposition in suppositions]
    supposition, cited = min(proofs, key=lambda proof: len(proof[1]))
    return _step(supposition, cited)


def _components(reasoner: Reasoner, clues: list[Cell]) -> Iterator[list[Cell]]:
    seen: set[Cell] = set()
    for clue in clues:
        if clue not in seen:
            component = reasoner.nearest(clue, len(clues))
            seen.update(component)
            yield component


def _cells_of(reasoner: Reasoner, clues: list[Cell]) -> set[Cell]:
    return {cell for clue in clues for cell in reasoner.read(clue).undecided}


@dataclass(frozen=True, slots=True)
class Supposition:
    """Supposes that one cell is the opposite of what the total proves, in order to refute that."""

    reasoner: Reasoner
    mines_left: int
    cell: Cell
    is_mine: bool

    def cells_of(self, clues: list[Cell]) -> int:
        return len(_cells_of(self.reasoner, clues) - {self.cell})

    def totals(self, clues: list[Cell], room: int) -> int:
        """The mines that `room` cells can hold, if these clues bind some of them and the rest are free."""
        self.reasoner.budget.spend(TOTALS_WORK)
        totals, bound_cells = self.reasoner.totals(clues, self.cell, self.is_mine)
        return _widened(sum(1 << mines for mines in totals), room - bound_cells)

    def refutation(self, components: list[list[Cell]]) -> list[Cell]:
        """An irreducible set of clues under which the mines left cannot be placed.

        Components affect each other only through their totals, so each is shrunk alone, against what the
        shrunk ones before it and the whole ones after it can hold. That keeps the work near linear.
        """
        self.reasoner.budget.spend(CLUE_WORK * sum(map(len, components)))
        rooms = [self.cells_of(component) for component in components]
        # wanted[i]: the totals for the interior and the first i components that the others can complete.
        wanted = [1 << self.mines_left >> self.is_mine]
        for component, room in zip(reversed(components), reversed(rooms), strict=True):
            wanted.append(_less(wanted[-1], self.totals(component, room)))
        wanted.reverse()
        so_far = _widened(1, self.reasoner.undecided_cells - 1 - sum(rooms))
        cited: list[Cell] = []
        for component, room, completed in zip(components, rooms, wanted[1:], strict=True):
            self.reasoner.budget.spend(room * (200 + completed.bit_length() // 8))
            fitting = sum(1 << mines for mines in range(room + 1) if completed >> mines & so_far)
            kept = self._shrink(component, room, fitting)
            so_far = _plus(so_far, self.totals(kept, room))
            cited += kept
        return cited

    def _shrink(self, component: list[Cell], room: int, fitting: int) -> list[Cell]:
        def suffice(clues: list[Cell]) -> bool:
            return not self.totals(clues, room) & fitting

        orders = self._orders(component) if len(component) > 2 else [component]
        return min((shrink(order, suffice) for order in orders), key=len)

    def _orders(self, component: list[Cell]) -> Iterator[list[Cell]]:
        """People count with clues that share no cell. Favours those rich in mines, then in safe cells."""
        clues = [self.reasoner.read(clue) for clue in component]
        for richest_first in (
            sorted(clues, key=lambda clue: (-clue.need, len(clue.undecided))),
            sorted(clues, key=lambda clue: (clue.need - len(clue.undecided), len(clue.undecided))),
        ):
            apart, others, taken = [], [], {self.cell}
            for clue in richest_first:
                if taken.isdisjoint(clue.undecided):
                    taken.update(clue.undecided)
                    apart.append(clue.cell)
                else:
                    others.append(clue.cell)
            yield apart + others


def _members(totals: int) -> list[int]:
    return [total for total in range(totals.bit_length()) if totals >> total & 1]


def _plus(totals: int, added: int) -> int:
    sums = 0
    for mines in _members(added):
        sums |= totals << mines
    return sums


def _less(totals: int, taken: int) -> int:
    differences = 0
    for mines in _members(taken):
        differences |= totals >> mines
    return differences


def _widened(totals: int, free_cells: int) -> int:
    """With cells added that may each be a mine or not."""
    while free_cells:
        added = (free_cells + 1) // 2
        totals |= totals << added
        free_cells -= added
    return totals


def _step(supposition: Supposition, cited: list[Cell]) -> Step:
    reasoner, mines_left = supposition.reasoner, supposition.mines_left
    clues = in_reading_order(cited)
    names = clue_names([reasoner.read(clue) for clue in clues]) if clues else ""
    decided = reasoner.deduce_from_total(cited, mines_left)
    near = _cells_of(reasoner, cited)
    away = {cell: is_mine for cell, is_mine in decided.items() if cell not in near}
    if len(cited) > MOST_NAMED and away != decided:
        # A long proof says all that it shows, so that it need not be repeated for each cell.
        reason = f"In every way of placing that many that meets {names},"
    elif supposition.cell in away and (bound := _bound(supposition, cited, names, len(away))):
        decided, reason = away, bound
    else:
        decided, reason = {supposition.cell: not supposition.is_mine}, _refuted(supposition, cited, names)
    safe = in_reading_order(cell for cell, is_mine in decided.items() if not is_mine)
    mines = in_reading_order(cell for cell, is_mine in decided.items() if is_mine)
    left = f"{mine_count(mines_left)} {'is' if mines_left == 1 else 'are'}" if mines_left else "No mine is"
    text = f"{left} left to find. {reason} {verdict(safe, mines)}."
    return Step(Logic.MINE_COUNT, None, clues, safe, mines, text)


def _bound(supposition: Supposition, cited: list[Cell], names: str, cells_away: int) -> str | None:
    """The reason, if the clues take all the mines left, or leave enough to fill every other cell."""
    if not cited:
        return "So" if supposition.is_mine else "That is one for each undecided cell, so"
    totals = _members(supposition.totals(cited, supposition.cells_of(cited)))
    if totals[0] == supposition.mines_left:
        share = "It" if totals[0] == 1 else "All of them"
        return f"{share} must go next to {names}, which leaves none for elsewhere, so"
    if totals[-1] + cells_away == supposition.mines_left:
        return f"At most {totals[-1]} can go next to {names}, and the rest must fill every cell elsewhere, so"
    return None


def _refuted(supposition: Supposition, cited: list[Cell], names: str) -> str:
    others = supposition.totals(cited, supposition.reasoner.undecided_cells - 1)
    totals = others << supposition.is_mine
    fewest, most = (totals & -totals).bit_length() - 1, totals.bit_length() - 1
    if fewest > supposition.mines_left:
        outcome = f"it takes at least {mine_count(fewest)} in all to meet {names}"
    elif most < supposition.mines_left:
        outcome = f"there is room for at most {mine_count(most)} in all, given {names}"
    else:
        outcome = f"no way of meeting {names} uses exactly {mine_count(supposition.mines_left)} in all"
    return f"Suppose {cell_name(supposition.cell)} is {state_name(supposition.is_mine)}. Then {outcome}. So"
