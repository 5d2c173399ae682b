"""Tiles as a grid of text, with coordinates along the edges."""

from collections.abc import Callable

from solver_core.board import Cell, NamedTiling
from solver_core.formats.drawing.tiles import (
    BLANK,
    Look,
    Tile,
    Tiles,
    has_probabilities,
    key,
    note_on_neighbours,
)
from solver_core.formats.text.topology_lines import statement_of

Paint = Callable[[str, Tile | None], str]
"""Colours the text of a tile, or of a coordinate if there is no tile."""

_RULER_STEP = 5


def _unpainted(text: str, tile: Tile | None) -> str:
    return text


def draw_grid(
    tiles: Tiles, marked: Cell | None, mark_name: str, paint: Paint = _unpainted, columns: int | None = None
) -> str:
    """The `marked` cell is bracketed. To fit `columns`, percent signs go first; then the grid is folded.

    The odd columns of hexagons stand a line lower, and triangles have their slanting sides between them.
    """
    width = len(tiles[0])
    margin = len(str(len(tiles) - 1))
    room = None if columns is None else columns - margin - 1
    if room is not None and width * _pitch(tiles) > room and not _has_two_digit_clue(tiles):
        rows = [[tile._replace(label=tile.label.rstrip("%")) for tile in row] for row in tiles]
        tiles = Tiles(rows, tiles.topology)
    pitch = _pitch(tiles)
    fold_count = 1 if room is None else -(-width // max(room // pitch, 1))
    fold_width = -(-width // fold_count)
    lines = []
    for start in range(0, width, fold_width):
        xs = range(start, min(start + fold_width, width))
        lines.append(paint(" " * margin + _ruler(xs, pitch), None))
        for y, row in enumerate(tiles):
            marked_x = marked[0] if marked and marked[1] == y else None
            label = paint(f"{y:>{margin}}", None)
            if tiles.topology.tiling is NamedTiling.HEX:
                upper, lower = (_half_row(row, half, xs, marked_x, pitch, paint) for half in (0, 1))
                lines += [label + upper, " " * margin + lower]
            else:
                sides = ("\\/", "/\\")[y % 2] if tiles.topology.tiling is NamedTiling.TRIANGLE else "  "
                lines.append(label + _row(row, xs, marked_x, pitch, paint, sides))
        lines.append("")
    return "\n".join(lines + _key(tiles, mark_name if marked else None, paint)).rstrip() + "\n"


def _has_two_digit_clue(tiles: Tiles) -> bool:
    """Beside one, a chance must keep its percent sign."""
    return any(tile.look is Look.OPENED and len(tile.label) > 1 for tile in set().union(*tiles))


def _pitch(tiles: Tiles) -> int:
    return 1 + max(len(tile.label) for row in tiles for tile in row)


def _ruler(xs: range, pitch: int) -> str:
    step = 1 if len(str(xs[-1])) < pitch else _RULER_STEP
    ruler = ""
    for x in xs:
        if x % step == 0:
            ruler += str(x).rjust((x - xs.start + 1) * pitch - len(ruler))
    return ruler


def _row(
    row: list[Tile], xs: range, marked_x: int | None, pitch: int, paint: Paint, sides: str = "  "
) -> str:
    """`sides` has what stands to the left of an even column, and of an odd one."""
    text = ""
    gap = sides[xs.start % 2]
    for x in xs:
        label = row[x].label.rjust(pitch - 1)
        text += ("[" if x == marked_x else gap) + (label if row[x] == BLANK else paint(label, row[x]))
        gap = "]" if x == marked_x else sides[(x + 1) % 2]
    return (text + gap).rstrip()


def _half_row(row: list[Tile], half: int, xs: range, marked_x: int | None, pitch: int, paint: Paint) -> str:
    """Only the even columns, or only the odd ones."""
    shown = [tile if x % 2 == half else BLANK for x, tile in enumerate(row)]
    return _row(shown, xs, marked_x if marked_x is not None and marked_x % 2 == half else None, pitch, paint)


def _key(tiles: Tiles, mark_name: str | None, paint: Paint) -> list[str]:
    symbols = [f"{paint(tile.label, tile)} {meaning}" for tile, meaning in key(tiles)]
    marks = [f"[ ] {mark_name}"] if mark_name else []
    lines = (
        [symbols, ["01 to 99: % chance of a mine", *marks]] if has_probabilities(tiles) else [symbols + marks]
    )
    if not tiles.topology.is_square:
        lines.append(list(filter(None, [statement_of(tiles.topology), note_on_neighbours(tiles.topology)])))
    return ["   ".join(line) for line in lines if line]
