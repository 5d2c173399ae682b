"""The first click from which the adviser wins most often, as far as `simulate` shows."""

from solver_core.board import Cell, Topology
from solver_core.generation import GenerateRequest, Strategy

_MOST_INSET = 3


def best_first_click(request: GenerateRequest) -> Cell:
    """The request's mines fit around this cell, if they fit around the default first click."""
    topology = request.board_topology
    # A board that needs no guess is won from anywhere, and limits are easiest to meet from the default.
    if request.strategy is Strategy.NO_GUESS or request.has_limits:
        return topology.default_first_click
    if request.strategy is not Strategy.OPENING:
        return _likeliest_zero(topology)
    if not topology.is_rectangle:
        return topology.default_first_click
    # The opening then often reaches the corner, where guesses would otherwise be left.
    return _inset(topology.width), _inset(topology.height)


def _likeliest_zero(topology: Topology) -> Cell:
    """The first of the cells with the fewest neighbours. It is in the largest part: an island says little."""
    in_part, _ = topology.adjacency.part_around(*topology.default_first_click)
    cells = (cell for cell, is_in in enumerate(in_part) if is_in)
    y, x = divmod(min(cells, key=lambda cell: len(topology.adjacency.neighbours_of(cell))), topology.width)
    return x, y


def _inset(side: int) -> int:
    return min((side + 2) // 4, _MOST_INSET)
