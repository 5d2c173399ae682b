"""Makes frozen dataclasses without their `__init__`, which would add over a tenth to a beginner board."""

from cpython.object cimport PyObject_GenericSetAttr as put


def unchecked(kind, topology, bytes cells not None, **others):
    grid = object.__new__(kind)
    put(grid, "width", topology.width)
    put(grid, "height", topology.height)
    put(grid, "cells", cells)
    put(grid, "topology", topology)
    for name, value in others.items():
        put(grid, name, value)
    return grid


def filled(kind, *values):
    cdef tuple names = kind.__slots__
    if len(values) != len(names):
        raise TypeError(f"{kind.__name__} has {len(names)} fields, not {len(values)}.")
    record = object.__new__(kind)
    for index in range(len(names)):
        put(record, names[index], values[index])
    return record
