"""Ratings and lessons, against the plain reference."""

import random
from collections import Counter
from dataclasses import asdict

import pytest

from solver_core.errors import Cancelled, InvalidRequest, TooHard
from solver_core.generation.lessons import Pattern, find_lesson
from solver_core.generation.rating import Difficulty, rate
from solver_core.kernels.budget import Budget
from tests.grids import layout_on, topology_from
from tests.reference import graphs
from tests.reference.grid import DIGITS, SQUARE, all_cells, in_reading_order, tiling_of
from tests.reference.makers import random_layout, random_voids
from tests.reference.rounds import POINTS, is_only_way, lines_reading, play_in_rounds, rating_of
from tests.reference.steps import Checker


def layout_of(width, height, mines, voids=frozenset(), tiling=SQUARE):
    return layout_on(topology_from(width, height, voids, tiling), mines)


def random_boards(seed, count):
    """Small and dense, a third of them shaped, and some with a first click that shows a number."""
    rng = random.Random(seed)
    while count:
        width, height = rng.randint(3, 9), rng.randint(3, 9)
        voids = random_voids(rng, width, height) if rng.random() < 0.3 else frozenset()
        cells = all_cells(width, height, voids)
        if len(cells) > 12:
            click = rng.choice(cells)
            total = min(int(len(cells) * rng.uniform(0.1, 0.28)), len(cells) - 9)
            mines = random_layout(rng, width, height, total, click if count % 10 else None, voids=voids)
            if click not in mines:
                count -= 1
                yield width, height, mines, click, voids


def check_against_reference(width, height, mines, click, voids, tiling=SQUARE):
    """Returns the kinds of stall and the patterns that the board has."""
    layout = layout_of(width, height, mines, voids, tiling)
    played, found = play_in_rounds(width, height, mines, click, voids, tiling), rate(layout, click)
    if played is None:
        assert found is None
        return ["guess"]
    assert (found.difficulty, found.rating, asdict(found.stalls)) == rating_of(*played)
    assert found.rating in found.difficulty.ratings
    seen = [stall.kind for stall in played[1]]
    for pattern in Pattern if tiling.is_square else (Pattern.CHAIN, Pattern.COUNT):
        stall = next((stall for stall in played[1] if is_only_way(stall, pattern)), None)
        lesson = find_lesson(layout, click, pattern, Budget())
        assert (lesson and lesson.position.rows) == (stall and stall.rows)
        if lesson:
            assert lesson.position.topology == layout.topology
            check_step(stall, pattern, lesson.step)
            seen.append(f"lesson {pattern}")
    return seen


def check_step(stall, pattern, step):
    checker = Checker(stall.undecided, stall.mines_left, stall.clues, {}, tiling=tiling_of(stall.rows))
    checker.numbers = {(x, y): DIGITS.index(stall.rows[y][x]) for x, y in stall.clues}
    checker.check(step)
    if pattern in (Pattern.CHAIN, Pattern.COUNT):
        assert step.logic == ("enumeration" if pattern is Pattern.CHAIN else "mine_count")
    else:
        assert step.pattern == pattern
        assert in_reading_order(step.clues) in list(lines_reading(stall, pattern))
        assert "subtracted" not in step.text


def is_rare(width, height, mines, click, voids):
    layout = layout_of(width, height, mines, voids)
    found = rate(layout, click)
    if found is None or not found.stalls.pair:
        return False
    walls = (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)
    chains = found.stalls.short_chain + found.stalls.long_chain
    return chains or any(find_lesson(layout, click, wall, Budget()) for wall in walls)


@pytest.mark.slow
def test_ratings_and_lessons_equal_the_reference():
    boards = [*random_boards(1, 150), *(board for board in random_boards(2, 4000) if is_rare(*board))]
    seen = Counter(thing for board in boards for thing in check_against_reference(*board))
    assert set(seen) == {"guess", *POINTS, *(f"lesson {pattern}" for pattern in Pattern)}


@pytest.mark.slow
def test_ratings_and_lessons_on_any_tiling_equal_the_reference():
    seen = Counter()
    for index, rng in enumerate(graphs.seeded(1500)):
        width, height, voids, tiling = board = graphs.random_board(rng, 21 if index % 2 else 42)
        mines, click = graphs.random_deal(rng, board, 0.6)
        layout = layout_of(width, height, mines, voids, tiling)
        # The reference tries every four clues, which are too many on a large and dense graph.
        if index % 2 or layout.topology.most_neighbours <= 8:
            found = rate(layout, click)
            if index % 10 < 2 or (found and found.difficulty not in (Difficulty.EASY, Difficulty.MEDIUM)):
                seen.update(check_against_reference(width, height, mines, click, voids, tiling))
    assert set(seen) == {"guess", *POINTS, "lesson chain", "lesson count"}


def test_turning_a_board_keeps_its_rating():
    for width, height, mines, (x, y), voids in random_boards(3, 300):
        turned = ({(height - 1 - b, a) for a, b in cells} for cells in (mines, voids))
        assert rate(layout_of(height, width, *turned), (height - 1 - y, x)) == rate(
            layout_of(width, height, mines, voids), (x, y)
        )


def test_the_difficulties_share_no_rating():
    assert [(level.ratings.start, level.ratings.stop) for level in Difficulty] == [
        (0, 100),
        (100, 500),
        (500, 1000),
        (1000, 1_000_000_001),
    ]


def test_a_click_on_a_mine_has_no_rating():
    assert rate(layout_of(3, 3, {(0, 0)}), (0, 0)) is None


@pytest.mark.parametrize(("click", "cause"), [((3, 0), "off the 3x3 board"), ((2, 2), "on a void")])
def test_a_click_must_be_on_the_board(click, cause):
    with pytest.raises(InvalidRequest, match=cause):
        rate(layout_of(3, 3, {(0, 0)}, {(2, 2)}), click)


def test_a_budget_stops_the_rating():
    layout, cancelled = layout_of(30, 30, {(0, 0)}), Budget()
    cancelled.cancel()
    with pytest.raises(Cancelled):
        rate(layout, (9, 9), cancelled)
    for budget in (Budget(work=100), Budget(memory=100), Budget(memory=30_000)):
        with pytest.raises(TooHard):
            rate(layout, (9, 9), budget)
