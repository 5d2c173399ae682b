"""Choosing a guess, and playing whole games. Begin with adviser.pxd.

All of it works on the grid of exact/knowledge.pxd, so it assumes eight neighbours. These parts would be wrong
on any grid but the square one: the 50/50 shapes of `forced_guesses`, `mark_doubtful` in `dead_cells`, the
choice of interior cells in `lookahead`, the fitted `weights`, and the network with its inputs.
"""
