"""What the player sees, as text like the terminal's and as pixels like the SVG picture's."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from solver_core.board import Cell, Position
from solver_core.formats.drawing.svg import CLUE_COLOURS, FILLS, MARK, PAPER, PITCH, PLATE
from solver_core.formats.drawing.terminal import draw_grid
from solver_core.formats.drawing.tiles import BLANK, MINE, Tile, Tiles, solution_tiles

_FINE = 4
"""Pillow's shapes have jagged edges, so a tile is drawn this many times too large and then reduced."""


def game_tiles(position: Position, hit_mines: Iterable[Cell]) -> Tiles:
    tiles = solution_tiles(position, verdicts=bytes(len(position.cells)), probabilities=None)
    for x, y in hit_mines:
        tiles[y][x] = MINE
    return tiles


def draw_text(tiles: Tiles, last_move: Cell | None) -> str:
    """The key under the grid is left out: it would call a hidden cell undecided, and nothing was solved."""
    grid, _, _key = draw_grid(tiles, last_move, "last move").partition("\n\n")
    return grid.rstrip() + "\n"


def draw_frame(tiles: Tiles, last_move: Cell | None) -> NDArray[np.uint8]:
    frame = np.empty((len(tiles), PITCH, len(tiles[0]), PITCH, 3), np.uint8)
    for y, row in enumerate(tiles):
        for x, tile in enumerate(row):
            frame[y, :, x] = _pixels(tile, is_marked=(x, y) == last_move)
    return frame.reshape(len(tiles) * PITCH, -1, 3)


@cache
def _pixels(tile: Tile, is_marked: bool) -> NDArray[np.uint8]:
    side = PITCH * _FINE
    image = Image.new("RGB", (side, side), PAPER if tile == BLANK else PLATE)
    pen = ImageDraw.Draw(image)
    if tile != BLANK:
        face = (_FINE, _FINE, side - _FINE - 1, side - _FINE - 1)
        pen.rounded_rectangle(face, 4 * _FINE, FILLS[tile.look], MARK if is_marked else None, 2 * _FINE)
    if tile == MINE:
        _draw_mine(pen, side / 2)
    elif tile.label.isdigit():
        colour, font = CLUE_COLOURS[int(tile.label) - 1], ImageFont.load_default(19 * _FINE)
        pen.text((side / 2, side / 2), tile.label, colour, font, anchor="mm", stroke_width=_FINE // 2)
    return np.asarray(image.reduce(_FINE))


def _draw_mine(pen: ImageDraw.ImageDraw, centre: float) -> None:
    pen.circle((centre, centre), 5.5 * _FINE, PAPER)
    for reach_x, reach_y in ((8.5, 0), (0, 8.5), (6, 6), (6, -6)):
        x, y = reach_x * _FINE, reach_y * _FINE
        pen.line((centre - x, centre - y, centre + x, centre + y), PAPER, 2 * _FINE)
