"""Carries boards, positions and verdicts between the reference's plain forms and the core's."""

from solver_core.board import Layout, Position, Topology, cells_marked
from solver_core.solving.solution import Verdict
from tests.reference.grid import SQUARE, all_cells, size_of, tiling_of


def topology_from(width, height, voids, tiling):
    is_void = bytes(cell in voids for cell in all_cells(width, height))
    return Topology(width, height, tiling.as_json, tiling.wrap, is_void)


def layout_on(topology, mines):
    return Layout.on(topology, bytes(cell in mines for cell in all_cells(topology.width, topology.height)))


def position_of(rows):
    """From a list of rows, or from one text with `/` between them."""
    rows = rows.split("/") if isinstance(rows, str) else rows
    topology = None if tiling_of(rows) is SQUARE else topology_from(*size_of(rows), (), tiling_of(rows))
    cells = bytes(map("012345678?F~ S9abcdefg".index, "".join(rows)))
    return Position(*size_of(rows), cells, topology=topology)


def plain_verdicts(verdicts, width):
    safe, mines = (cells_marked(verdicts, verdict, width) for verdict in (Verdict.SAFE, Verdict.MINE))
    return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
