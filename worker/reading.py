"""From a position as it was sent to its task: in a request, in a worker or on the command line."""

from collections.abc import Mapping
from typing import Any

from solver_core.board import MAX_SIDE
from solver_core.errors import InvalidRequest, TooHard
from solver_core.formats import read_position
from solver_core.kernels.budget import Budget
from solver_core.solution import Flags, SolveRequest
from worker.tasks import SolveTask

TOTALS = frozenset({"mines", "mines_left", "density"})


def read_solve_task(values: Mapping[str, Any], budget: Budget, max_side: int = MAX_SIDE) -> SolveTask:
    """`values` are the parameters of `/v1/solve` that were given, and their types are checked already."""
    options = dict(values)
    board, given_legend = options.pop("board"), options.pop("legend", None)
    try:
        position, stated_mines, legend = read_position(board, given_legend, budget)
    except TooHard:
        raise TooHard("It takes too long to tell what the symbols mean here. Say so with legend.") from None
    check_sides(position.width, position.height, max_side)
    if TOTALS.isdisjoint(options):
        options["mines"] = stated_mines
    if "flags" in options:
        options["flags"] = Flags(options["flags"])
    return SolveTask(SolveRequest(position, **options), legend)


def check_sides(width: int, height: int, max_side: int) -> None:
    """For a size that was read from a board, or comes with a preset."""
    if max(width, height) > max_side:
        raise InvalidRequest(
            f"The board is {width}x{height}; for a side, the limit is {max_side} (NOGUESS_MAX_SIDE)."
        )
