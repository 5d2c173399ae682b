"""Dealing layouts, and checking a board whose layout is known.

`dealer` makes the candidates, `judging` holds them to a request's limits, and `stirring` and `climbing`
change one that misses them. They all ask a `Checker`, which holds the layout: that of square/deal on squares,
and `graph_checker` on any other grid.
"""
