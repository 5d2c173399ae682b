"""The query `b=SIZE&m=MINES` of LlamaSweeper and the PTT ZiNi calculator, alone or in a link."""

import re

from solver_core.board import Cell, Layout
from solver_core.errors import InvalidRequest
from solver_core.formats import bitmaps
from solver_core.formats.context import Context
from solver_core.formats.results import LayoutAndClick

PATTERN = re.compile(r"\b[bm]=\w+&\S*|&(?:amp;)?[bm]=\S*", re.IGNORECASE | re.ASCII)
_SIZE = re.compile(r"\bb=(\d{1,8})\b", re.IGNORECASE | re.ASCII)
_MINES = re.compile(r"\bm=([a-z\d]+)\b", re.IGNORECASE | re.ASCII)
_NAMED_SIZES = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_DIGIT_BITS = 5


def read(text: str, context: Context) -> LayoutAndClick:
    sizes, mines = _SIZE.findall(text), _MINES.findall(text)
    if len(sizes) != 1 or len(mines) != 1:
        raise InvalidRequest("A llama board has one b and one m, as in b=0403&m=210.")
    width, height = _parse_size(sizes[0])
    bitmap = bitmaps.parse_digits(mines[0], width, height, _DIGIT_BITS)
    return bitmaps.unpack(bitmap, width, height, _DIGIT_BITS), None


def _parse_size(size: str) -> tuple[int, int]:
    if size in _NAMED_SIZES:
        return _NAMED_SIZES[size]
    if not (half := len(size) // 2):
        raise InvalidRequest(
            f"b={size} is no size: it is 1, 2 or 3, or the width and then the height, as in 0403."
        )
    return int(size[:half]), int(size[half:])


def write(layout: Layout, first_click: Cell | None) -> str:
    width, height = layout.width, layout.height
    padded = max(2, len(str(max(width, height))))
    names = {size: name for name, size in _NAMED_SIZES.items()}
    size = names.get((width, height), f"{width:0{padded}}{height:0{padded}}")
    bitmap = bitmaps.pack(layout, _DIGIT_BITS)
    places = reversed(range(bitmaps.digit_count(width, height, _DIGIT_BITS)))
    digits = "".join(_DIGITS[(bitmap >> (place * _DIGIT_BITS)) & (len(_DIGITS) - 1)] for place in places)
    return f"b={size}&m={digits}\n"
