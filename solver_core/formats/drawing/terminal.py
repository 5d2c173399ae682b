"""Tiles as a grid of text, with coordinates along the edges."""

from collections.abc import Callable

from solver_core.board import Cell
from solver_core.formats.drawing.tiles import BLANK, Tile, Tiles, has_probabilities, key

Paint = Callable[[str, Tile | None], str]
"""Colours the text of a tile, or of a coordinate if there is no tile."""

_RULER_STEP = 5


def _unpainted(text: str, tile: Tile | None) -> str:
    return text


def draw_grid(
    tiles: Tiles, marked: Cell | None, mark_name: str, paint: Paint = _unpainted, columns: int | None = None
) -> str:
    """The `marked` cell is bracketed. To fit `columns`, percent signs go first; then the grid is folded."""
    width = len(tiles[0])
    margin = len(str(len(tiles) - 1))
    room = None if columns is None else columns - margin - 1
    if room is not None and width * _pitch(tiles) > room:
        tiles = [[tile._replace(label=tile.label.rstrip("%")) for tile in row] for row in tiles]
    pitch = _pitch(tiles)
    fold_count = 1 if room is None else -(-width // max(room // pitch, 1))
    fold_width = -(-width // fold_count)
    lines = []
    for start in range(0, width, fold_width):
        xs = range(start, min(start + fold_width, width))
        lines.append(paint(" " * margin + _ruler(xs, pitch), None))
        for y, row in enumerate(tiles):
            marked_x = marked[0] if marked and marked[1] == y else None
            lines.append(paint(f"{y:>{margin}}", None) + _row(row, xs, marked_x, pitch, paint))
        lines.append("")
    return "\n".join(lines + _key(tiles, mark_name if marked else None, paint)).rstrip() + "\n"


def _pitch(tiles: Tiles) -> int:
    return 1 + max(len(tile.label) for row in tiles for tile in row)


def _ruler(xs: range, pitch: int) -> str:
    step = 1 if len(str(xs[-1])) < pitch else _RULER_STEP
    ruler = ""
    for x in xs:
        if x % step == 0:
            ruler += str(x).rjust((x - xs.start + 1) * pitch - len(ruler))
    return ruler


def _row(row: list[Tile], xs: range, marked_x: int | None, pitch: int, paint: Paint) -> str:
    text = ""
    gap = " "
    for x in xs:
        label = row[x].label.rjust(pitch - 1)
        text += ("[" if x == marked_x else gap) + (label if row[x] == BLANK else paint(label, row[x]))
        gap = "]" if x == marked_x else " "
    return (text + gap).rstrip()


def _key(tiles: Tiles, mark_name: str | None, paint: Paint) -> list[str]:
    symbols = [f"{paint(tile.label, tile)} {meaning}" for tile, meaning in key(tiles)]
    marks = [f"[ ] {mark_name}"] if mark_name else []
    lines = (
        [symbols, ["01 to 99: % chance of a mine", *marks]] if has_probabilities(tiles) else [symbols + marks]
    )
    return ["   ".join(line) for line in lines if line]
