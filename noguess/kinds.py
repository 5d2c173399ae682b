"""The kinds of work that can be queued: a `Task` for one request, a `Plan` for a batch, or both."""

from typing import NamedTuple

from noguess import picture_tasks
from noguess.batches import boards, labelled_positions, request_lists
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
    "generate": Kind(generate.GenerateTask, boards.GeneratePlan, generate.BoardReply),
    "solve": Kind(solve.SolveTask, request_lists.SolvePlan, solve.SolutionReply),
    "verify": Kind(verify.VerifyTask, request_lists.VerifyPlan, verify.VerificationReply),
    "read": Kind(read.ReadTask),
    "read_picture": Kind(picture_tasks.ReadPictureTask),
    "solve_picture": Kind(picture_tasks.SolvePictureTask),
    "hint": Kind(hint.HintTask),
    "hint_picture": Kind(picture_tasks.HintPictureTask),
    "review": Kind(review.ReviewTask, request_lists.ReviewPlan, review.ReviewReply),
    "positions": Kind(plan=labelled_positions.PositionsPlan, line=labelled_positions.LabelledPositionReply),
    "simulation": Kind(plan=simulate.SimulationPlan),
}
"""The names are stored with the work, so none may ever change."""

TASKS = {name: kind.task for name, kind in KINDS.items() if kind.task}
PLANS = {name: kind.plan for name, kind in KINDS.items() if kind.plan}
LIST_PLANS = {name: plan for name, plan in PLANS.items() if issubclass(plan, ListPlan)}
LINES = {name: kind.line for name, kind in KINDS.items() if kind.line}
