from solver_core.board import Cell
from solver_core.kernels.adjacency import Adjacency
from solver_core.kernels.budget import Budget

def repair_deal(
    adjacency: Adjacency,
    mines: int,
    first_click: Cell,
    stream: tuple[int, int, int],
    with_pairs: bool,
    planted_logic: int,
    range_3bv: tuple[int, int],
    budget: Budget,
) -> bytes | None:
    """The cells of one repaired layout, or None if this deal came to nothing.

    `stream` is the generator's index, the seed's key and the deal's number. `planted_logic` is the rank of
    the rule set that one step should need. Nothing is planted for 0, or off the square grid. The caller
    checks the layout: it is likely to be as asked, not certain. The board's cells must be connected.
    """
