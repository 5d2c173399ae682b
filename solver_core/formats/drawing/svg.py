"""Tiles as an SVG picture. It has no style sheet, script or link, so that any page may embed it."""

from collections.abc import Iterator
from functools import cache

from solver_core.board import Cell, Layout
from solver_core.formats.drawing import tiles as tile_set
from solver_core.formats.drawing.tiles import Look, Tile, Tiles

PITCH = 28
_MARGIN = 26
_KEY_LINE = 24
_MIN_WIDTH = 190

PAPER, _INK, _FAINT_INK, MARK = "#ffffff", "#1e293b", "#64748b", "#2563eb"
_RED, PLATE = "#b91c1c", "#94a3b8"
FILLS = {
    Look.OPENED: "#f1f5f9",
    Look.HIDDEN: "#b6c2d2",
    Look.FLAGGED: "#d3dbe6",
    Look.SAFE: "#15803d",
    Look.MINE: _RED,
}
CLUE_COLOURS = ("#1d4ed8", "#15803d", "#dc2626", "#312e81", "#7f1d1d", "#0e7490", "#111827", "#4b5563")
# Lightness falls steadily along the scale, so that it reads without colour too.
_HEAT = ((254, 249, 195), (253, 186, 116), (244, 114, 94))

_MINE = (
    '<circle cx="14" cy="14" r="5.5" fill="#fff"/>'
    '<path d="M14 5.5v17M5.5 14h17M8.3 8.3l11.4 11.4M19.7 8.3L8.3 19.7" '
    'stroke="#fff" stroke-width="1.8" stroke-linecap="round"/>'
)
_FLAG = '<path d="M9 6h2l10 4.5L11 15v7H9z" fill="{}"/>'
_TICK = '<path d="M8 14.5l4 4 8-9" fill="none" stroke="#fff" stroke-width="2.6" stroke-linecap="round"/>'
_DOTTED_ZERO = Tile("0", Look.OPENED)
"""On a board with voids a zero has a dot, or it could be taken for one."""
_PICTURES = {
    _DOTTED_ZERO: f'<circle cx="14" cy="14" r="2" fill="{PLATE}"/>',
    tile_set.NO_NUMBER: f'<path d="M10 14h8" stroke="{_FAINT_INK}" stroke-width="2"/>',
    tile_set.ZERO: "",
    tile_set.UNKNOWN: "",
    tile_set.MINE: _MINE,
    tile_set.SAFE: _TICK,
    tile_set.FLAGGED_MINE: _FLAG.format(_RED),
    tile_set.UNPROVED_FLAG: _FLAG.format(_INK) + f'<text x="20" y="25" font-size="11" fill="{_INK}">?</text>',
    tile_set.WRONG_FLAG: _FLAG.format("#fff") + '<path d="M5 23L23 5" stroke="#fde047" stroke-width="2.4"/>',
}


def draw_layout(layout: Layout, first_click: Cell | None) -> str:
    title = f"Minesweeper board, {layout.width}x{layout.height} with {layout.mines} mines"
    return draw_tiles(tile_set.layout_tiles(layout), first_click, "first click", title)


def draw_tiles(tiles: Tiles, marked: Cell | None, mark_name: str, title: str) -> str:
    """Each distinct tile is defined once and then placed, which keeps a huge board's picture small."""
    width = max(len(tiles[0]) * PITCH + 2 * _MARGIN, _MIN_WIDTH)
    grid_bottom = _MARGIN + len(tiles) * PITCH
    key, key_height = _key(tiles, marked, mark_name, width - _MARGIN)
    height = grid_bottom + key_height + 16
    rounded = [[_rounded(tile) for tile in row] for row in tiles]
    if has_voids := any(tile_set.BLANK in row for row in tiles):
        rounded = [[_DOTTED_ZERO if tile == tile_set.ZERO else tile for tile in row] for row in rounded]
    distinct = dict.fromkeys(tile for row in rounded for tile in row if tile != tile_set.BLANK)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" '
        'font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif" text-anchor="middle">',
        f"<title>{title}</title>",
        "<defs>",
        *(f'<g id="{_id(tile)}">{_face(tile)}</g>' for tile in distinct),
        "</defs>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
        f'<g transform="translate({_MARGIN} {_MARGIN})">',
        *_coordinates(len(tiles[0]), len(tiles)),
        *([_plate(tiles)] if has_voids else []),
        *(_row(row, y) for y, row in enumerate(rounded)),
        _ring(marked[0] * PITCH, marked[1] * PITCH) if marked else "",
        "</g>",
        f'<g transform="translate({_MARGIN} {grid_bottom + 10})" font-size="12" fill="{_INK}">{key}</g>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def _rounded(tile: Tile) -> Tile:
    return tile if tile.mine_probability is None else _heat_tile(int(tile.label[:-1]))


