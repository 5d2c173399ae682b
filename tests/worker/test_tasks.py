from dataclasses import fields, replace

import pytest

from solver_core.board import Layout
from solver_core.generation import GenerateRequest, Method, Rng, Strategy
from solver_core.logic import Logic
from solver_core.solution import Flags, SolveRequest
from solver_core.verification import VerifyRequest
from tests.grids import position_of
from tests.worker.samples import beginner
from worker.tasks import GenerateTask, SolveTask, VerifyTask, cache_key

POSITION = position_of("012345/678?F?")
LAYOUT = Layout.from_mines(2, 3, [(0, 0)])

BOARD_CHANGES = {
    "width": 10,
    "height": 10,
    "mines": 11,
    "seed": 'é\0"\n',
    "first_click": (4, 3),
    "strategy": Strategy.SAFE,
    "rng": Rng.LCG,
    "method": Method.REPAIR,
    "min_logic": Logic.PAIR,
    "max_logic": Logic.PAIR,
    "min_3bv": 5,
    "max_3bv": 10**30,
}
SOLVE_CHANGES = {
    "position": position_of("012/345/678/?F?"),
    "mines": 10**30,
    "mines_left": -1,
    "density": 0.1,
    "flags": Flags.TRUST,
    "explain": True,
    "exact": True,
    "advice": False,
}
TASKS = [
    GenerateTask(beginner()),
    *(GenerateTask(replace(beginner(), **{name: value})) for name, value in BOARD_CHANGES.items()),
    SolveTask(SolveRequest(POSITION)),
    SolveTask(SolveRequest(POSITION), {".": "hidden"}),
    *(SolveTask(replace(SolveRequest(POSITION), **{name: value})) for name, value in SOLVE_CHANGES.items()),
    VerifyTask(VerifyRequest(LAYOUT, None)),
    VerifyTask(VerifyRequest(LAYOUT, (0, 0))),
    VerifyTask(VerifyRequest(LAYOUT, (0, 0), explain=True)),
]


def test_every_field_changes_the_cache_key():
    assert {field.name for field in fields(GenerateRequest)} == {*BOARD_CHANGES, "version"}
    assert {field.name for field in fields(SolveRequest)} == set(SOLVE_CHANGES)
    assert len({cache_key(task.kind, task.payload()) for task in TASKS}) == len(TASKS)
    assert b'"version":1' in TASKS[0].payload()


@pytest.mark.parametrize("task", TASKS)
def test_a_payload_gives_its_task_back(task):
    assert repr(type(task).from_payload(task.payload())) == repr(task)
