"""`topology`, `wrap` and `geometry`, in requests and in replies."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import orjson
from marshmallow.fields import Boolean, Field, Float, Integer, List

from noguess.problems import Document
from noguess.schemas.parameters import Switch, TopologyField, Values, about
from noguess.schemas.replies import Reply, grid_of, or_null, pair_of
from solver_core.board import SQUARE, Tiling, Topology, tiling_as_json
from solver_core.board.tilings import Graph
from solver_core.formats.stated_topology import StatedTopology, given_topology
from solver_core.generation.request import TOPOLOGIES, WRAP

TOPOLOGY_FIELDS = ("topology", "wrap", "neighbours", "outlines")
"""All that `topology_fields` may give."""

_MOST_CELLS_INLINE = 1000
"""Their geometry takes about as long to write as the default `inline_budget` lasts."""
_BYTES_A_NEIGHBOUR = 4
_BYTES_A_CORNER = 22
_MOST_NAMED_CORNERS = 6


def topology_parameters() -> tuple[TopologyField, Switch, Switch]:
    """In the body of a schema: `topology, wrap, geometry = topology_parameters()`."""
    return (
        TopologyField(f"{TOPOLOGIES} Outside JSON, an object is given as its text.", default=str(SQUARE)),
        Switch(**about(WRAP, default=False)),
        Switch(**about("Add `neighbours` and `outlines`, from which any board can be drawn.", default=False)),
    )


def topology_given(values: Values) -> StatedTopology:
    """For the `Context` in which a board is read. An input that states another is then refused."""
    return given_topology(values.get("topology"), values.get("wrap"))


class TopologyReply(Reply):
    """A reply that has `topology_fields`."""

    topology = TopologyField("Unless it is `square`.")
    wrap = Boolean(**about("Only if opposite edges join."))
    neighbours = grid_of(
        Integer(), **about("With `geometry`: for each cell in reading order, its neighbours' indexes.")
    )
    outlines = List(
        List(pair_of(Float())),
        **or_null(
            "With `geometry`: the corners of each cell, with y growing downwards. A void has none. Null for "
            "a graph that was given without them."
        ),
    )

    def on_bind_field(self, field_name: str, field_obj: Field[Any]) -> None:
        field_obj.required = field_name not in (*self.optional, *TOPOLOGY_FIELDS)


def topology_fields(topology: Topology, geometry: bool = False) -> Mapping[str, Any]:
    """For a document that orjson will write. It is empty for plain squares without `geometry`."""
    if topology.is_square and not geometry:
        return {}
    fields: Document = {} if topology.tiling is SQUARE else {"topology": tiling_json(topology.tiling)}
    if topology.wrap:
        fields["wrap"] = True
    return fields | _geometry_fields(topology) if geometry else fields


@lru_cache(maxsize=4)
def tiling_json(tiling: Tiling) -> orjson.Fragment:
    """Cached, because one graph goes into the cache key, the stored work and the reply."""
    return orjson.Fragment(orjson.dumps(tiling_as_json(tiling)))


@lru_cache(maxsize=2)
def _geometry_fields(topology: Topology) -> Document:
    """Cached, because every line of a batch and every move of a game may ask for the same."""
    return {
        "neighbours": orjson.Fragment(orjson.dumps(topology.neighbour_lists())),
        "outlines": orjson.Fragment(orjson.dumps(topology.outlines())),
    }


def has_quick_geometry(topology: Topology) -> bool:
    """Whether a web process may write it inside a request. No budget counts that work."""
    return topology.width * topology.height <= _MOST_CELLS_INLINE


def bytes_for_topology(topology: Topology, geometry: bool = False) -> int:
    """For `result_bytes`: the most that `topology_fields` take once compressed, even with random numbers."""
    tiling, cells = topology.tiling, topology.width * topology.height
    is_graph = isinstance(tiling, Graph)
    corners = sum(tiling.corner_counts) if isinstance(tiling, Graph) else _MOST_NAMED_CORNERS * cells // 4
    neighbours = cells * (topology.most_neighbours + 1)
    return (is_graph + geometry) * (_BYTES_A_NEIGHBOUR * neighbours + _BYTES_A_CORNER * corners)
