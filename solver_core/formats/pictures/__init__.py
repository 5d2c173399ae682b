"""Reads a position from a screenshot. screenshots.py is the way in, and reading.py joins the steps."""
