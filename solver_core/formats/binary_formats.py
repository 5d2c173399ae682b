"""Tells the binary formats, MBF and those of recorded games, from each other and from texts.

Only RMV and the later MVF have a true signature. The others are known by a header whose every field is in
range, which takes control characters that no text has.
"""

import re
from struct import Struct

from solver_core.board import Cell

BUNDLE = "evfs"
_MBF_HEADER_BYTES = 4

AVF_HEADER = re.compile(rb"\[[0-3]\|[^\]]{0,200}B\d{1,5}T[-\d.,]{1,20}\]")
AVF_LEVELS = range(3, 7)
_AVF_HEADER_ENDS_BY = 2 * 255 * 255 + 1000

MVF_TITLE = b"\x11Mi"
# In place of the title there are seven bytes. Then come the date, the time, the level and the mode.
MVF_WITHOUT_TITLE = re.compile(rb"\0\0.{5}[\1-\x0c][\1-\x1f]..[\0-\x17][\0-\x3b]{2}[\0-\5][\1-\4]", re.DOTALL)
_OLD_MVF_SAMPLES_SEEN = 32
_LONGEST_OLD_MVF_SIDE = 253
"""A text's byte-order mark would pass for sides of 254 and 255."""

EVF_BOARD = Struct(">BBHBHH")
"""Rows, columns, mines, the size of a cell, the mode and the 3BV."""
_SMALLEST_EVF_CELL = 5
_BUNDLE_START = re.compile(rb"\0[\0\1].[^\0]{0,1000}\0\0...", re.DOTALL)


def is_whole_mbf(data: bytes) -> bool:
    if len(data) != mbf_length(data) or not all(data[:2]):
        return False
    mine_cells = mbf_mine_cells(data)
    return len(set(mine_cells)) == len(mine_cells) and all(x < data[0] and y < data[1] for x, y in mine_cells)


def mbf_length(data: bytes) -> int:
    """The length that the header of an MBF file implies."""
    return _MBF_HEADER_BYTES + 2 * int.from_bytes(data[2:_MBF_HEADER_BYTES])


def mbf_mine_cells(data: bytes) -> list[Cell]:
    return list(zip(data[_MBF_HEADER_BYTES::2], data[_MBF_HEADER_BYTES + 1 :: 2], strict=True))


def binary_format_of(data: bytes) -> str | None:
    """The format that `data` is meant to be in, even if it is damaged further on. Rule out MBF first."""
    if data.startswith(b"*rmv\0"):
        return "rmv"
    if data.startswith(MVF_TITLE):
        return "mvf"
    if len(data) > 5 and data[5] in AVF_LEVELS and AVF_HEADER.search(data, 0, _AVF_HEADER_ENDS_BY):
        return "avf"
    if MVF_WITHOUT_TITLE.match(data) or _is_old_mvf(data):
        return "mvf"
    if _is_evf(data, 0):
        return "evf"
    if (first_entry := _BUNDLE_START.match(data)) and _is_evf(data, first_entry.end()):
        return BUNDLE
    return None


def _is_evf(data: bytes, start: int) -> bool:
    head = data[start : start + 3 + EVF_BOARD.size]
    if len(head) < 3 + EVF_BOARD.size or head[0] > 4:
        return False
    has_settings = head[0] >= 3
    if head[1] & 0x07 or (has_settings and head[2] & 0x0F):
        return False
    rows, columns, mines, cell_size, mode, bbbv = EVF_BOARD.unpack_from(head, 2 + has_settings)
    return bool(0 < mines <= rows * columns - bbbv and cell_size >= _SMALLEST_EVF_CELL and mode < 256)


def _is_old_mvf(data: bytes) -> bool:
    """It starts as a whole MBF file, and goes on with samples of the mouse from the first second."""
    end = mbf_length(data)
    if len(data) < end + 10 or max(data[:2]) > _LONGEST_OLD_MVF_SIDE:
        return False
    question_marks, _, seconds, hundredths = data[end : end + 4]
    if question_marks > 1 or seconds or hundredths > 99:
        return False
    buttons = data[end + 4 : end + 4 + 8 * _OLD_MVF_SAMPLES_SEEN : 8]
    return buttons[0] < 8 and any(buttons) and end > _MBF_HEADER_BYTES and is_whole_mbf(data[:end])
