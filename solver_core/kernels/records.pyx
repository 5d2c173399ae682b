"""Fills frozen dataclasses at the speed of C.

Their own __init__ sets each field through `object.__setattr__`. For a beginner board's request and
result, that takes several times as long as dealing and solving the board.
"""

from cpython.object cimport PyObject_GenericSetAttr

cdef object new_object = object.__new__


def fill(record, *values):
    return set_fields(record, values)


def build(type kind, *values):
    return set_fields(new_object(kind), values)


cdef set_fields(record, tuple values):
    cdef tuple names = type(record).__match_args__
    cdef Py_ssize_t index
    if len(values) != len(names):
        raise TypeError(f"{type(record).__name__} has {len(names)} fields, not {len(values)}")
    for index in range(len(names)):
        PyObject_GenericSetAttr(record, names[index], values[index])
    return record