@cache
def _heat_tile(percent: int) -> Tile:
    return Tile(f"{percent}%", Look.MEDIUM, percent / 100)


def _id(tile: Tile) -> str:
    """The same id always draws the same tile, so several pictures can share a page."""
    return "t" + tile.label.encode().hex()


def _row(row: list[Tile], y: int) -> str:
    uses = "".join(
        f'<use href="#{_id(tile)}" x="{x * PITCH}"/>' for x, tile in enumerate(row) if tile != tile_set.BLANK
    )
    return f'<g transform="translate(0 {y * PITCH})">{uses}</g>'


def _plate(tiles: Tiles) -> str:
    """An opened cell is nearly as pale as the paper, so a board with voids gets a darker backing."""
    squares = "".join(
        f"M{x * PITCH} {y * PITCH}h{PITCH}v{PITCH}h-{PITCH}z"
        for y, row in enumerate(tiles)
        for x, tile in enumerate(row)
        if tile != tile_set.BLANK
    )
    return f'<path d="{squares}" fill="{PLATE}" stroke="{PLATE}" stroke-width="3" stroke-linejoin="round"/>'


def _face(tile: Tile) -> str:
    fill = FILLS[tile.look] if tile.mine_probability is None else _heat(tile.mine_probability)
    square = f'<rect x="1" y="1" width="{PITCH - 2}" height="{PITCH - 2}" rx="4" fill="{fill}"/>'
    if tile in _PICTURES:
        return square + _PICTURES[tile]
    if tile.look is Look.OPENED:
        colour = CLUE_COLOURS[int(tile.label) - 1]
        return (
            square
            + f'<text x="14" y="20" font-size="17" font-weight="700" fill="{colour}">{tile.label}</text>'
        )
    return square + f'<text x="14" y="17.5" font-size="10" fill="{_INK}">{tile.label}</text>'


def _heat(mine_probability: float) -> str:
    step, part = divmod(mine_probability * (len(_HEAT) - 1), 1)
    ends = zip(_HEAT[int(step)], _HEAT[int(step) + 1], strict=True)
    return "#" + bytes(round(low + (high - low) * part) for low, high in ends).hex()


def _ring(x: int, y: int) -> str:
    outline = f'rx="5" fill="none" stroke="{MARK}" stroke-width="3"'
    return f'<rect x="{x}" y="{y}" width="{PITCH}" height="{PITCH}" {outline}/>'


def _coordinates(width: int, height: int) -> Iterator[str]:
    yield f'<g font-size="10" fill="{_FAINT_INK}">'
    yield "".join(f'<text x="{x * PITCH + 14}" y="-6">{x}</text>' for x in range(width))
    yield "".join(f'<text x="-12" y="{y * PITCH + 18}">{y}</text>' for y in range(height))
    yield "</g>"


def _key(tiles: Tiles, marked: Cell | None, mark_name: str, room: int) -> tuple[str, int]:
    """The key under the grid, wrapped to `room`, and its height."""
    entries = [(_face(tile), meaning) for tile, meaning in tile_set.key(tiles)]
    if tile_set.has_probabilities(tiles):
        entries.append((_face(_heat_tile(50)._replace(label="%")), "chance of a mine"))
    if marked:
        entries.append((_ring(0, 0), f"{mark_name} {marked[0]},{marked[1]}"))
    drawn, x, y = "", 0, 0
    for picture, meaning in entries:
        length = 40 + 7 * len(meaning)
        if x and x + length > room:
            x, y = 0, y + _KEY_LINE
        drawn += (
            f'<g transform="translate({x} {y})"><g transform="scale(.68)">{picture}</g>'
            f'<text x="25" y="14" text-anchor="start">{meaning}</text></g>'
        )
        x += length
    return drawn, y + _KEY_LINE
