"""Games worked out from the rules. A move is its action, x and y, then the position and state after it."""

import json
from pathlib import Path

from solver_core.board import Layout, Topology

VECTORS = json.loads(Path(__file__).with_suffix(".json").read_text())


def layout_of(rows, topology="square", wrap=False):
    mines, voids = (bytes(symbol == wanted for symbol in "".join(rows)) for wanted in "*~")
    return Layout.on(Topology(len(rows[0]), len(rows), topology, wrap, voids), mines)


def geometry_of(vector):
    return {name: vector[name] for name in ("topology", "wrap") if name in vector}


def seen_in(game):
    return ["/".join(game.position.rows), "won" if game.won else "lost" if game.lost else "playing"]
