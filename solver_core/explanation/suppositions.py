"""Steps by `enumeration`: suppose the opposite, and show a few nearby clues that then cannot be met."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from solver_core.board import Cell
from solver_core.explanation.shrinking import shrink
from solver_core.explanation.wording import (
    MOST_NAMED,
    capitalised,
    cell_name,
    clue_name,
    clue_names,
    in_reading_order,
    state_name,
    verdict,
)
from solver_core.kernels.explain.clue import Clue
from solver_core.kernels.explain.notebook import Notebook
from solver_core.logic import Logic, Step

FIRST_REACH = 12
COMPARED_REACH = 24
"""Proofs among this many clues are cheap enough to find them all and take the shortest first."""

LINK_WORK = 12_000


class Proof(NamedTuple):
    cell: Cell
    is_mine: bool
    clues: list[Cell]


def enumeration_steps(notebook: Notebook, targets: dict[Cell, bool]) -> Iterator[Step]:
    """Steps for the targets with the most local proofs. The others may then fall to a weaker logic."""
    for proof in _most_local_proofs(notebook, targets):
        if notebook.is_undecided(proof.cell):
            # The steps since the proof was found may have made some of its clues needless.
            yield _step(notebook, _shortened(notebook, proof))


def _most_local_proofs(notebook: Notebook, targets: dict[Cell, bool]) -> list[Proof]:
    reach = FIRST_REACH
    while True:
        attempts = (Proof(cell, is_mine, notebook.nearest(cell, reach)) for cell, is_mine in targets.items())
        proofs = (
            proof for proof in attempts if not notebook.fits(proof.clues, proof.cell, not proof.is_mine)
        )
        if reach <= COMPARED_REACH:
            if shortened := [_shortened(notebook, proof) for proof in proofs]:
                return sorted(shortened, key=lambda proof: (len(proof.clues), proof.is_mine))
        elif first := next(proofs, None):
            return [first]
        reach *= 2


def _shortened(notebook: Notebook, proof: Proof) -> Proof:
    cell, is_mine, clues = proof
    return Proof(cell, is_mine, shrink(clues, lambda kept: not notebook.fits(kept, cell, not is_mine)))


def _step(notebook: Notebook, proof: Proof) -> Step:
    cell, is_mine, cited = proof
    clues = [notebook.read(clue) for clue in cited]
    notebook.budget.spend(LINK_WORK * min(len(clues), MOST_NAMED))
    chain = _chain(clues, {cell: not is_mine}) if len(clues) <= MOST_NAMED else None
    consequences = chain or f"Then no way of placing mines meets {clue_names(clues)} at once."
    safe, mines = ((), (cell,)) if is_mine else ((cell,), ())
    text = (
        f"Suppose {cell_name(cell)} is {state_name(not is_mine)}. {consequences} So {verdict(safe, mines)}."
    )
    return Step(Logic.ENUMERATION, None, in_reading_order(cited), safe, mines, text)


class Link(NamedTuple):
    """What one or two clues do under a supposition: decide cells, or fail."""

    clues: tuple[Clue, ...]
    safe_cells: Sequence[Cell] = ()
    mine_cells: Sequence[Cell] = ()
    failure: str | None = None


def _chain(clues: list[Clue], supposed: dict[Cell, bool]) -> str | None:
    """Sentences that lead from a supposition to a failure; None if that takes a split into cases."""
    links: list[Link] = []
    while link := _next_link([_under(clue, supposed) for clue in clues]):
        links.append(link)
        if link.failure:
            return " ".join(_sentence(link) for link in _leading_to_last(links, clues))
        supposed |= dict.fromkeys(link.safe_cells, False) | dict.fromkeys(link.mine_cells, True)
    return None


def _under(clue: Clue, supposed: dict[Cell, bool]) -> Clue:
    need = clue.need - sum(supposed.get(cell, False) for cell in clue.undecided)
    return Clue(clue.cell, clue.number, need, tuple(cell for cell in clue.undecided if cell not in supposed))


def _next_link(clues: list[Clue]) -> Link | None:
    for clue in clues:
        if not 0 <= clue.need <= len(clue.undecided):
            return Link((clue,), failure=f"would have too {'many' if clue.need < 0 else 'few'} mines")
    for clue in clues:
        if clue.undecided and clue.need == 0:
            return Link((clue,), safe_cells=clue.undecided)
        if clue.undecided and clue.need == len(clue.undecided):
            return Link((clue,), mine_cells=clue.undecided)
    for richer, poorer in permutations(clues, 2):
        mines = [cell for cell in richer.undecided if cell not in poorer.undecided]
        safe = [cell for cell in poorer.undecided if cell not in richer.undecided]
        if richer.need - poorer.need > len(mines):
            return Link((richer, poorer), failure="could not both be met")
        if richer.need - poorer.need == len(mines) and (mines or safe):
            return Link((richer, poorer), safe, mines)
    return None


def _leading_to_last(links: list[Link], clues: list[Clue]) -> list[Link]:
    """Leaves out the links, and the cells, that the failure does not depend on."""
    cells_of = {clue.cell: clue.undecided for clue in clues}
    kept: list[Link] = []
    wanted: set[Cell] = set()
    for link in reversed(links):
        safe = [cell for cell in link.safe_cells if cell in wanted]
        mines = [cell for cell in link.mine_cells if cell in wanted]
        if link.failure or safe or mines:
            kept.append(Link(link.clues, safe, mines, link.failure))
            wanted.update(cell for clue in link.clues for cell in cells_of[clue.cell])
    return kept[::-1]


def _sentence(link: Link) -> str:
    if link.failure:
        return f"Then {clue_names(link.clues)} {link.failure}."
    if len(link.clues) == 2:
        return f"By {clue_names(link.clues)} together, {verdict(link.safe_cells, link.mine_cells)}."
    state = "is then full" if link.safe_cells else "then needs every cell it has left"
    return f"{capitalised(clue_name(link.clues[0]))} {state}, so {verdict(link.safe_cells, link.mine_cells)}."
