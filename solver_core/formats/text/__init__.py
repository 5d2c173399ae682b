"""Grids as people type them. bare_grids.py joins the steps, from lines to rows of symbols."""
