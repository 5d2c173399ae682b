"""`/v1/solve`."""

from flask import Response

from noguess.operations.solve import SolutionReply, SolveParameters, SolveTask
from noguess.parameters import Values
from service.api.answering import (
    answer,
    read_task,
)
from service.api.entries import (
    PREFER,
    SVG,
    TEXT,
    reply,
)
from service.api.routing import Routes
from service.api.schemas import (
    JOB_ACCEPTED,
)

blueprint = Routes("solve", "Safe cells, mines, exact probabilities and a best move.")


@blueprint.add(
    "POST",
    "/v1/solve",
    takes=SolveParameters,
    headers=[PREFER],
    replies={
        200: reply("The solution.", SolutionReply, [TEXT, SVG], ["Cache-Status", "Server-Timing"]),
        202: JOB_ACCEPTED,
    },
    problems=[503],
)
def solve(values: Values) -> Response:
    """Solve a position

    The body is JSON with `board`, or else the position itself, as text or an uploaded file, with the other
    parameters in the query string. With no total and no density, the reply has what the clues alone prove.
    """
    return answer(read_task(SolveTask, values), values)
