import json
import runpy

import pytest
from click.testing import CliRunner

import noguess
from tests.checkout import EXAMPLES

MAIN = runpy.run_path(str(EXAMPLES / "benchmark.py"))["main"]


def run(*arguments, given=None):
    return CliRunner().invoke(MAIN, list(map(str, arguments)), given, catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmark")
    assert run("build", folder / "questions", folder / "key", "--each", 1, "--seed", "secret").exit_code == 0
    return folder


@pytest.fixture(scope="module")
def solutions(folder):
    questions = map(json.loads, (folder / "questions").read_text().splitlines())
    return [noguess.solve(each["position"], mines=each["mines"]) for each in questions]


def outcomes(folder, *answers):
    """That of each question, and the number of stray lines."""
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in answers]
    head, *rows, last = map(
        str.split, run("score", folder / "key", "-", given=b"\n".join(lines)).output.splitlines()
    )
    assert [row[:2] for row in rows] == [
        [task, each] for task in ("puzzle", "position") for each in noguess.Difficulty
    ]
    return [head[row.index("1")] for row in rows], int(last[-1])


def test_the_questions_give_nothing_away(folder):
    for question in map(json.loads, (folder / "questions").read_text().splitlines()):
        assert list(question) == ["id", "task", "position", "mines"]
        assert set("".join(question["position"])) <= set("012345678?")


def test_the_solver_is_always_right(folder, solutions):
    answers = [{"id": id, "mine_cells": solutions[id].mine_cells[::-1]} for id in range(4)]
    answers += [{"id": id, "cell": solutions[id].safe_cells[-1]} for id in range(4, 8)]
    assert outcomes(folder, *answers[::-1], b"") == (["right"] * 8, 0)


def test_only_exact_mines_and_proved_cells_are_right(folder, solutions):
    [(lucky, layout)] = noguess.labelled_positions(
        1, preset="intermediate", difficulty="medium", split="test", seed="secret/position/medium"
    )
    unproved = next(
        (x, y)
        for y, row in enumerate(lucky.probabilities)
        for x, chance in enumerate(row)
        if chance and not layout[x, y]
    )
    assert lucky.position == solutions[5].position
    assert outcomes(
        folder,
        {"id": 0, "mine_cells": solutions[0].mine_cells[1:]},
        {"id": 1, "mine_cells": [*solutions[1].mine_cells, solutions[1].safe_cells[0]]},
        {"id": 2, "mine_cells": []},
        {"id": 5, "cell": unproved},
        {"id": 4, "cell": [-1, 99]},
    ) == (["wrong"] * 3 + ["missing"] + ["wrong"] * 2 + ["missing"] * 2, 0)


def test_bad_answers_are_counted(folder, solutions):
    twice = {"id": 7, "cell": solutions[7].safe_cells[0]}
    bad = [{"mine_cells": "all"}, {"mine_cells": [[1, [2]]]}, {"cell": [0, 0]}, {"mine_cells": [1, 2]}]
    bad += [{"cell": [True, False]}, {"cell": [1, 2, 3]}, {"cell": None}]
    strays = [b"\xff\xfe{", b"[" * 100_000, b"I give up", [], {"id": [0]}, {"id": True}, {"id": 8}]
    answers = [{"id": id, **each} for id, each in enumerate(bad)]
    assert outcomes(folder, *answers, twice, twice, *strays) == (["malformed"] * 8, len(strays))


def test_the_questions_are_not_taken_for_the_key(folder):
    assert "not a key" in run("score", folder / "questions", folder / "key").output
