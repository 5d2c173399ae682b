"""Grids as people type them. typed_grids.py joins the steps, from lines to rows of symbols."""
