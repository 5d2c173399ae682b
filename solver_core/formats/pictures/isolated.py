"""The picture reader, in a process that can be ended: a picture's decoder cannot be interrupted."""

from solver_core.formats.pictures import reading
from solver_core.isolation import isolated

read_picture = isolated(reading.read_picture)
