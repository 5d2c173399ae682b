"""Tasks of known cost."""

from noguess.operations.generate import GenerateTask
from noguess.operations.solve import SolveTask
from solver_core.generation import GenerateRequest, Method
from solver_core.solving.solution import SolveRequest
from tests.grids import position_of

ENDLESS_WORK = 10**15
"""A `job_work` under which an `endless` task runs until it is stopped."""


def beginner(seed="seed", **changes):
    return GenerateRequest(9, 9, 10, seed, (4, 4), **changes)


def quick(seed="seed"):
    return GenerateTask(beginner(seed))


def endless(seed="seed"):
    """No deal this dense is ever free of guesses."""
    return GenerateTask(GenerateRequest(30, 16, 240, seed, (15, 8), method=Method.UNIFORM))


def solving(rows, mines=None):
    return SolveTask(SolveRequest(position_of(rows), mines))
