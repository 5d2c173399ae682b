"""The state of a line of reasoning, and the searches for its next step. Begin with reasoner.pyi.

It works on the grid of exact/knowledge.pxd, so it assumes eight neighbours. The 1-2-1 and the 1-2-2-1 of
searches.pxd exist only on the square grid.
"""
