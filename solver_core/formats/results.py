"""What reading and writing give."""

from typing import NamedTuple

from solver_core.board import Cell, Layout, Position

PLAIN_TEXT = "text/plain; charset=utf-8"
SVG = "image/svg+xml"

LayoutAndClick = tuple[Layout, Cell | None]


class ReadLayout(NamedTuple):
    layout: Layout
    first_click: Cell | None
    format: str


class ReadPosition(NamedTuple):
    position: Position
    mines: int | None
    """The total, where the input states one."""
    legend: dict[str, str]
    """What each symbol other than a number was taken to mean."""


class Written(NamedTuple):
    data: bytes
    media_type: str
    extension: str
    """Without the dot."""
