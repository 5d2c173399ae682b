import json


def test_the_view_gives_away_neither_the_answer_nor_a_total_that_is_not_told(noguess):
    shown = noguess("puzzle --seed 1 --no-total").stdout
    assert "10x10, total not given" in shown
    assert "*" not in shown
    assert "30 mines" not in shown
    answer = noguess("puzzle --seed 1 --no-total --answer").stdout
    assert answer.partition("\n\n")[0].count("*") == 30


def test_a_zero_is_shown_as_a_clue(noguess):
    _, row, *_ = noguess("puzzle --width 2 --height 1 --mines 0 --no-total").stdout.splitlines()
    assert sorted(row.split()[1:]) == ["0", "?"]


def test_the_text_is_solved_and_its_seed_is_told_apart(noguess):
    printed = noguess("puzzle --topology hex --format text")
    made = json.loads(noguess(f"puzzle --topology hex --json --seed {printed.stderr.split()[1]}").stdout)
    assert json.loads(noguess("solve --json", printed.stdout).stdout)["mine_cells"] == made["mine_cells"]


def test_a_hint_says_how_the_puzzle_stands(noguess):
    assert "another cell can be decided" in noguess("hint --puzzle --level exists", "???/121").stdout
    assert "A mark is wrong." in noguess("hint", "S??/121").stdout
    assert "The puzzle is solved." in noguess("hint", "FSF/121").stdout
    assert "No other cell can be decided." in noguess("hint --puzzle", "??/11").stdout
