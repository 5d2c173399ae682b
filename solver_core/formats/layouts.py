"""The table of layout formats. A new format is a module and one entry here."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from solver_core.board import Cell, Layout, check_first_click
from solver_core.errors import InvalidRequest
from solver_core.formats import (
    codes,
    discord,
    json_documents,
    llama,
    mbf,
    mine_files,
    rawvf,
    svg,
    tatham,
    text_layouts,
)
from solver_core.formats.decoding import SNIFFED_CHARACTERS, check_length, plain_text
from solver_core.formats.results import PLAIN_TEXT, SVG, LayoutAndClick, ReadLayout, Written


@dataclass(frozen=True)
class LayoutFormat:
    detect: Callable[[str], object] | None = None
    """Whether a text is meant to be in this format, even if damaged: `read` then says what is wrong."""
    read: Callable[[str], LayoutAndClick] | None = None
    write: Callable[[Layout, Cell | None], str | bytes] | None = None
    extension: str = "txt"
    media_type: str = PLAIN_TEXT


def _near_start(pattern: re.Pattern[str]) -> Callable[[str], object]:
    return lambda text: pattern.search(text, 0, SNIFFED_CHARACTERS)


# Detection takes the first that matches, and `text` if none does.
FORMATS = {
    "json": LayoutFormat(json_documents.is_json, json_documents.read),
    "rawvf": LayoutFormat(_near_start(rawvf.PATTERN), rawvf.read),
    "mine": LayoutFormat(mine_files.is_mine_file, mine_files.read, mine_files.write, "mine"),
    "tatham": LayoutFormat(_near_start(tatham.PATTERN), tatham.read, tatham.write),
    "llama": LayoutFormat(_near_start(llama.PATTERN), llama.read, llama.write),
    "code": LayoutFormat(codes.PATTERN.search, codes.read, codes.write),
    "mbf": LayoutFormat(mbf.is_hex, mbf.read, mbf.write, "mbf", "application/octet-stream"),
    "text": LayoutFormat(read=text_layouts.read, write=text_layouts.write),
    "svg": LayoutFormat(write=svg.draw_layout, extension="svg", media_type=SVG),
    "discord": LayoutFormat(write=discord.write),
}
READABLE_FORMATS = tuple(sorted(name for name, entry in FORMATS.items() if entry.read))
WRITABLE_FORMATS = tuple(sorted(name for name, entry in FORMATS.items() if entry.write))


def read_layout(
    source: bytes | str | Sequence[object] | Mapping[str, object], input_format: str | None = None
) -> ReadLayout:
    """Reads where the mines of a board are, from any format that noguess knows.

    Args:
        source: The content of a file (not its name) as bytes or text, a list of row strings, a matrix, or a
            JSON reply of the service. In rows, `*` or -1 is a mine, and `.` or a number is safe.
        input_format: One of "code", "json", "llama", "mbf", "mine", "rawvf", "tatham" and "text". By default
            the format is detected.

    Returns:
        A `ReadLayout`, with the layout, the first click if the input has one, and the format's name.

    Raises:
        InvalidRequest: The format is unknown, or the input is not a layout in that format.
    """
    if input_format is not None and input_format not in READABLE_FORMATS:
        raise InvalidRequest(f"input_format must be one of {', '.join(READABLE_FORMATS)}.")
    if isinstance(source, bytes):
        check_length(source)
        if input_format in (None, "mbf") and mbf.is_binary(source):
            return ReadLayout(mbf.read_bytes(source), None, "mbf")
    if isinstance(source, bytes | str):
        return _read_text(plain_text(source), input_format)
    if input_format not in (None, "json", "text"):
        raise InvalidRequest(f"A layout in the format {input_format} must be given as one string.")
    return ReadLayout(*json_documents.read_value(source), "json")


def _read_text(text: str, input_format: str | None) -> ReadLayout:
    detected = (name for name, entry in FORMATS.items() if entry.detect and entry.detect(text))
    name = input_format or next(detected, "text")
    read = FORMATS[name].read
    assert read is not None
    layout, first_click = read(text)
    if first_click is not None:
        check_first_click(layout.width, layout.height, first_click)
    return ReadLayout(layout, first_click, name)


def write_layout(layout: Layout, first_click: Cell | None, format: str) -> Written:
    """Writes a layout as a file for people or for other programs.

    Args:
        layout: Where the mines are.
        first_click: The `(x, y)` to open first, or None. Formats that cannot hold it leave it out.
        format: One of "code", "discord", "llama", "mbf", "mine", "svg", "tatham" and "text".

    Returns:
        A `Written`, with the file's bytes, its media type and its extension.

    Raises:
        InvalidRequest: The format is unknown or cannot hold this board, or the click is off the board.
    """
    entry = FORMATS.get(format)
    if entry is None or entry.write is None:
        raise InvalidRequest(f"A layout can be written as {', '.join(WRITABLE_FORMATS)}.")
    if first_click is not None:
        check_first_click(layout.width, layout.height, first_click)
    data = entry.write(layout, first_click)
    return Written(data if isinstance(data, bytes) else data.encode(), entry.media_type, entry.extension)
