"""A small board of each kind of topology, for the tests of games, batches and the environment."""

import pytest

from solver_core.board import Topology

SIZE = {"width": 8, "height": 6}
_TRIANGLES = Topology(8, 6, "triangle")
GRAPH = {
    "neighbours": _TRIANGLES.neighbour_lists(),
    "outlines": [list(map(list, each)) for each in _TRIANGLES.outlines()],
}
BARE_GRAPH = {"neighbours": Topology(8, 6, "hex").neighbour_lists()}
OFFSETS = {"offsets": [[0, -1], [-2, 0], [-1, 0], [1, 0], [2, 0], [0, 1]]}
MASK = ["########", "########", "#.######", "########", "########", ".######."]

KINDS = {
    "wrapped": {"wrap": True},
    "hex": {"topology": "hex"},
    "wrapped triangle": {"topology": "triangle", "wrap": True},
    "offsets": {"topology": OFFSETS},
    "graph": {"topology": GRAPH},
}
MASKED = {
    "masked knight": {"topology": "knight", "mask": MASK},
    "masked graph": {"topology": BARE_GRAPH, "mask": MASK},
}

on_each_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
on_each_kind_and_mask = pytest.mark.parametrize("kind", (KINDS | MASKED).values(), ids=list(KINDS | MASKED))


def stated_in(document):
    return {name: document[name] for name in ("topology", "wrap") if name in document}
