"""Builds a graded benchmark of puzzles and positions, and scores a program's answers to it exactly.

    python examples/benchmark.py build questions.ndjson key.ndjson
    python examples/benchmark.py score key.ndjson answers.ndjson

Give the program only the questions. It answers each with a line of JSON, in any order:

    {"id": 0, "mine_cells": [[x, y], ...]}    for the task `puzzle`: every mine
    {"id": 1, "cell": [x, y]}                 for the task `position`: a cell that can be proved safe
"""

import json
import secrets
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any, BinaryIO, NamedTuple, TextIO

import click

import noguess

Cell = tuple[int, int]
Line = dict[str, Any]

OUTCOMES = ("right", "wrong", "malformed", "missing")


class Problem(NamedTuple):
    position: noguess.Position
    mines: int
    cells: list[Cell]
    """A puzzle's mines, or all the cells of a position that can be proved safe."""


def puzzles(difficulty: str, seed: str) -> Iterator[Problem]:
    for index in count():
        made = noguess.puzzle(difficulty=difficulty, seed=f"{seed}/{index}")
        yield Problem(made.position, made.layout.mines, list(made.layout.mine_cells))


def positions(difficulty: str, seed: str) -> Iterator[Problem]:
    options = {"preset": "intermediate", "difficulty": difficulty, "split": "test", "seed": seed}
    for solution, layout in noguess.labelled_positions(sys.maxsize, **options):
        yield Problem(solution.position, layout.mines, list(solution.safe_cells))


TASKS = {"puzzle": puzzles, "position": positions}


def distinct(problems: Iterator[Problem]) -> Iterator[Problem]:
    seen = set()
    for problem in problems:
        if problem.position not in seen:
            seen.add(problem.position)
            yield problem


def is_cell(value: Any) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [int, int]


def outcome_of(entry: Line, answers: list[Line]) -> str:
    if not answers:
        return "missing"
    is_puzzle = entry["task"] == "puzzle"
    cells = answers[0].get("mine_cells") if is_puzzle else [answers[0].get("cell")]
    # A second answer would be a second try.
    if len(answers) > 1 or not isinstance(cells, list) or not all(map(is_cell, cells)):
        return "malformed"
    given, known = set(map(tuple, cells)), set(map(tuple, entry["cells"]))
    return "right" if (given == known if is_puzzle else given <= known) else "wrong"


def parsed(line: bytes) -> Line:
    """The line's object, or an empty one if it is no JSON object with a whole number as its `id`."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) and type(value.get("id")) is int else {}


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Builds a graded benchmark, and scores answers to it."""


@main.command()
@click.argument("questions", type=click.File("w"))
@click.argument("key", type=click.File("w"))
@click.option("--each", type=click.IntRange(1), default=100, help="Questions of each task and difficulty.")
@click.option("--seed", help="It gives the answers away, so keep it secret. By default it is random.")
def build(questions: TextIO, key: TextIO, each: int, seed: str | None) -> None:
    """Writes the QUESTIONS, and their answers to KEY."""
    seed, ids = secrets.token_hex(16) if seed is None else seed, count()
    for task, problems in TASKS.items():
        for difficulty in noguess.Difficulty:
            for problem in islice(distinct(problems(difficulty, f"{seed}/{task}/{difficulty}")), each):
                name = {"id": next(ids), "task": task}
                question = {"position": problem.position.rows, "mines": problem.mines}
                entry = {"difficulty": difficulty, "cells": problem.cells, "seed": seed}
                print(json.dumps(name | question), file=questions)
                print(json.dumps(name | entry), file=key)


@main.command()
@click.argument("key", type=click.File("rb"))
@click.argument("answers", type=click.File("rb"))
def score(key: BinaryIO, answers: BinaryIO) -> None:
    """Counts the ANSWERS that are right, by task and difficulty."""
    entries = [parsed(line) for line in key if line.strip()]
    if not entries or not all(entry.keys() >= {"task", "difficulty", "cells"} for entry in entries):
        raise click.BadParameter("it is not a key that `build` wrote.", param_hint="KEY")
    by_id = defaultdict(list)
    for answer in (parsed(line) for line in answers if line.strip()):
        by_id[answer.get("id")].append(answer)
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for entry in entries:
        tallies[entry["task"], entry["difficulty"]][outcome_of(entry, by_id.pop(entry["id"], []))] += 1

    row = "{:10}{:10}{:>8}" + "{:>11}" * len(OUTCOMES)
    click.echo(row.format("task", "difficulty", "score", *OUTCOMES))
    for group, tally in tallies.items():
        share = tally["right"] / tally.total()
        click.echo(row.format(*group, f"{share:.1%}", *(tally[outcome] for outcome in OUTCOMES)))
    click.echo(f"Lines that answer no question: {sum(map(len, by_id.values()))}")


if __name__ == "__main__":
    main()
