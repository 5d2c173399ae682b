"""What the product does: a module for each operation, which every face and every worker uses.

A module holds its operation's parameters, its stored payload, how it runs, its reply and its drawings. Work
that can be queued is a `Task` (one request) or a `Plan` (a batch), and has a line in the table below.
`convert` queues the task of `verify`, and `calculate` is never queued, so neither has a line.
"""

from typing import NamedTuple

from noguess import picture_tasks as pictures
from noguess.batches import file_plans
from noguess.batches import labelled_positions as labelled
from noguess.batches.list_plan import ListPlan
from noguess.batches.plan import Plan
from noguess.operations import generate, hint, read, review, simulate, solve, verify
from noguess.schemas.replies import Reply
from noguess.tasks import Task


class Kind(NamedTuple):
    task: type[Task] | None = None
    plan: type[Plan] | None = None
    line: type[Reply] | None = None
    """The result on each line of the plan's batches."""


KINDS = {
    "generate": Kind(generate.GenerateTask, generate.GeneratePlan, generate.BoardReply),
    "solve": Kind(solve.SolveTask, solve.SolvePlan, solve.SolutionReply),
    "verify": Kind(verify.VerifyTask, file_plans.VerifyPlan, verify.VerificationReply),
    "read": Kind(read.ReadTask),
    "read_picture": Kind(pictures.ReadPictureTask),
    "solve_picture": Kind(pictures.SolvePictureTask),
    "hint": Kind(hint.HintTask),
    "hint_picture": Kind(pictures.HintPictureTask),
    "review": Kind(review.ReviewTask, file_plans.ReviewPlan, review.ReviewReply),
    "positions": Kind(plan=labelled.PositionsPlan, line=labelled.LabelledPositionReply),
    "simulation": Kind(plan=simulate.SimulationPlan),
}
"""The names are stored with the work, so none may ever change."""

TASKS = {name: kind.task for name, kind in KINDS.items() if kind.task}
PLANS = {name: kind.plan for name, kind in KINDS.items() if kind.plan}
LIST_PLANS = {name: plan for name, plan in PLANS.items() if issubclass(plan, ListPlan)}
LINES = {name: kind.line for name, kind in KINDS.items() if kind.line}
