"""A solved position, drawn for people."""

from solver_core.board import Cell, Position
from solver_core.errors import InvalidRequest
from solver_core.formats import svg, terminal
from solver_core.formats.results import PLAIN_TEXT, SVG, Written
from solver_core.formats.tiles import Probabilities, solution_tiles


def draw_solution(
    position: Position,
    verdicts: bytes,
    probabilities: Probabilities | None,
    best_cell: Cell | None,
    format: str,
) -> Written:
    """`format` is `text`, a grid for the terminal, or `svg`, a heat map."""
    tiles = solution_tiles(position, verdicts, probabilities)
    if format == "text":
        return Written(terminal.draw_grid(tiles, best_cell, "best move").encode(), PLAIN_TEXT, "txt")
    if format == "svg":
        title = f"Minesweeper position, {position.width}x{position.height}, with the risk of each hidden cell"
        return Written(svg.draw_tiles(tiles, best_cell, "best move", title).encode(), SVG, "svg")
    raise InvalidRequest("A solution can be drawn as text or svg.")
