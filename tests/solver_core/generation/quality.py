"""Two measures of how much a layout's mines cluster, for the tests and the benchmarks."""

from solver_core.board import Layout


def clumping(layout: Layout) -> float:
    """The share of mines among the neighbours of mines, against that of a random deal."""
    beside_mines = [layout[near] for mine in layout.mine_cells for near in layout.neighbours(mine)]
    at_random = (layout.mines - 1) / (len(layout.cells) - 1)
    return sum(beside_mines) / len(beside_mines) / at_random


def buried_share(layout: Layout) -> float:
    """The share of mines with only mines around them."""
    buried = sum(all(layout[near] for near in layout.neighbours(mine)) for mine in layout.mine_cells)
    return buried / layout.mines
