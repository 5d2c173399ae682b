"""A puzzle as a sheet to print, in black on white. Like any of our SVG, it has no style sheet or script."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape
from math import ceil

from solver_core.board import CLUES, HIDDEN, SQUARE, VOID, NamedTiling, Position, Topology
from solver_core.board.tilings import Graph, Offsets
from solver_core.formats.drawing import svg
from solver_core.formats.drawing.polygons import Polygons, polygons_of
from solver_core.generation.puzzles import Puzzle

_INK = "#000000"
_MARGIN = 36
_BOARD_TOP = 104
_LINE = 18
_LETTER_WIDTH = 7
"""Rather more than the mean, at the size of the rules."""
_LEAST_TEXT_WIDTH = 500
_BOARD_ROOM = (600, 720)
"""In pixels: what is left for the cells on both A4 and Letter."""
_LARGEST_SCALE, _SMALLEST_SCALE = 1.75, 0.7
"""They make a square 13 mm and 5 mm wide. A board that would need smaller cells takes more than a page."""
_LONGEST_SEED = 40

_COUNTED = {
    SQUARE: "the cells that touch it, at a side or a corner",
    NamedTiling.HEX: "the cells that touch it",
    NamedTiling.TRIANGLE: "the cells that touch it, at a side or a corner",
    NamedTiling.KNIGHT: "the cells that are a knight's move from it",
}


def draw_sheet(puzzle: Puzzle, answer: bool) -> str:
    position, topology = puzzle.position, puzzle.position.topology
    is_graph = isinstance(topology.tiling, Graph)
    # With the voids as cells, every row and column has a place for its number.
    drawn = polygons_of(topology if is_graph else topology.with_voids(b""))
    counted = _counted_cells(topology, drawn)
    fitting = min(room / max(side, 1) for room, side in zip(_BOARD_ROOM, drawn[:2], strict=True))
    scale = round(max(min(fitting, _LARGEST_SCALE), _SMALLEST_SCALE), 2)
    text_width = max(ceil(drawn.width * scale), _LEAST_TEXT_WIDTH)
    rules = [
        line
        for paragraph in _rules(position, counted)
        for line in textwrap.wrap(paragraph, text_width // _LETTER_WIDTH)
    ]
    rules_top = _BOARD_TOP + ceil(drawn.height * scale) + 2 * _LINE
    width, height = text_width + 2 * _MARGIN, rules_top + _LINE * (len(rules) + 2)
    title = "Minesweeper puzzle" + ": the answer" * answer
    mines = puzzle.layout.mines
    facts = (
        str(puzzle.stats.difficulty).capitalize() + f", with {mines} mine{'s' * (mines != 1)}" * puzzle.total
    )
    parts = [
        svg.start_tag(width, height),
        f"<title>{title}</title>",
        f'<rect width="{width}" height="{height}" fill="{svg.PAPER}"/>',
        f'<text x="{width // 2}" y="40" font-size="24" font-weight="700">{title}</text>',
        f'<text x="{width // 2}" y="65" font-size="16">{facts}</text>',
        f'<g transform="translate({(width - drawn.width * scale) / 2:.1f} {_BOARD_TOP}) scale({scale:g})">',
        *([] if is_graph else _rulers(topology, drawn)),
        *([svg.joined_edges(ceil(drawn.width), ceil(drawn.height), ink=_INK)] if topology.wrap else []),
        *_cells(position, drawn, puzzle.layout.cells if answer else None, is_named=counted is None),
        "</g>",
        '<g font-size="13" text-anchor="start">',
        *(f'<text x="{_MARGIN}" y="{rules_top + _LINE * at}">{line}</text>' for at, line in enumerate(rules)),
        f'<text x="{_MARGIN}" y="{height - 24}" font-size="11">{_seed_line(puzzle.seed)}</text>',
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(parts)


def _rulers(topology: Topology, drawn: Polygons) -> Iterator[str]:
    """Hints and steps name cells by these."""
    circles, width = list(filter(None, drawn.labels)), topology.width
    # The labels of a row of triangles are at two heights.
    rows = (
        (min(y for _, y in outline) + max(y for _, y in outline)) / 2 for outline in drawn.outlines[::width]
    )
    return svg.coordinates((round(each.x) for each in circles[:width]), map(round, rows), _INK, size=7)


def _cells(position: Position, drawn: Polygons, mines: bytes | None, is_named: bool) -> Iterator[str]:
    """`mines` are the layout's cells, for the answer alone."""
    if mines is not None:
        yield f'<defs><g id="mine">{svg.MINE.format(_INK)}</g><g id="safe">{svg.DOT.format(_INK)}</g></defs>'
    yield f'<g fill="none" stroke="{_INK}" stroke-width=".7" stroke-linejoin="round">'
    for start in range(0, len(position.cells), position.width):
        row = (index for index in range(start, start + position.width) if position.cells[index] != VOID)
        yield f'<path d="{"".join(svg.path_of(drawn.outlines[index]) for index in row)}"/>'
    yield "</g>"
    for index, (cell, circle) in enumerate(zip(position.cells, drawn.labels, strict=True)):
        if circle is None or cell == VOID:
            continue
        symbol = "" if cell == HIDDEN else _clue(CLUES.index(cell))
        if mines is not None and cell == HIDDEN:
            symbol = f'<use href="#{"mine" if mines[index] else "safe"}"/>'
        if is_named:
            symbol = _under_name(symbol, _name(index, position.width))
        if symbol:
            yield svg.placed(symbol, circle)


