"""The exact engine's shortcuts and limits, on positions that are built to reach them."""

import random
import threading
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import comb, isnan

import pytest

from solver_core.errors import Cancelled, InconsistentPosition, TooHard
from solver_core.kernels.budget import Budget
from solver_core.solving.solution import SolveRequest, Verdict
from solver_core.solving.solver import mine_probabilities, solve
from tests.grids import position_of
from tests.reference.grid import all_cells, draw, hidden_cells, neighbours
from tests.reference.makers import random_layout, scattered_position


def lattice(seed, width, height, mines):
    """Clues on every other row and column, all of them kept clear: one wide component."""
    rng = random.Random(seed)
    clues = set(product(range(1, width, 2), range(1, height, 2)))
    layout = rng.sample([cell for cell in all_cells(width, height) if cell not in clues], mines)
    return draw(width, height, frozenset(layout), clues)


def count_by_sweep(rows, mines, mine_at=None):
    """The plain way: a cell at a time, remembering what every clue still needs."""
    width, height = len(rows[0]), len(rows)
    hidden = sorted(hidden_cells(rows))
    clues = [cell for cell in all_cells(width, height) if cell not in hidden]
    ways = Counter({(mines, *(int(rows[y][x]) for x, y in clues)): 1})
    last_cells = {clue: max(set(neighbours(width, height, clue)) & set(hidden)) for clue in clues}
    for cell in hidden:
        touched = [1, *(clue in neighbours(width, height, cell) for clue in clues)]
        closing = [place + 1 for place, clue in enumerate(clues) if last_cells[clue] == cell]
        following = defaultdict(int)
        for needs, count in ways.items():
            for mine in (1,) if cell == mine_at else (0, 1):
                left = tuple(need - mine * touch for need, touch in zip(needs, touched, strict=True))
                if min(left) >= 0 and not any(left[place] for place in closing):
                    following[left] += count
        ways = following
    return sum(count for needs, count in ways.items() if not any(needs))


