"""What reading and writing give."""

from typing import NamedTuple

from solver_core.board import Cell, Layout, Position

PLAIN_TEXT = "text/plain; charset=utf-8"
SVG = "image/svg+xml"

LayoutAndClick = tuple[Layout, Cell | None]


class ReadLayout(NamedTuple):
    """What `read_layout` found in its input.

    Attributes:
        layout: Where the mines are.
        first_click: The `(x, y)` to open first, or None if the input does not say.
        format: The name of the format that was read, such as "text" or "mbf".
    """

    layout: Layout
    first_click: Cell | None
    format: str


class ReadPosition(NamedTuple):
    """What `read_position` found in its input.

    Attributes:
        position: What the player sees.
        mines: The total number of mines, or None if the input does not say.
        legend: What each symbol other than a number was taken to mean: "hidden", "flag" or "zero".
    """

    position: Position
    mines: int | None
    legend: dict[str, str]


class Written(NamedTuple):
    """A file that is ready to be saved or sent.

    Attributes:
        data: The file's content. Text is in UTF-8.
        media_type: The value for a `Content-Type` header.
        extension: The usual ending of the file's name, without the dot.
    """

    data: bytes
    media_type: str
    extension: str
