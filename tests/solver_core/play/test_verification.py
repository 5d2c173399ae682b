import random

import pytest

from solver_core.board import Layout
from solver_core.errors import InvalidRequest, TooHard
from solver_core.generation import GenerateRequest, Stats, generate
from solver_core.kernels.budget import Budget
from solver_core.play.verification import WORK_PER_START, VerifyRequest, verify
from solver_core.solving.logic import Logic
from tests.reference.grid import all_cells
from tests.reference.makers import random_layout
from tests.reference.player import play
from tests.reference.steps import check_path


def layout_of(text):
    rows = text.split("/")
    return Layout(len(rows[0]), len(rows), bytes(symbol == "*" for symbol in "".join(rows)))


def test_a_guess_is_not_passed_as_no_guess():
    checked = verify(VerifyRequest(layout_of("*./../.."), (0, 2)))
    assert (checked.no_guess, checked.stats.logic) == (False, None)
    assert checked.position.rows == ["??", "11", "00"]
    assert checked.steps is checked.starts is None


def test_width_and_height_are_not_swapped():
    assert verify(VerifyRequest(layout_of("../../../*."), (0, 0))).position.rows == ["00", "00", "11", "??"]


def test_stats():
    checked = verify(VerifyRequest(layout_of("...*/..../.*.."), None))
    assert checked.stats == Stats(three_bv=3, openings=2, islands=1, logic=None, attempts=None)
    assert checked.no_guess is None


def test_the_largest_opening():
    checked = verify(VerifyRequest(Layout.from_mines(255, 255, [(254, 254)]), (0, 0)))
    assert (checked.no_guess, checked.position) == (True, None)
    assert checked.stats == Stats(1, 1, 0, Logic.SINGLE, None)


@pytest.mark.parametrize(
    ("text", "logic"),
    [
        ("..*..", Logic.MINE_COUNT),  # every mine is known, so the rest is safe
        ("..***", Logic.SINGLE),  # the mines behind the wall need not be found
        ("..*.*", None),
        ("...../...../...../...**/...*.", Logic.MINE_COUNT),  # a cell walled off by mines
    ],
)
def test_what_lies_behind_a_wall_of_mines(text, logic):
    assert verify(VerifyRequest(layout_of(text), (0, 0))).stats.logic == logic


def test_a_click_on_a_mine_opens_nothing():
    checked = verify(VerifyRequest(layout_of("*.."), (0, 0), explain=True))
    assert (checked.no_guess, checked.position.rows, checked.steps) == (False, ["???"], ())


def test_steps_come_with_explain_and_are_as_hard_as_the_board():
    board = generate(
        GenerateRequest(16, 16, 40, "steps", (8, 8), min_logic="enumeration", max_logic="enumeration")
    )
    steps = verify(VerifyRequest(board.layout, board.first_click, explain=True)).steps
    check_path(16, 16, set(board.layout.mine_cells), board.first_click, steps)
    assert max(step.logic.rank for step in steps) == Logic.ENUMERATION.rank


def test_starts_are_the_cells_from_which_a_plain_player_clears_the_board():
    rng, numbered_starts = random.Random(1), 0
    for _ in range(250):
        width, height = rng.randint(1, 6), rng.randint(1, 5)
        mines = random_layout(rng, width, height, round(width * height * rng.random() ** 3))
        layout = Layout.from_mines(width, height, mines)
        starts = verify(VerifyRequest(layout, None)).starts
        assert starts == [
            cell for cell in all_cells(width, height) if play(width, height, mines, cell).cleared
        ]
        numbered_starts += any(layout.grid[y][x] for x, y in starts)
    assert numbered_starts > 10


def test_starts_agree_with_each_click_on_larger_boards():
    for seed in range(6):
        layout = generate(GenerateRequest(40, 35, 250, str(seed), (20, 20), method="uniform")).layout
        fair = [cell for cell in all_cells(40, 35) if verify(VerifyRequest(layout, cell)).no_guess]
        assert verify(VerifyRequest(layout, None)).starts == fair
        assert (20, 20) in fair


def test_starts_cost_a_few_plays_however_many_openings_there_are():
    layout = generate(GenerateRequest(255, 255, 6000, "starts", (9, 9))).layout
    one_click, every_click = Budget(), Budget()
    verify(VerifyRequest(layout, (9, 9)), one_click)
    checked = verify(VerifyRequest(layout, None), every_click)
    assert checked.stats.openings > 250
    assert every_click.spent - WORK_PER_START * len(checked.starts) < 10 * one_click.spent


def test_a_small_budget_is_too_hard():
    with pytest.raises(TooHard):
        verify(VerifyRequest(Layout.from_mines(255, 255, [(9, 9)]), None), Budget(1000))


@pytest.mark.parametrize(("click", "message"), [((3, 0), "off the 3x1 board"), (None, "needs a first_click")])
def test_invalid_requests(click, message):
    with pytest.raises(InvalidRequest, match=message):
        VerifyRequest(layout_of("..*"), click, explain=True)
