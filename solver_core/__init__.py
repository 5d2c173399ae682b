"""Minesweeper itself. It is internal: `noguess` is the public Python API."""
