"""A cell, and the byte that stands for it in the grids that the kernels take. See also cells.pxd."""

Cell = tuple[int, int]
"""`(x, y)`, zero-based from the top left."""

HIDDEN = 9
"""The value of a position's cell that is neither opened nor flagged. Opened cells are 0 to 8."""

FLAG = 10
"""The value of a position's cell that the player has flagged."""

VOID = 11
"""The value of a cell that is no part of the board: it is safe, and shows no number."""

MINE = 12
"""The value of a mine in `Layout.numbers`."""

KNOWN_SAFE = 13
"""The value of a position's cell that is known to be safe, and shows no number."""
