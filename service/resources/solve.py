"""`/v1/solve`, and the parameters of a position, which batches share."""

from flask import Response

from service.answering import answer
from service.context import current_service
from service.openapi.replies import PREFER, SVG, TEXT, reply
from service.reading.bodies import Upload
from service.reading.fields import Boolean, Choice, Grid, Integer, Legend, Number, Wait
from service.reading.parameters import Parameters, Values
from service.resources.jobs import QUEUED
from service.resources.resource import Resource
from service.resources.results import Solution
from solver_core.kernels.budget import Budget
from solver_core.solution import Flags
from worker.reading import read_solve_task

blueprint = Resource("solve", __name__, description="Safe cells, mines, exact probabilities and a best move.")

READING_WORK = 100_000_000
"""For choosing between two readings of an ambiguous symbol, which happens inside the request.

The largest ordinary position takes under a third of it.
"""


class PositionParameters(Parameters):
    board = Grid("The position: a digit is an opened cell, `?` a hidden one and `F` a flag.", required=True)
    mines = Integer("The board's total. Give at most one of `mines`, `mines_left` and `density`.", minimum=0)
    mines_left = Integer("The game's counter: the total less the flags.")
    density = Number("The chance of a mine in each cell.", exclusiveMinimum=0, exclusiveMaximum=1)
    flags = Choice("`check` takes a flag for a hidden cell; `trust`, for a mine.", Flags, default=Flags.CHECK)
    explain = Boolean("Add `steps`.", default=False)
    exact = Boolean("Add `layouts` and `fractions`.", default=False)
    advice = Boolean("Work out `best_move`.", default=True)
    legend = Legend("What symbols mean (`hidden`, `flag` or `zero`); in a query, `.:hidden,x:flag`.")


class SolveParameters(PositionParameters):
    format = Choice("`text` is a grid for the terminal; `svg`, a heat map.", ["json", "text", "svg"], "json")
    wait = Wait(default=10)


@blueprint.operation(
    "POST",
    "/v1/solve",
    takes=SolveParameters,
    headers=[PREFER],
    replies={
        200: reply("The solution.", Solution, [TEXT, SVG], ["Cache-Status", "Server-Timing"]),
        202: QUEUED,
    },
    problems=[503],
)
def solve(values: Values) -> Response:
    """Solve a position

    The body is JSON with `board`, or else the position itself, as text or an uploaded file, with the other
    parameters in the query string. With no total and no density, the reply has what the clues alone prove.
    """
    reply_format, wait = values.pop("format", "json"), values.pop("wait", None)
    if isinstance(values["board"], Upload):
        values["board"] = values["board"].content
    settings = current_service().settings
    task = read_solve_task(values, Budget(READING_WORK, settings.job_memory), settings.max_side)
    return answer(task, reply_format, wait)
