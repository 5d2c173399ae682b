"""Reads a position from a screenshot. It holds no game's art, so a skin need not be known to it.

`screenshots.py` is the entry point, and `reading.py` runs these steps in a process of its own:

1. Decode the file, upright and in RGB: `decoding`.
2. Find squares in which long edges repeat both across and down: `search`, `edges`, `repeats`.
3. Fit the pitch, which is the size of a cell, to a fraction of a pixel, and grow the grid while its rows are
   like the rest: `lattice`, `lines`, `grid_growth`, `unlined_cells`.
4. Read each cell's glyph with a small convolutional network: `cells`, `glyphs`.
5. Tell hidden cells from zeros, by what the clues need and then by their backgrounds: `blanks`,
   `backgrounds`.
6. List the cells in doubt, and check the clues with the solver: `doubts`, `repeated_glyphs`, `best_matches`,
   `plausibility`. A clue that does not fit is listed as uncertain, and is never changed to fit.
7. Find the sides on which the board may go on, and read the mine counter: `sides`, `counter`.

A cell's face is the colour behind its glyph, its rim is its outermost pixels, and its mark is what is drawn
on it, as pixels.
"""
