"""Steps by `enumeration`: suppose the opposite, and show a few nearby clues that then cannot be met."""

from collections.abc import Iterator
from typing import NamedTuple

from solver_core.board import Cell
from solver_core.kernels.explain.reasoner import Reasoner
from solver_core.solving.explanation.chains import tell_chain
from solver_core.solving.explanation.shrinking import shrink
from solver_core.solving.explanation.wording import (
    MOST_NAMED,
    cell_name,
    clue_names,
    in_reading_order,
    state_name,
    verdict,
)
from solver_core.solving.logic import Logic, Step

FIRST_REACH = 12
COMPARED_REACH = 24
"""Proofs among this many clues are cheap enough to find them all and take the shortest first."""


class Proof(NamedTuple):
    cell: Cell
    is_mine: bool
    clues: list[Cell]


def enumeration_steps(reasoner: Reasoner, targets: dict[Cell, bool]) -> Iterator[Step]:
    """Steps for the targets with the most local proofs. A weaker logic may then decide the others."""
    for proof in _most_local_proofs(reasoner, targets):
        if reasoner.is_undecided(proof.cell):
            # The steps since the proof was found may have made some of its clues needless.
            yield _step(reasoner, _shortened(reasoner, proof))


def _most_local_proofs(reasoner: Reasoner, targets: dict[Cell, bool]) -> list[Proof]:
    reach = FIRST_REACH
    while True:
        attempts = (Proof(cell, is_mine, reasoner.nearest(cell, reach)) for cell, is_mine in targets.items())
        proofs = (
            proof for proof in attempts if not reasoner.fits(proof.clues, proof.cell, not proof.is_mine)
        )
        if reach <= COMPARED_REACH:
            if shortened := [_shortened(reasoner, proof) for proof in proofs]:
                return sorted(shortened, key=lambda proof: (len(proof.clues), proof.is_mine))
        elif first := next(proofs, None):
            return [first]
        reach *= 2


def _shortened(reasoner: Reasoner, proof: Proof) -> Proof:
    cell, is_mine, clues = proof
    return Proof(cell, is_mine, shrink(clues, lambda kept: not reasoner.fits(kept, cell, not is_mine)))


def _step(reasoner: Reasoner, proof: Proof) -> Step:
    cell, is_mine, cited = proof
    clues = [reasoner.read(clue) for clue in cited]
    chain = tell_chain(clues, cell, not is_mine, reasoner.budget) if len(clues) <= MOST_NAMED else None
    consequences = chain or f"Then no way of placing mines meets {clue_names(clues)} at once."
    safe, mines = ((), (cell,)) if is_mine else ((cell,), ())
    text = (
        f"Suppose {cell_name(cell)} is {state_name(not is_mine)}. {consequences} So {verdict(safe, mines)}."
    )
    return Step(Logic.ENUMERATION, None, in_reading_order(cited), safe, mines, text)
