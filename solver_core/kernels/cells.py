"""A cell, and the byte that stands for it in the grids that the kernels take. See also cells.pxd."""

Cell = tuple[int, int]
"""`(x, y)`, zero-based from the top left."""

HIDDEN = 9
"""The value of a position's cell that is neither opened nor flagged."""

FLAG = 10
"""The value of a position's cell that the player has flagged."""

VOID = 11
"""The value of a cell that is no part of the board: it is safe, and shows no number."""

MINE = 12
"""The value of a mine in `Layout.numbers`."""

KNOWN_SAFE = 13
"""The value of a position's cell that is known to be safe, and shows no number."""

CLUE_9 = 14
"""The value of an opened cell that shows 9. Those for 10 to 16 follow it; 0 to 8 stand for themselves."""

CLUES = bytes([*range(9), *range(CLUE_9, CLUE_9 + 8)])
"""The value of an opened cell, by its number: `CLUES[n]` stands for n, and `CLUES.index(value)` reads it."""
