"""Plays a known layout in rounds, to say how hard it is. Begin with rounds.pxd.

It works on the grid of exact/knowledge.pxd, so it assumes eight neighbours. The patterns of lessons.pxd that
are lines of clues exist only on the square grid.
"""
