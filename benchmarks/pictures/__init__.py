"""Draws boards, fits the picture reader on them, and measures it. See docs/pictures.md."""
