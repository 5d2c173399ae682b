"""A solved position, drawn for people."""

from collections.abc import Sequence

from solver_core.board import Cell, Position
from solver_core.errors import InvalidRequest
from solver_core.formats.drawing import svg, terminal
from solver_core.formats.drawing.tiles import Probabilities, solution_tiles
from solver_core.formats.results import PLAIN_TEXT, SVG, Written


def draw_solution(
    position: Position,
    verdicts: bytes,
    probabilities: Probabilities | None,
    best_cell: Cell | None,
    format: str,
    steps: Sequence[str] = (),
) -> Written:
    """`format` is `text`, a grid for the terminal with `steps` below it, or `svg`, a heat map."""
    tiles = solution_tiles(position, verdicts, probabilities)
    if format == "text":
        grid = terminal.draw_grid(tiles, best_cell, "best move")
        reasons = "".join(f"{number}. {step}\n" for number, step in enumerate(steps, 1))
        return Written((f"{grid}\n{reasons}" if steps else grid).encode(), PLAIN_TEXT, "txt")
    if format == "svg":
        title = f"Minesweeper position, {position.width}x{position.height}, with the risk of each hidden cell"
        return Written(svg.draw_tiles(tiles, best_cell, "best move", title).encode(), SVG, "svg")
    raise InvalidRequest("A solution can be drawn as text or svg.")
