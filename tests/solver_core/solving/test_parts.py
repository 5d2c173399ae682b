"""A part of a board, cells with no number and cells in doubt, against brute force."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

import noguess
from solver_core.board import KNOWN_SAFE, Position, Side
from solver_core.errors import InconsistentPosition, InvalidRequest
from solver_core.solving.hints import HintRequest, hint
from solver_core.solving.proofs import steps_to
from solver_core.solving.solution import SolveRequest
from solver_core.solving.solver import mine_probabilities, solve
from tests.grids import position_of
from tests.reference import brute_force, game_tree, makers
from tests.reference.grid import cells_showing, hidden_cells

DENSITY = Fraction(1, 4)


def with_hidden_lines(rows, sides):
    left, top, right, bottom = (side in sides for side in Side)
    rows = ["?" * left + row + "?" * right for row in rows]
    return ["?" * len(rows[0])] * top + rows + ["?" * len(rows[0])] * bottom, int(left), int(top)


def small_parts(seed, count):
    """Crops of a larger position, at times with a wrong number. Brute force can try all their layouts."""
    rng = Random(seed)
    while count:
        whole = makers.scattered_position(rng, 6, 6, rng.randint(4, 12), rng.choice([0.6, 0.9])).rows
        left, top = rng.choice([0, 0, 1, 3]), rng.choice([0, 0, 1, 3])
        right, bottom = left + rng.randint(1, 3), top + rng.randint(1, 3)
        is_cut = (left > 0, top > 0, right < 6, bottom < 6)
        sides = tuple(side for side, cut in zip(Side, is_cut, strict=True) if cut and rng.random() < 0.9)
        changes = {"?": "??F", "0": "0000S", "1": "11111S2", "2": "22222S"}
        rows = ["".join(rng.choice(changes.get(c, c)) for c in row[left:right]) for row in whole[top:bottom]]
        if len(hidden_cells(with_hidden_lines(rows, sides)[0])) <= 11:
            count -= 1
            yield rows, sides, rng.random() < 0.3


def part_of(rows, sides):
    return replace(position_of(rows), continues=sides)


@pytest.mark.slow
def test_small_parts_are_solved_as_brute_force_says():
    seen = Counter()
    for rows, sides, trust in small_parts(1, 500):
        padded, left, top = with_hidden_lines(rows, sides)
        chances = brute_force.probabilities(padded, None, DENSITY, trust)
        request = SolveRequest(part_of(rows, sides), density=0.25, flags="trust" if trust else "check")
        if chances is None:
            with pytest.raises(InconsistentPosition) as caught:
                solve(request)
            assert set(caught.value.cells) <= set(cells_showing(rows, "012345678")), rows
            seen["conflict"] += 1
            continue
        solution = solve(replace(request, explain=True))
        expected = {(x, y): chances[x + left, y + top] for x, y in hidden_cells(rows)}
        found = {
            (x, y): chance
            for y, row in enumerate(solution.probabilities)
            for x, chance in enumerate(row)
            if chance is not None
        }
        assert found == pytest.approx(expected), (rows, sides)
        assert solution.safe_cells == [cell for cell, chance in expected.items() if chance == 0]
        assert solution.mine_cells == [cell for cell, chance in expected.items() if chance == 1]
        assert {cell for step in solution.steps for cell in step.safe_cells} == set(solution.safe_cells)
        given = set(cells_showing(rows, "F" * trust))
        assert {cell for step in solution.steps for cell in step.mine_cells} == {*solution.mine_cells} - given
        if open_to_choose := [chance for chance in expected.values() if chance < 1]:
            assert expected[solution.best_move.cell] == min(open_to_choose)
        else:
            assert solution.best_move is None
        as_voids = [row.replace("S", "~") for row in padded]
        dead = [(x - left, y - top) for x, y in game_tree.dead_cells(as_voids, None, trust)]
        assert list(solution.dead_cells) == [cell for cell in dead if cell in expected]
        for group in solution.forced_guesses:
            assert game_tree.is_forced_guess(as_voids, None, [(x + left, y + top) for x, y in group], trust)
        seen["safe" if solution.safe_cells else "guess"] += 1
    assert min(seen["conflict"], seen["safe"], seen["guess"]) > 25


def test_a_thousand_crops_claim_nothing_that_the_whole_board_does_not_prove():
    rng, safe_cells = Random(2), 0
    for _ in range(50):
        whole = makers.clicked_position(rng, 16, 16, 45, 25).rows
        truth = solve(SolveRequest(position_of(whole)))
        for _ in range(20):
            left, top = rng.randrange(13), rng.randrange(13)
            right, bottom = rng.randint(left + 3, 16), rng.randint(top + 3, 16)
            is_cut = (left > 0, top > 0, right < 16, bottom < 16)
            sides = tuple(side for side, cut in zip(Side, is_cut, strict=True) if cut)
            part = part_of([row[left:right] for row in whole[top:bottom]], sides)
            solution, given = solve(SolveRequest(part)), hint(HintRequest(part))
            assert {(x + left, y + top) for x, y in solution.safe_cells} <= set(truth.safe_cells)
            assert {(x + left, y + top) for x, y in solution.mine_cells} <= set(truth.mine_cells)
            assert given.safe_move == bool(solution.safe_cells) == bool(given.steps)
            if given.steps:
                assert set(given.steps[-1].safe_cells) & set(solution.safe_cells)
                assert all(part[clue] < 9 for clue in given.clues)
            safe_cells += len(solution.safe_cells)
    assert safe_cells > 3000


def test_a_step_names_cells_out_of_sight_in_its_text_alone():
    part = part_of(["0S", "SS", "1?"], (Side.LEFT,))
    assert solve(SolveRequest(part, explain=True)).steps == ()

    part = part_of(["0S", "1S", "SS", "1?"], (Side.LEFT,))
    steps = solve(SolveRequest(part, explain=True)).steps
    assert [(step.clues, step.safe_cells, step.mine_cells) for step in steps] == [
        (((0, 0),), (), ()),
        (((0, 1),), (), ()),
        (((0, 3),), ((1, 3),), ()),
    ]
    assert steps[1].text == (
        "The 1 at (0,1) needs 1 mine and has only one cell left for it, so (-1,2) is a mine. "
        "Here (-1,2) is out of sight."
    )
    assert steps_to(part, 99, (1, 3))[-1].safe_cells == ((1, 3),)


def test_a_total_is_set_aside_and_cannot_reverse_the_safer_cell():
    part = part_of(["????", "?12?", "????"], (Side.RIGHT,))
    for total in ({"mines": 9}, {"mines_left": 9}):
        solution = solve(SolveRequest(part, exact=True, **total))
        assert (solution.mines, solution.probabilities, solution.layouts) == (None, None, None)
        assert [warning.code for warning in solution.warnings] == ["total_unused"]
        assert [warning.code for warning in hint(HintRequest(part, **total)).warnings] == ["total_unused"]
    with pytest.raises(InvalidRequest, match="needs a whole board"):
        mine_probabilities(part, 3)
    with pytest.raises(InvalidRequest, match="needs a whole board"):
        SolveRequest(part, mines=3, candidates="all")
    with pytest.raises(InvalidRequest, match="needs a whole board"):
        noguess.simulate(board=part, mines=3)


def test_a_cell_with_no_number_is_safe_and_says_nothing():
    solution = noguess.solve("S?/1S", mines=1, exact=True, explain=True)
    assert (solution.safe_cells, solution.mine_cells) == ([], [(1, 0)])
    assert solution.probabilities == solution.fractions == [[None, 1], [None, None]]
    assert solution.verdicts[0] == noguess.Verdict.OPENED
    assert noguess.simulate(board="S??/1??", mines=1, games=20, seed=1).games == 20
    with pytest.raises(InvalidRequest, match="known to be safe"):
        noguess.solve("S?/1?", mines=1, candidates=[(0, 0)])


def test_no_cell_in_doubt_is_advised():
    rng, seen = Random(3), Counter()
    for _ in range(300):
        rows, mines = makers.small_position(rng)
        cells = cells_showing(rows, "0123?")
        doubts = frozenset(rng.sample(cells, min(len(cells), 2)))
        position = replace(position_of(rows).with_cells(doubts, noguess.HIDDEN), uncertain_cells=doubts)
        chances = brute_force.probabilities(position.rows, mines)
        solution, given = solve(SolveRequest(position, mines)), hint(HintRequest(position, mines))
        safe = [cell for cell, chance in chances.items() if chance == 0]
        assert solution.safe_cells == [cell for cell in safe if cell not in doubts]
        assert {cell for cell in doubts if solution.position[cell] == KNOWN_SAFE} == doubts.intersection(safe)
        for move in filter(None, (solution.best_move, given.best_move)):
            assert doubts.isdisjoint([move.cell, *(other.cell for other in move.alternatives)])
            assert move.mine_probability == pytest.approx(chances[move.cell])
            seen[move.reason] += 1
        assert doubts.isdisjoint(cell for step in given.steps for cell in step.safe_cells)
        assert (solution.best_move is None) == all(chances[cell] == 1 for cell in chances.keys() - doubts)
    assert min(seen["safe"], seen["safest"], seen["endgame"]) > 5


def test_a_conflict_counts_the_room_that_is_out_of_sight():
    with pytest.raises(InconsistentPosition, match=r"room for only 1 mine.*give continues"):
        noguess.solve("2?/")
    with pytest.raises(InconsistentPosition, match=r"the 4 at \(0,0\) has room for only 2 mines"):
        noguess.solve("4?/", continues="left")


def test_sides_are_checked():
    assert Position(1, 1, b"\0", ("top", "left", "top")).continues == (Side.LEFT, Side.TOP)
    with pytest.raises(InvalidRequest, match="one of left, top"):
        Position(1, 1, b"\0", ("up",))
    assert noguess.solve(["?" * 253] * 253, continues=list(Side), density=0.2).best_move.cell == (0, 0)
    with pytest.raises(InvalidRequest, match="cannot go on"):
        Position(255, 1, bytes(255), ("left",))
