"""However a board is written, it is read back exactly, or else the reader says that it is in doubt."""

import os
from collections import Counter
from random import Random

import pytest

from solver_core.board import HIDDEN
from solver_core.errors import AmbiguousSymbol
from solver_core.formats import read_layout, read_position
from tests.solver_core.formats.text.styles import (
    random_layout,
    random_position,
    styled_layout,
    styled_position,
)

ROUNDS = int(os.environ.get("NOGUESS_FUZZ_ROUNDS", "3000"))


def outcome_of(read, styled, board):
    """Two readings can both fit, as where a blank may be a cell or a space between cells."""
    try:
        found = read(styled.source)
    except AmbiguousSymbol:
        return "in doubt", None
    except Exception as error:
        error.add_note(repr(styled))
        raise
    codes = {warning.code for warning in found.warnings}
    if "other_reading" in codes:
        assert "' '" in styled.style[0] or "'x'" in styled.style[0] or min(board.width, board.height) < 4, (
            styled
        )
        return "in doubt", None
    assert (found[0], codes) == (board, set()), styled
    return "exact", found


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_position_in_any_mixture_of_styles(seed):
    rng, outcomes = Random(seed), Counter()
    for _ in range(ROUNDS // 2):
        position = random_position(rng, layout := random_layout(rng))
        if position and set(position.cells) != {HIDDEN}:
            styled = styled_position(rng, position, layout.mines)
            outcome, found = outcome_of(read_position, styled, position)
            outcomes[outcome] += 1
            assert not found or found.mines == (layout.mines if styled.states_total else None), styled
    assert outcomes["exact"] > 50 * outcomes["in doubt"] > 0


@pytest.mark.parametrize("seed", [1, 2])
def test_a_layout_in_any_mixture_of_styles(seed):
    rng, outcomes = Random(seed), Counter()
    for _ in range(ROUNDS // 2):
        if (layout := random_layout(rng)).mines:
            outcomes[outcome_of(read_layout, styled_layout(rng, layout), layout)[0]] += 1
    assert outcomes["exact"] > 30 * outcomes["in doubt"] > 0
