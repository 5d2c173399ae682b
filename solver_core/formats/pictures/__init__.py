"""Reads a position from a screenshot. docs/pictures.md describes the steps, and names the module of each."""

from solver_core.formats.box import Box
from solver_core.formats.pictures import reading
from solver_core.formats.pictures.reading import PictureReading
from solver_core.isolation import isolated

read_picture = isolated(reading.read_picture)

__all__ = ["Box", "PictureReading", "read_picture"]
