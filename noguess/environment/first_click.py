"""The first click from which the adviser wins most often, as far as `simulate` shows."""

from solver_core.board import Cell
from solver_core.generation import GenerateRequest, Strategy

_MOST_INSET = 3


def best_first_click(request: GenerateRequest) -> Cell:
    """It is in the part of the default first click, and has no more neighbours, so the mines still fit."""
    topology, default = request.board_topology, request.board_topology.default_first_click
    # A board that needs no guess is won from anywhere, and limits are easiest to meet from the default.
    if request.strategy is Strategy.NO_GUESS or request.has_limits:
        return default
    in_part, _ = topology.adjacency.part_around(*default)
    neighbour_counts = {
        (index % topology.width, index // topology.width): len(topology.adjacency.neighbours_of(index))
        for index, is_in in enumerate(in_part)
        if is_in
    }
    if request.strategy is not Strategy.OPENING:
        return min(neighbour_counts, key=neighbour_counts.__getitem__)  # It is the likeliest to show a zero.
    # From here the opening often reaches the corner, where a guess might otherwise be left.
    near_corner = _inset(topology.width), _inset(topology.height)
    return near_corner if neighbour_counts.get(near_corner) == neighbour_counts[default] else default


def _inset(side: int) -> int:
    return min((side + 2) // 4, _MOST_INSET)
