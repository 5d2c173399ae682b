"""A request as it is stored: a JSON object of its parameters.

The same bytes key the cache and fingerprint a batch, so a request keeps its payload in every release. That is
why a parameter is left out while it is at its default: adding one changes no payload.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import orjson

from noguess.schemas.parameters import Values
from solver_core.board import POSITION_VALUES, VOID_SYMBOL, Layout, Position
from solver_core.parameters import parameters_of

T = TypeVar("T")

_GRIDS = (Layout, Position)
_LETTERS = b"0123456789abdefghijkl"
_TO_LETTERS = bytes.maketrans(POSITION_VALUES, _LETTERS)
_FROM_LETTERS = bytes.maketrans(_LETTERS, POSITION_VALUES)


def stored_request(request: Any, always: str = "") -> Values:
    """`always` names the parameters that the released format has even at their defaults. It never grows."""
    kept, stored = always.split(), {}
    for each in parameters_of(request.__class__):
        if (value := getattr(request, each.name)) != each.default or each.name in kept:
            stored[each.name] = encode_grid(value) if isinstance(value, _GRIDS) else value
    return stored


def restored_request(request_type: Callable[..., T], stored: Values) -> T:
    grids = {
        each.name: each.kind(*decode_grid(stored[each.name]))
        for each in parameters_of(request_type)
        if each.kind in _GRIDS
    }
    return request_type(**stored | grids)


def encode_payload(value: object) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:  # An integer past 64 bits, or half a surrogate pair.
        return json.dumps(value).encode()


def encode_grid(grid: Layout | Position) -> Values:
    """Voids go among the cells, so that an earlier release refuses the grid and cannot misread it."""
    if isinstance(grid, Layout) and grid.voids:
        letters = grid.symbols(safe="0", mine="1")
    else:
        letters = grid.cells.translate(_TO_LETTERS).decode()
    stored: Values = {"width": grid.width, "height": grid.height, "cells": letters}
    if isinstance(grid, Position) and (grid.continues or grid.uncertain_cells):
        stored["unseen"] = [grid.continues, sorted(grid.uncertain_cells)]
    return stored


def decode_grid(stored: Values) -> tuple[Any, ...]:
    """The arguments of the `Layout` or the `Position` that `encode_grid` was given."""
    width, height, letters = stored["width"], stored["height"], stored["cells"]
    cells = letters.replace(VOID_SYMBOL, "0").encode().translate(_FROM_LETTERS)
    if VOID_SYMBOL in letters:
        return width, height, cells, bytes(letter == VOID_SYMBOL for letter in letters)
    if "unseen" in stored:
        sides, uncertain_cells = stored["unseen"]
        return width, height, cells, tuple(sides), frozenset(map(tuple, uncertain_cells))
    return width, height, cells