def _clue(number: int) -> str:
    y, size = (20, 17) if number < 10 else (19, 14)
    return f'<text x="14" y="{y}" font-size="{size}" font-weight="700">{number}</text>'


def _under_name(symbol: str, name: str) -> str:
    smaller = symbol and f'<g transform="translate(2.8 6) scale(.8)">{symbol}</g>'
    return f'<text x="14" y="7" font-size="5">{name}</text>{smaller}'


def _name(index: int, width: int) -> str:
    return f"{index % width},{index // width}"


def _counted_cells(topology: Topology, drawn: Polygons) -> str | None:
    """The cells that a clue counts, in words. None for a graph that follows no rule of its drawing."""
    tiling = topology.tiling
    if isinstance(tiling, NamedTiling):
        return _COUNTED[tiling]
    if isinstance(tiling, Offsets):
        steps = " ".join(f"({dx},{dy})" for dx, dy in tiling.steps)
        return f"the cells that are these steps from it, to the right and down: {steps}"
    corners = [{(round(x, 1), round(y, 1)) for x, y in outline} for outline in drawn.outlines]
    cells_at = defaultdict(list)
    for index, own in enumerate(corners):
        for corner in own:
            cells_at[corner].append(index)
    # Outlines that are piled on one another would take quadratic time to compare.
    if any(len(cells) > topology.most_neighbours + 1 for cells in cells_at.values()):
        return None
    lists = topology.neighbour_lists()

    def touching(index: int, fewest_corners: int) -> list[int]:
        shared = Counter(other for corner in corners[index] for other in cells_at[corner] if other != index)
        return sorted(other for other, count in shared.items() if count >= fewest_corners)

    for fewest_corners, words in ((1, _COUNTED[SQUARE]), (2, "the cells that share a side with it")):
        if all(touching(index, fewest_corners) == sorted(listed) for index, listed in enumerate(lists)):
            return words
    return None


def _rules(position: Position, counted: str | None) -> Iterator[str]:
    yield (
        f"Find every mine. A number is no mine, and counts the mines in {counted or 'the cells listed here'}."
        + " Opposite edges join." * position.topology.wrap
    )
    if counted is None:
        for index, listed in enumerate(position.topology.neighbour_lists()):
            if position.cells[index] in CLUES:
                names = "; ".join(_name(near, position.width) for near in listed) or "none"
                yield f"The {CLUES.index(position.cells[index])} at {_name(index, position.width)}: {names}"


def _seed_line(seed: str | None) -> str:
    """A long seed loses its middle, since the seeds of a batch differ at their ends."""
    if seed is None:
        return ""
    # XML cannot hold most control characters, even escaped.
    shown, half = seed if seed.isprintable() and seed else repr(seed), _LONGEST_SEED // 2
    return "Seed: " + escape(shown if len(shown) <= _LONGEST_SEED else f"{shown[: half - 1]}…{shown[-half:]}")
