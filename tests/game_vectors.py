"""Games worked out from the rules. A move is its action, x and y, then the position and state after it."""

import json
from pathlib import Path

from solver_core.board import Layout

VECTORS = json.loads(Path(__file__).with_suffix(".json").read_text())


def layout_of(rows):
    mines, voids = (bytes(symbol == wanted for symbol in "".join(rows)) for wanted in "*~")
    return Layout(len(rows[0]), len(rows), mines, voids)


def seen_in(game):
    return ["/".join(game.position.rows), "won" if game.won else "lost" if game.lost else "playing"]
