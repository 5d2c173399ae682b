"""Boards and solutions, drawn for a terminal or as SVG."""
