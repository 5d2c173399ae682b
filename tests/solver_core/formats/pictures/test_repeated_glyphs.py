import numpy as np
import pytest

from solver_core.board import HIDDEN
from solver_core.formats.pictures.repeated_glyphs import only_one_clue_fits
from solver_core.kernels.budget import Budget


@pytest.mark.parametrize(
    ("rows", "vouched"),
    [
        (["1x1", "x?x", "1x1"], {1}),
        (["???", "?x?", "???"], set()),
        (["2x1", "x?x", "1x1"], set()),
    ],
    ids=["forced", "anything fits", "nothing fits"],
)
def test_a_repeated_mark_is_trusted_only_as_the_one_clue_that_fits(rows, vouched):
    group = np.array([[symbol == "x" for symbol in row] for row in rows])
    values = np.array([[int(symbol) if symbol.isdigit() else HIDDEN for symbol in row] for row in rows])
    nothing = np.zeros_like(group)
    found = {
        clue
        for clue in range(1, 9)
        if only_one_clue_fits(np.where(group, clue, values), group, nothing, (), Budget())
    }
    assert found == vouched
