"""However a board's neighbours are given, it has the same answers. Squares take other code than graphs do."""

from dataclasses import replace
from itertools import product
from math import isclose

import pytest

from solver_core.board import Layout
from solver_core.board.game import opening_position
from solver_core.generation import GenerateRequest, generate
from solver_core.play.verification import VerifyRequest, verify
from solver_core.solving.logic import Logic
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import closure, solve
from tests.reference import graphs
from tests.solver_core.solving.test_solving import by_cell

AROUND = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
OFFSETS = {"square": AROUND, "knight": [*product((-1, 1), (-2, 2)), *product((-2, 2), (-1, 1))]}


def spellings_of(topology):
    graph = replace(topology, tiling={"neighbours": topology.neighbour_lists()}, wrap=False)
    offsets = OFFSETS.get(topology.tiling)
    return [graph, replace(topology, tiling={"offsets": offsets})] if offsets else [graph]


def check_position(position, mines, other):
    respelt = replace(position, topology=other)
    for logic in Logic:
        assert closure(respelt, logic, mines, False) == closure(position, logic, mines, False)
    expected, found = (
        solve(SolveRequest(each, mines, exact=True, advice=False)) for each in (position, respelt)
    )
    for field in ("verdicts", "layouts", "fractions", "dead_cells", "forced_guesses"):
        assert getattr(found, field) == getattr(expected, field), field
    chances = by_cell(expected.probabilities)
    assert all(
        isclose(chance, chances[cell], rel_tol=1e-11) for cell, chance in by_cell(found.probabilities).items()
    )


def check_layout(layout, click):
    """Returns whether it needs no guess."""
    expected = verify(VerifyRequest(layout, click, rate=True))
    for other in spellings_of(layout.topology):
        respelt = Layout.on(other, layout.cells)
        found = verify(VerifyRequest(respelt, click, rate=True))
        assert (found.no_guess, found.stats) == (expected.no_guess, expected.stats)
        assert found.position == (expected.position and replace(expected.position, topology=other))
        assert verify(VerifyRequest(respelt, None)) == verify(VerifyRequest(layout, None))
        check_position(expected.position or opening_position(layout, click), layout.mines, other)
    return expected.no_guess


@pytest.mark.slow
@pytest.mark.parametrize("names", [["square"], graphs.NAMES], ids=["square", "any name, wrapped or not"])
def test_a_board_given_by_its_neighbours_or_offsets_has_the_same_answers(names):
    fair = set()
    for rng in graphs.seeded(120):
        name, wrap = rng.choice(names), len(names) > 1 and rng.random() < 0.5
        width, height, mines = rng.choice([(8, 8, 16), (16, 16, 50), (30, 16, 99)])
        mask = ["".join(rng.choices("#.", [30, 1], k=width)) for _ in range(height - 1)] + ["#" * width]
        options = {"topology": name, "wrap": wrap, "mask": rng.choice([None, None, mask])}
        strategy, click = rng.choice(["opening", "opening", "no_guess"]), (width // 2, height - 1)
        request = GenerateRequest(width, height, mines, str(rng.random()), click, strategy, **options)
        fair.add(check_layout(generate(request).layout, click))
    assert fair == {True, False}


def test_the_largest_board_has_the_same_answers_in_its_last_corner():
    click = 254, 254
    layout = generate(GenerateRequest(255, 255, 9000, "largest", click, "opening")).layout
    expected = verify(VerifyRequest(layout, click))
    verdicts = solve(SolveRequest(expected.position, 9000, advice=False)).verdicts
    for other in spellings_of(layout.topology):
        found = verify(VerifyRequest(Layout.on(other, layout.cells), click))
        assert (found.stats, found.position.cells) == (expected.stats, expected.position.cells)
        assert solve(SolveRequest(found.position, 9000, advice=False)).verdicts == verdicts
