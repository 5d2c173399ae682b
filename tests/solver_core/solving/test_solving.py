"""The exact solver against the plain reference."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import comb, fsum
from random import Random

import pytest

from solver_core.errors import InconsistentPosition
from solver_core.solving.logic import Logic
from solver_core.solving.solution import Flags, SolveRequest
from solver_core.solving.solver import closure, fits, solve
from tests.grids import plain_verdicts, position_of
from tests.reference import backtracking, brute_force, closures, makers
from tests.reference.grid import cells_showing, clues_of, hidden_cells, orientations


def solved(rows, trust_flags=False, **options):
    flags = Flags.TRUST if trust_flags else Flags.CHECK
    return solve(SolveRequest(position_of(rows), flags=flags, advice=False, **options))


def by_cell(grid):
    return {(x, y): value for y, row in enumerate(grid) for x, value in enumerate(row) if value is not None}


def verdicts_of(solution):
    return dict.fromkeys(solution.safe_cells, False) | dict.fromkeys(solution.mine_cells, True)


def certain(chances):
    return {cell: chance == 1 for cell, chance in chances.items() if chance in (0, 1)}


def assert_chances(solution, rows, expected, trust_flags=False):
    chances = by_cell(solution.probabilities)
    assert chances.keys() == expected.keys(), rows
    assert all(abs(chances[cell] - chance) <= 1e-11 * chance for cell, chance in expected.items()), rows
    assert certain(chances) == certain(expected) == verdicts_of(solution), rows
    assert solution.wrong_flags == [cell for cell in cells_showing(rows, "F") if expected[cell] == 0]
    frontier = set().union(*(clue.cells for clue in clues_of(rows).values()))
    interior = [cell for cell in cells_showing(rows, "?" if trust_flags else "?F") if cell not in frontier]
    assert solution.interior_probability == (chances[interior[0]] if interior else None), rows


def small_positions(seed, count):
    rng = Random(seed)
    for _ in range(count):
        yield *makers.doubtful_position(rng, max_hidden=9, max_side=rng.choice([4, 5, 8])), rng.random() < 0.4


@pytest.mark.slow
def test_a_total_gives_the_brute_force_answer_or_says_why_there_is_none():
    seen = Counter()
    for rows, mines, trust in small_positions(1, 4000):
        if expected := brute_force.probabilities(rows, mines, None, trust):
            solution = solved(rows, trust, mines=mines, exact=True)
            assert_chances(solution, rows, expected, trust)
            assert by_cell(solution.fractions) == expected, rows
            assert solution.layouts == len(brute_force.layouts(rows, mines, trust)), rows
            seen["solved"] += 1
            continue
        with pytest.raises(InconsistentPosition) as caught:
            solved(rows, trust, mines=mines)
        if totals := brute_force.feasible_totals(rows, trust):
            ranges = caught.value.feasible_mines
            assert [total for low, high in ranges for total in range(low, high + 1)] == totals, rows
            assert all(high + 1 < low for (_, high), (low, _) in pairwise(ranges))
        assert (caught.value.cells is None, caught.value.feasible_mines is None) == (bool(totals), not totals)
        seen["wrong total" if totals else "conflict"] += 1
    assert min(seen["solved"], seen["wrong total"], seen["conflict"]) > 400


def test_a_density_gives_the_brute_force_answer():
    rng = Random(2)
    for rows, _, trust in small_positions(2, 1200):
        density = rng.choice([1e-9, 0.01, 0.2, 0.5, 0.75, 1 - 1e-6])
        if expected := brute_force.probabilities(rows, None, density, trust):
            assert_chances(solved(rows, trust, density=density), rows, expected, trust)
        else:
            with pytest.raises(InconsistentPosition):
                solved(rows, trust, density=density)


def test_without_a_total_there_are_verdicts_and_no_probabilities():
    for rows, _, trust in small_positions(3, 1200):
        expected = brute_force.verdicts(rows, None, trust)
        assert fits(position_of(rows), trust) == (expected is not None), rows
        if expected is None:
            with pytest.raises(InconsistentPosition):
                solved(rows, trust)
        else:
            solution = solved(rows, trust)
            assert (verdicts_of(solution), solution.probabilities) == (expected, None), rows


def closure_or_none(rows, logic, mines, trust):
    try:
        return plain_verdicts(closure(position_of(rows), logic, mines, trust), len(rows[0]))
    except InconsistentPosition:
        return None


@pytest.mark.slow
@pytest.mark.parametrize("logic", Logic)
def test_closures_equal_their_definitions(logic):
    rng = Random(4)
    scattered = [(*makers.scattered_position(rng, 7, 6, 13, 0.45), False) for _ in range(100)]
    for rows, mines, trust in [*small_positions(4, 2000), *scattered]:
        assert closure_or_none(rows, logic, mines, trust) == closures.closure(rows, logic, mines, trust), rows


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "arguments", "count"),
    [
        (makers.scattered_position, (9, 7, 14, 0.3), 40),
        (makers.scattered_position, (40, 3, 30, 0.3), 10),
        (makers.clicked_position, (16, 16, 50, 8), 15),
        (makers.clicked_position, (40, 40, 420, 10), 4),
        (makers.stuck_position, (30, 16, 99, "single"), 10),
        (makers.stuck_position, (30, 16, 99), 10),
    ],
)
def test_mid_size_positions_equal_backtracking(make, arguments, count):
    rng = Random(5)
    for _ in range(count):
        rows, mines = make(rng, *arguments)
        layouts, expected = backtracking.layouts_and_probabilities(rows, mines)
        solution = solved(rows, mines=mines, exact=True)
        assert_chances(solution, rows, expected)
        assert (solution.layouts, by_cell(solution.fractions)) == (layouts, expected)


def extreme_totals(rows):
    with pytest.raises(InconsistentPosition) as caught:
        solved(rows, mines=10**30)
    fewest, most = caught.value.feasible_mines[0][0], caught.value.feasible_mines[-1][1]
    return fewest, fewest + 1, most - 1, most


def test_extreme_totals_equal_backtracking_where_counts_overflow_a_double():
    rng = Random(6)
    for _ in range(4):
        rows, _ = makers.clicked_position(rng, 40, 40, 480, 30)
        totals = extreme_totals(rows)
        for mines in totals:
            assert_chances(
                solved(rows, mines=mines), rows, backtracking.layouts_and_probabilities(rows, mines)[1]
            )
        for mines in (totals[0] - 1, totals[-1] + 1):
            assert backtracking.layouts_and_probabilities(rows, mines) == (0, None)


def test_turning_or_mirroring_a_position_moves_the_answer_with_it():
    rng = Random(7)
    for _ in range(5):
        rows, mines = makers.scattered_position(rng, 30, 16, 99)
        expected = solved(rows, mines=mines, exact=True).fractions
        # One character names each cell, so that the names turn as the rows do.
        names = ["".join(chr(y * 30 + x) for x in range(30)) for y in range(16)]
        for turned, origins in zip(orientations(rows), orientations(names), strict=True):
            moved = [[expected[ord(name) // 30][ord(name) % 30] for name in row] for row in origins]
            solution = solved(turned, mines=mines, exact=True)
            assert solution.fractions == moved
            assert_chances(solution, turned, by_cell(moved))


@pytest.mark.parametrize(
    ("rows", "mines", "expected"),
    [
        (["?"], 0, [[0]]),
        (["?"], 1, [[1]]),
        (["0"], 0, [[None]]),
        (["?" * 255], 51, [[0.2] * 255]),
        (["?"] * 255, 51, [[0.2]] * 255),
        (["?1" * 127 + "?"], 64, [[0.5, None] * 127 + [0.5]]),
        (list("?2" * 127 + "?"), 128, [[1], [None]] * 127 + [[1]]),
    ],
)
def test_boards_one_cell_wide(rows, mines, expected):
    assert by_cell(solved(rows, mines=mines).probabilities) == pytest.approx(by_cell(expected))


@pytest.mark.parametrize("mines", [1, 2, 13000, 32512, 65021, 65022])
def test_one_clue_on_the_largest_board(mines):
    solution = solved(["1" + "?" * 254] + ["?" * 255] * 254, mines=mines)
    assert solution.probabilities[1][1] == pytest.approx(1 / 3, rel=1e-12)
    assert solution.interior_probability == pytest.approx((mines - 1) / 65021, rel=1e-12)
    assert len(verdicts_of(solution)) == (65021 if mines in (1, 65022) else 0)


@pytest.mark.parametrize("doubled", [0, 1, 40, 1300, 2687, 2688])
def test_thousands_of_components_tied_by_the_total(doubled):
    """Each `?1?1?` holds one mine in the middle or two at the ends, and only the total says how often."""
    copies = 42 * 64
    wall = ["F" * 252]
    unit = ["?7?7?F" * 42]
    rows = (wall + unit + wall) * 64
    flags = "".join(rows).count("F")
    solution = solved(rows, True, mines=flags + copies + doubled)
    assert solution.probabilities[1][0] == pytest.approx(doubled / copies, rel=1e-9)
    assert solution.probabilities[-2][-4] == pytest.approx(1 - doubled / copies, rel=1e-9)
    assert len(solution.safe_cells) == {0: 2 * copies, copies: copies}.get(doubled, 0)


@pytest.mark.slow
def test_a_huge_scattered_position_adds_up_at_every_kind_of_total():
    rows, mines = makers.scattered_position(Random(8), 255, 255, 13000, 0.1)
    for total in (mines, *extreme_totals(rows)):
        solution = solved(rows, mines=total)
        chances = by_cell(solution.probabilities)
        assert list(chances) == hidden_cells(rows)
        assert fsum(chances.values()) == pytest.approx(total, rel=1e-9)
        assert certain(chances) == verdicts_of(solution)
        for clue in clues_of(rows).values():
            assert abs(sum(chances[cell] for cell in clue.cells) - clue.need) < 1e-9


def test_a_layout_count_beyond_a_double_is_exact():
    solution = solved(["1" + "?" * 49] + ["?" * 50] * 49, mines=500, exact=True)
    assert solution.layouts == 3 * comb(2496, 499)
    assert solution.fractions[49][49] == Fraction(499, 2496)


@pytest.mark.parametrize(
    ("trust", "options", "prior"),
    [
        (False, {"mines": 2}, 2 / 5),
        (True, {"mines": 2}, 1 / 4),
        (False, {"density": 0.3}, 0.3),
        (False, {}, None),
    ],
)
def test_the_prior_ignores_the_clues(trust, options, prior):
    assert solved(["F1????"], trust, **options).prior == prior
