"""A request as it is stored: a JSON object of its parameters.

The same bytes key the cache and fingerprint a batch, so a request keeps its payload in every release. That is
why a parameter is left out while it is at its default: adding one changes no payload.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import orjson

from noguess.schemas.parameters import Values
from noguess.schemas.topologies import tiling_json
from solver_core.board import (
    POSITION_VALUES,
    SQUARE,
    VOID_SYMBOL,
    Layout,
    Position,
    Topology,
    read_tiling,
    tiling_as_json,
    topology_of,
)
from solver_core.board.tilings import Graph, Offsets
from solver_core.parameters import parameters_of

T = TypeVar("T")
AnyGrid = TypeVar("AnyGrid", Layout, Position)

_GRIDS = (Layout, Position)
_LETTERS = b"0123456789abdefghijkl"
_TO_LETTERS = bytes.maketrans(POSITION_VALUES, _LETTERS)
_FROM_LETTERS = bytes.maketrans(_LETTERS, POSITION_VALUES)


def stored_request(request: Any, always: str = "") -> Values:
    """For `encode_payload`. A tiling stays as it is, so a request made from these values need not read it.

    `always` names the parameters that the released format has even at their defaults. It never grows.
    """
    kept, stored = always.split(), {}
    for each in parameters_of(request.__class__):
        if (value := getattr(request, each.name)) != each.default or each.name in kept:
            stored[each.name] = encode_grid(value) if isinstance(value, _GRIDS) else value
    return stored


def with_geometry(stored: Values, geometry: bool) -> Values:
    """A task's `geometry` is no part of its request, but is stored among the request's values."""
    return stored | {"geometry": True} if geometry else stored


def restored_request(request_type: Callable[..., T], stored: Values) -> T:
    grids = {
        each.name: decode_grid(each.kind, stored[each.name])
        for each in parameters_of(request_type)
        if each.kind in _GRIDS
    }
    return request_type(**stored | grids)


def encode_payload(value: object) -> bytes:
    """JSON, in which a tiling has the form that `topology` takes."""
    try:
        return orjson.dumps(value, _tiling_fragment, orjson.OPT_PASSTHROUGH_DATACLASS)
    except orjson.JSONEncodeError:  # An integer past 64 bits, or half a surrogate pair.
        return json.dumps(value, default=lambda each: tiling_as_json(_only_tiling(each))).encode()


def _tiling_fragment(value: object) -> orjson.Fragment:
    return tiling_json(_only_tiling(value))


def _only_tiling(value: object) -> Offsets | Graph:
    if not isinstance(value, Offsets | Graph):
        raise TypeError(f"A {type(value).__name__} has no form in JSON.")
    return value


def stored_topology(topology: Topology) -> Values:
    """`topology` and `wrap`, each unless it is at its default. It is for `encode_payload`."""
    stored: Values = {} if topology.tiling is SQUARE else {"topology": topology.tiling}
    return stored | {"wrap": True} if topology.wrap else stored


def restored_topology(width: int, height: int, stored: Values) -> Topology:
    """From values that may have those of `stored_topology`. It has no voids."""
    tiling = read_tiling(stored.get("topology", SQUARE), width, height)
    return topology_of(width, height, tiling, stored.get("wrap", False))


def encode_grid(grid: Layout | Position) -> Values:
    """Voids and the topology go inside `cells`, so that an earlier release fails and cannot misread it."""
    if isinstance(grid, Layout) and grid.voids:
        letters = grid.symbols(safe="0", mine="1")
    else:
        letters = grid.cells.translate(_TO_LETTERS).decode()
    stored: Values = {"width": grid.width, "height": grid.height, "cells": letters}
    if not grid.topology.is_square:
        stored["cells"] = {"letters": letters, **stored_topology(grid.topology)}
    if isinstance(grid, Position) and (grid.continues or grid.uncertain_cells):
        stored["unseen"] = [grid.continues, sorted(grid.uncertain_cells)]
    return stored


def decode_grid(kind: type[AnyGrid], stored: Values) -> AnyGrid:
    """The `Layout` or the `Position` that `encode_grid` was given."""
    width, height, letters = stored["width"], stored["height"], stored["cells"]
    rest: Values = {}
    if not isinstance(letters, str):
        rest["topology"], letters = restored_topology(width, height, letters), letters["letters"]
    if VOID_SYMBOL in letters:
        rest["voids"] = bytes(letter == VOID_SYMBOL for letter in letters)
    if "unseen" in stored:
        sides, uncertain_cells = stored["unseen"]
        rest |= {"continues": tuple(sides), "uncertain_cells": frozenset(map(tuple, uncertain_cells))}
    return kind(width, height, letters.replace(VOID_SYMBOL, "0").encode().translate(_FROM_LETTERS), **rest)
