"""Cuts a set of clues down until every one of them is needed."""

from collections.abc import Callable

from solver_core.board import Cell


def shrink(clues: list[Cell], suffice: Callable[[list[Cell]], bool]) -> list[Cell]:
    """An irreducible part of `clues` that still suffices, favouring the early ones.

    The whole must suffice, and more clues must never hurt. This is Junker's QuickXplain: keeping k of n
    clues takes about k log(n/k) tests, and recurses log n deep.
    """

    def needed_beside(kept: list[Cell], candidates: list[Cell], may_suffice: bool) -> list[Cell]:
        if may_suffice and suffice(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        middle = len(candidates) // 2
        early, late = candidates[:middle], candidates[middle:]
        late = needed_beside(kept + early, late, True)
        return needed_beside(kept + late, early, bool(late)) + late

    return needed_beside([], clues, True)
