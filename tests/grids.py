"""Carries positions and verdicts between the reference's plain forms and the core's."""

from solver_core.board import Position, cells_marked
from solver_core.solving.solution import Verdict


def position_of(rows):
    """From a list of rows, or from one text with `/` between them."""
    rows = rows.split("/") if isinstance(rows, str) else rows
    return Position(len(rows[0]), len(rows), bytes(map("012345678?F~ S".index, "".join(rows))))


def plain_verdicts(verdicts, width):
    safe, mines = (cells_marked(verdicts, verdict, width) for verdict in (Verdict.SAFE, Verdict.MINE))
    return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
