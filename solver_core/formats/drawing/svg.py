"""Tiles as an SVG picture. It has no style sheet, script or link, so that any page may embed it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from solver_core.board import Cell, Layout, NamedTiling, Tiling, topology_of
from solver_core.board.tilings import Graph, Outline
from solver_core.formats.drawing import tiles as tile_set
from solver_core.formats.drawing.polygons import PITCH, Circle, polygons_of
from solver_core.formats.drawing.tiles import Look, Tile, Tiles

_MARGIN = 26
_KEY_LINE = 24
_MIN_WIDTH = 190
_LARGEST_LABEL = 1.6
_JOIN = 3
"""How far outside the cells the line runs that shows joined edges."""

PAPER, _INK, _FAINT_INK, MARK = "#ffffff", "#1e293b", "#64748b", "#2563eb"
_RED, PLATE = "#b91c1c", "#94a3b8"
FILLS = {
    Look.OPENED: "#f1f5f9",
    Look.HIDDEN: "#b6c2d2",
    Look.FLAGGED: "#d3dbe6",
    Look.SAFE: "#15803d",
    Look.MINE: _RED,
}
CLUE_COLOURS: tuple[str, ...] = (
    "#1d4ed8",
    "#15803d",
    "#dc2626",
    "#312e81",
    "#7f1d1d",
    "#0e7490",
    "#111827",
    "#4b5563",
)
CLUE_COLOURS += ("#7e22ce", "#a16207", "#be185d", "#0f766e", "#c2410c", "#4d7c0f", "#1e40af", "#86198f")
# Lightness falls steadily along the scale, so that it reads without colour too.
_HEAT = ((254, 249, 195), (253, 186, 116), (244, 114, 94))

_EDGE = f'stroke="{PLATE}" stroke-width="1.2" stroke-linejoin="round"'
MINE = (
    '<circle cx="14" cy="14" r="5.5" fill="{0}"/>'
    '<path d="M14 5.5v17M5.5 14h17M8.3 8.3l11.4 11.4M19.7 8.3L8.3 19.7" '
    'stroke="{0}" stroke-width="1.8" stroke-linecap="round"/>'
)
DOT = '<circle cx="14" cy="14" r="2" fill="{}"/>'
_FLAG = '<path d="M9 6h2l10 4.5L11 15v7H9z" fill="{}"/>'
_TICK = '<path d="M8 14.5l4 4 8-9" fill="none" stroke="#fff" stroke-width="2.6" stroke-linecap="round"/>'
_DOTTED_ZERO = Tile("0", Look.OPENED)
"""On a board with voids a zero has a dot, or it could be taken for one."""
_PICTURES = {
    _DOTTED_ZERO: DOT.format(PLATE),
    tile_set.NO_NUMBER: f'<path d="M10 14h8" stroke="{_FAINT_INK}" stroke-width="2"/>',
    tile_set.ZERO: "",
    tile_set.UNKNOWN: "",
    tile_set.MINE: MINE.format("#fff"),
    tile_set.SAFE: _TICK,
    tile_set.FLAGGED_MINE: _FLAG.format(_RED),
    tile_set.UNPROVED_FLAG: _FLAG.format(_INK) + f'<text x="20" y="25" font-size="11" fill="{_INK}">?</text>',
    tile_set.WRONG_FLAG: _FLAG.format("#fff") + '<path d="M5 23L23 5" stroke="#fde047" stroke-width="2.4"/>',
}


class _Board(NamedTuple):
    """The cells of a picture, with (0, 0) at their top left."""

    width: int
    height: int
    definitions: list[str]
    parts: list[str]


def draw_layout(layout: Layout, first_click: Cell | None) -> str:
    title = f"Minesweeper board, {layout.width}x{layout.height} with {layout.mines} mines"
    return draw_tiles(tile_set.layout_tiles(layout), first_click, "first click", title)


def draw_tiles(tiles: Tiles, marked: Cell | None, mark_name: str, title: str) -> str:
    """Each distinct tile is defined once and then placed, which keeps a huge board's picture small."""
    topology = tiles.topology
    rounded = [[_rounded(tile) for tile in row] for row in tiles]
    if topology.voids:
        rounded = [[_DOTTED_ZERO if tile == tile_set.ZERO else tile for tile in row] for row in rounded]
    draw = _drawer_of(topology.tiling)
    board = draw(Tiles(rounded, topology), marked)
    note = tile_set.note_on_neighbours(topology) if draw is _squares else ""
    width = max(board.width + 2 * _MARGIN, _MIN_WIDTH, 6 * len(note) + 2 * _MARGIN)
    grid_bottom = _MARGIN + board.height
    key, key_height = _key(tiles, marked, mark_name, width - _MARGIN)
    if note:
        key += f'<text y="{key_height + 10}" text-anchor="start">{note}</text>'
        key_height += _KEY_LINE
    height = grid_bottom + key_height + 16
    parts = [
        start_tag(width, height),
        f"<title>{title}</title>" if topology.is_square else f"<title>{title} ({topology.name})</title>",
        "<defs>",
        *board.definitions,
        "</defs>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
        f'<g transform="translate({_MARGIN} {_MARGIN})">',
        *([joined_edges(board.width, board.height)] if topology.wrap else []),
        *board.parts,
        "</g>",
        f'<g transform="translate({_MARGIN} {grid_bottom + 10})" font-size="12" fill="{_INK}">{key}</g>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def start_tag(width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" '
        'font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif" text-anchor="middle">'
    )


