"""Share codes: `v1`, then unpadded base64url of

    width, height, first click x, y (a byte each) | the bitmap | CRC-32 of all that, low byte first

The size fixes the length, which exposes any cut; the CRC exposes any one changed or swapped character.
Codes in this form must open in every later release: a new form takes a new prefix.
"""

import re
from binascii import a2b_base64, b2a_base64, crc32

from solver_core.board import Cell, Layout, check_first_click
from solver_core.errors import InvalidRequest
from solver_core.formats import bitmaps
from solver_core.formats.context import Context
from solver_core.formats.results import LayoutAndClick, ReadLayout
from solver_core.kernels.packed_cells import pack_cells

PREFIX = "v1"
_NO_CLICK = (255, 255)
_HEADER_BYTES = 4
_CHECKSUM_BYTES = 4
_TO_URL_SAFE = bytes.maketrans(b"+/", b"-_")
_FROM_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_SHAPE = re.compile(r"v(\d)([\w-]*)", re.ASCII)
# Mail programs wrap a long code, so it may go on over further lines.
PATTERN = re.compile(r"v(?<![\w-]v)\d[\w-]{10,}(?:\n[\w-]+$)*", re.ASCII | re.MULTILINE)


def encode_code(layout: Layout, first_click: Cell | None) -> str:
    width, height = layout.width, layout.height
    if first_click is not None:
        check_first_click(width, height, first_click)
    x, y = first_click or _NO_CLICK
    body = bytes((width, height, x, y)) + pack_cells(layout.cells)
    sealed = body + crc32(body).to_bytes(_CHECKSUM_BYTES, "little")
    return PREFIX + b2a_base64(sealed).translate(_TO_URL_SAFE, b"=\n").decode()


def decode_code(code: str) -> ReadLayout:
    code = "".join(code.split())
    shape = _SHAPE.fullmatch(code)
    if shape is None:
        raise InvalidRequest(
            f"That is not a board code, or it is damaged: one is {PREFIX} and then letters, digits, - and _."
        )
    if not code.startswith(PREFIX):
        raise InvalidRequest(
            f"The board code is damaged, or of a version (v{shape[1]}) newer than this program."
        )
    try:
        layout, first_click = _unpack(shape[2])
        # One comparison checks the length, the checksum and every spare bit.
        if encode_code(layout, first_click) == code:
            return ReadLayout(layout, first_click, "code")
    except ValueError:
        pass
    raise InvalidRequest("The board code is damaged or cut short; copy the whole of it again.")


def _unpack(digits: str) -> LayoutAndClick:
    sealed = a2b_base64(digits.encode().translate(_FROM_URL_SAFE) + b"==")
    width, height, x, y = sealed[:_HEADER_BYTES]
    bitmap = int.from_bytes(sealed[_HEADER_BYTES:][: bitmaps.digit_count(width, height, 8)])
    return bitmaps.unpack(bitmap, width, height, 8), None if (x, y) == _NO_CLICK else (x, y)


def read(text: str, context: Context) -> LayoutAndClick:
    found = PATTERN.search(text)
    return decode_code(found[0] if found else text)[:2]


def write(layout: Layout, first_click: Cell | None) -> str:
    return encode_code(layout, first_click) + "\n"
