"""Reads grids as people type them.

`lines.py` finds the lines that hold rows, `row_splitting.py` lists the ways to split those into cells, and
`bare_grids.py` chooses one. `text_positions.py` and `text_layouts.py` say what the symbols mean.
"""
