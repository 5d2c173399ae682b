"""Reads a position from a screenshot. docs/pictures.md describes the steps, and names the module of each."""

from solver_core.pictures.decoding import MAX_PIXELS, check_picture
from solver_core.pictures.grid import Box
from solver_core.pictures.reading import PictureReading, read_picture

__all__ = ["MAX_PIXELS", "Box", "PictureReading", "check_picture", "read_picture"]