@pytest.mark.parametrize("seed", range(3))
def test_a_lattice_equals_a_plain_sweep(seed):
    rows = lattice(seed, 9, 7, 19)
    solution = solve(SolveRequest(position_of(rows), 19, exact=True, advice=False))
    assert solution.layouts == count_by_sweep(rows, 19)
    share = Fraction(count_by_sweep(rows, 19, mine_at=(4, 2)), solution.layouts)
    assert solution.fractions[2][4] == share
    assert solution.probabilities[2][4] == pytest.approx(share, rel=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_a_wide_lattice_is_the_same_whichever_way_it_is_eliminated(seed):
    """Transposed, it gets other orders, other tables and other hash joins."""
    rows = lattice(seed, 21, 11, 62)
    turned = ["".join(column) for column in zip(*rows, strict=True)]
    one, other = (solve(SolveRequest(position_of(grid), 62, advice=False)) for grid in (rows, turned))
    for x, y in hidden_cells(rows):
        assert one.probabilities[y][x] == pytest.approx(other.probabilities[x][y], rel=1e-11)
    assert sum(filter(None, (chance for row in one.probabilities for chance in row))) == pytest.approx(62)


def test_scaled_series_equal_whole_numbers():
    rows, mines = scattered_position(random.Random(4), 50, 50, 500)
    solution = solve(SolveRequest(position_of(rows), mines, exact=True, advice=False))
    assert solution.verdicts.count(Verdict.UNDECIDED) > 1000
    for x, y in hidden_cells(rows):
        assert solution.probabilities[y][x] == pytest.approx(solution.fractions[y][x], rel=1e-12)


@pytest.mark.parametrize("doubles", [0, 1, 40, 1000, 1999, 2000])
def test_thousands_of_components_are_joined_exactly_at_any_total(doubles):
    """Each of the 2,000 holds one mine in its middle, or two at its ends."""
    rows = ["?1?1?~" * 40, "~" * 240] * 50
    chances = mine_probabilities(position_of(rows), 2000 + doubles)
    ends = [chances[y * 240 + x] for y in range(0, 100, 2) for x in range(0, 240, 6)]
    assert ends == pytest.approx([doubles / 2000] * 2000, rel=1e-11, abs=0)
    assert (ends[0] == 1) == (doubles == 2000)


def test_a_cell_that_is_almost_certain_is_not_called_certain():
    """The middle is a mine in all but about one layout in 10**20."""
    solution = solve(SolveRequest(position_of("?1?1?"), density=1e-20))
    assert 0 < solution.probabilities[0][0] < 1e-19
    assert 1 - 1e-15 < solution.probabilities[0][2] < 1
    assert solution.safe_cells == solution.mine_cells == []


def test_mine_probabilities_are_those_of_solve():
    position = position_of("?1?1???")
    chances = mine_probabilities(position, 2)
    assert [None if isnan(chance) else chance for chance in chances] == solve(
        SolveRequest(position, 2)
    ).probabilities[0]
    for total in (-1, 0, 10**30):
        with pytest.raises(InconsistentPosition) as caught:
            mine_probabilities(position, total)
        assert caught.value.feasible_mines == [(1, 4)]


def test_an_untouched_board_counts_its_layouts():
    assert solve(SolveRequest(position_of(["?" * 30] * 16), 99, exact=True)).layouts == comb(480, 99)


def test_an_exact_answer_past_its_limit_is_too_hard():
    with pytest.raises(TooHard, match="NOGUESS_EXACT_DIGITS"):
        solve(SolveRequest(position_of(["?" * 30] * 16), 99, exact=True), exact_digits=100)


def test_a_hopeless_exact_answer_is_refused_before_it_is_counted():
    rows, mines = scattered_position(random.Random(1), 120, 120, 2900)
    with pytest.raises(TooHard, match="NOGUESS_EXACT_DIGITS"):
        solve(SolveRequest(position_of(rows), mines, exact=True), Budget(work=10**8))


@pytest.mark.parametrize(("budget", "cause"), [({"work": 10**6}, "work"), ({"memory": 10**6}, "memory")])
def test_a_wide_lattice_past_the_budget_is_too_hard(budget, cause):
    with pytest.raises(TooHard, match=cause):
        mine_probabilities(position_of(lattice(1, 25, 25, 190)), 190, Budget(**budget))


def test_a_lattice_too_wide_for_any_table_is_too_hard():
    with pytest.raises(TooHard):
        mine_probabilities(position_of(lattice(1, 101, 101, 3500)), 3500)


def test_every_budget_gives_the_same_answer_or_too_hard():
    rows = draw(30, 16, random_layout(random.Random(3), 30, 16, 99, (0, 0)) | {(1, 1)}, {(0, 0)})
    request = SolveRequest(position_of(rows), 100)
    full = Budget()
    expected = solve(request, full).best_move
    assert solve(request, Budget(work=full.spent + 1)).best_move == expected
    for work in range(0, full.spent * 9 // 10, full.spent // 50):
        with pytest.raises(TooHard):
            solve(request, Budget(work=work))


def test_running_out_of_memory_anywhere_is_an_error_and_no_crash():
    rows, mines = scattered_position(random.Random(5), 30, 16, 99)
    request, answered = SolveRequest(position_of(rows), mines), 0
    expected = solve(request).packed_probabilities
    for memory in range(0, 1_000_000, 5000):
        try:
            assert solve(request, Budget(memory=memory)).packed_probabilities == expected
            answered += 1
        except TooHard:
            continue
    assert 0 < answered < 200


def test_another_thread_can_cancel_in_mid_kernel():
    budget = Budget(work=10**15, memory=2 * 10**9)

    def cancel_once_under_way():
        while budget.spent < 10**7:
            pass
        budget.cancel()

    threading.Thread(target=cancel_once_under_way, daemon=True).start()
    with pytest.raises(Cancelled):
        mine_probabilities(position_of(lattice(1, 25, 25, 190)), 190, budget)
