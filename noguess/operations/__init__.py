"""What the product does: a module for each operation, which every face and every worker uses.

A module holds its operation's parameters, its stored payload, how it runs, its reply and its drawings. Work
that can be queued is a `Task` (one request) or a `Plan` (a batch), and has a line in the table below.
`convert` queues the task of `verify`, and `calculate` is never queued, so neither has a line.
"""

from typing import NamedTuple

from noguess.operations import generate, hint, pictures, read, review, simulate, solve, verify
from noguess.operations.plan import Plan
from noguess.operations.task import Task


class Kind(NamedTuple):
    task: type[Task] | None = None
    plan: type[Plan] | None = None


KINDS = {
    "generate": Kind(generate.GenerateTask, generate.GeneratePlan),
    "solve": Kind(solve.SolveTask, solve.SolvePlan),
    "verify": Kind(verify.VerifyTask),
    "read": Kind(read.ReadTask),
    "read_picture": Kind(pictures.ReadPictureTask),
    "solve_picture": Kind(pictures.SolvePictureTask),
    "hint": Kind(hint.HintTask),
    "hint_picture": Kind(pictures.HintPictureTask),
    "review": Kind(review.ReviewTask),
    "simulation": Kind(plan=simulate.SimulationPlan),
}
"""The names are stored with the work, so none may ever change."""

TASKS = {name: kind.task for name, kind in KINDS.items() if kind.task}
PLANS = {name: kind.plan for name, kind in KINDS.items() if kind.plan}
