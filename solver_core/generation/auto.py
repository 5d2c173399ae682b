"""The rule by which `auto` picks a method. It is part of version 1, and may never change."""

from solver_core.generation.request import GenerateRequest, Method


def choose_method(request: GenerateRequest) -> Method:
    return Method.UNIFORM if 9 * request.mines <= 2 * request.width * request.height else Method.REPAIR