def _drawer_of(tiling: Tiling) -> Callable[[Tiles, Cell | None], _Board]:
    if isinstance(tiling, Graph):
        return _given_polygons if tiling.corner_counts else _squares
    return _repeating_polygons if tiling in (NamedTiling.HEX, NamedTiling.TRIANGLE) else _squares


def _distinct(tiles: Tiles) -> dict[Tile, None]:
    return dict.fromkeys(tile for row in tiles for tile in row if tile != tile_set.BLANK)


def _squares(tiles: Tiles, marked: Cell | None) -> _Board:
    width, height = len(tiles[0]) * PITCH, len(tiles) * PITCH
    parts = [
        *coordinates(range(PITCH // 2, width, PITCH), range(PITCH // 2, height, PITCH)),
        *([_plate(tiles)] if tiles.topology.voids else []),
        *(_row(row, y) for y, row in enumerate(tiles)),
        _ring(marked[0] * PITCH, marked[1] * PITCH) if marked else "",
    ]
    return _Board(
        width, height, [f'<g id="{_id(tile)}">{_face(tile)}</g>' for tile in _distinct(tiles)], parts
    )


def _repeating_polygons(tiles: Tiles, marked: Cell | None) -> _Board:
    """Hexagons and triangles repeat every two columns and rows, so a tile is defined in at most four ways."""
    sample = polygons_of(topology_of(3, 3, tiles.topology.tiling))
    circles = list(filter(None, sample.labels))
    across, down = circles[2].x - circles[0].x, circles[6].y - circles[0].y

    def outline(x: int, y: int) -> Outline:
        return [
            (left + x // 2 * across, top + y // 2 * down) for left, top in sample.outlines[y % 2 * 3 + x % 2]
        ]

    ids = {tile: f"{tiles.topology.tiling}-{_id(tile)}" for tile in _distinct(tiles)}
    definitions = [
        f'<g id="{name}-{at}"><path d="{path_of(sample.outlines[at])}" fill="{_fill(tile)}" {_EDGE}/>'
        f"{placed(_symbol(tile), circles[at])}</g>"
        for tile, name in ids.items()
        for at in (0, 1, 3, 4)
    ]
    columns, rows = range(len(tiles[0])), range(len(tiles))
    lefts = [f"{x // 2 * across:.1f}" for x in columns]
    parts = list(
        coordinates(
            (round(circles[0].x + x * across / 2) for x in columns),
            (round((y + 0.5) * down / 2) for y in rows),
        )
    )
    for y, row in enumerate(tiles):
        uses = "".join(
            f'<use href="#{ids[tile]}-{y % 2 * 3 + x % 2}" x="{lefts[x]}"/>'
            for x, tile in enumerate(row)
            if tile in ids
        )
        parts.append(f'<g transform="translate(0 {y // 2 * down:.1f})">{uses}</g>')
    parts.append(_ring_on(outline(*marked)) if marked else "")
    xs, ys = zip(*(corner for x in columns[-2:] for corner in outline(x, rows[-1])), strict=True)
    return _Board(ceil(max(xs)), ceil(max(ys)), definitions, parts)


def _given_polygons(tiles: Tiles, marked: Cell | None) -> _Board:
    """There are no rulers, so a cell tells its coordinates when it is pointed at."""
    drawn, parts = polygons_of(tiles.topology), []
    cells = ((x, y, tile) for y, row in enumerate(tiles) for x, tile in enumerate(row))
    for (x, y, tile), outline, circle in zip(cells, drawn.outlines, drawn.labels, strict=True):
        if circle:
            shape = f'<path d="{path_of(outline)}" fill="{_fill(tile)}" {_EDGE}/>'
            parts.append(f"<g><title>{x},{y}</title>{shape}{placed(_symbol(tile), circle)}</g>")
    parts.append(_ring_on(drawn.outlines[tiles.topology.index(marked)]) if marked else "")
    return _Board(ceil(drawn.width), ceil(drawn.height), [], parts)


def _ring_on(outline: Outline) -> str:
    return (
        f'<path d="{path_of(outline)}" fill="none" stroke="{MARK}" stroke-width="3" stroke-linejoin="round"/>'
    )


def path_of(outline: Outline) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in outline) + "z"


def placed(symbol: str, circle: Circle) -> str:
    """A symbol is drawn for a square, and is scaled to the circle."""
    scale = round(min(2 * circle.radius / PITCH, _LARGEST_LABEL), 2)
    left, top = circle.x - scale * PITCH / 2, circle.y - scale * PITCH / 2
    return f'<g transform="translate({left:.1f} {top:.1f}) scale({scale:g})">{symbol}</g>'


def joined_edges(width: int, height: int, gap: int = _JOIN, ink: str = _FAINT_INK) -> str:
    return (
        f'<rect x="{-gap}" y="{-gap}" width="{width + 2 * gap}" height="{height + 2 * gap}" fill="none" '
        f'stroke="{ink}" stroke-width="1.5" stroke-dasharray="5 4"/>'
    )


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


def _fill(tile: Tile) -> str:
    return FILLS[tile.look] if tile.mine_probability is None else _heat(tile.mine_probability)


def _face(tile: Tile) -> str:
    square = f'<rect x="1" y="1" width="{PITCH - 2}" height="{PITCH - 2}" rx="4" fill="{_fill(tile)}"/>'
    return square + _symbol(tile)


def _symbol(tile: Tile) -> str:
    if tile in _PICTURES:
        return _PICTURES[tile]
    if tile.look is Look.OPENED:
        colour = CLUE_COLOURS[int(tile.label) - 1]
        y, size = (20, 17) if len(tile.label) == 1 else (19, 14)
        return (
            f'<text x="14" y="{y}" font-size="{size}" font-weight="700" fill="{colour}">{tile.label}</text>'
        )
    return f'<text x="14" y="17.5" font-size="10" fill="{_INK}">{tile.label}</text>'


def _heat(mine_probability: float) -> str:
    step, part = divmod(mine_probability * (len(_HEAT) - 1), 1)
    ends = zip(_HEAT[int(step)], _HEAT[int(step) + 1], strict=True)
    return "#" + bytes(round(low + (high - low) * part) for low, high in ends).hex()


def _ring(x: int, y: int) -> str:
    outline = f'rx="5" fill="none" stroke="{MARK}" stroke-width="3"'
    return f'<rect x="{x}" y="{y}" width="{PITCH}" height="{PITCH}" {outline}/>'


def coordinates(
    columns: Iterable[int], rows: Iterable[int], ink: str = _FAINT_INK, size: int = 10
) -> Iterator[str]:
    """Takes the middle of each column and row."""
    yield f'<g font-size="{size}" fill="{ink}">'
    yield "".join(f'<text x="{at}" y="-6">{x}</text>' for x, at in enumerate(columns))
    yield "".join(f'<text x="-12" y="{at + 4}">{y}</text>' for y, at in enumerate(rows))
    yield "</g>"


def _key(tiles: Tiles, marked: Cell | None, mark_name: str, room: int) -> tuple[str, int]:
    """The key under the grid, wrapped to `room`, and its height."""
    entries = [(_face(tile), meaning) for tile, meaning in tile_set.key(tiles)]
    if tile_set.has_probabilities(tiles):
        entries.append((_face(_heat_tile(50)._replace(label="%")), "chance of a mine"))
    if marked:
        entries.append((_ring(0, 0), f"{mark_name} {marked[0]},{marked[1]}"))
    if tiles.topology.wrap:
        entries.append((joined_edges(PITCH, PITCH, gap=-1), "opposite edges join"))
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
