"""Share codes: `v1`, then unpadded base64url of

    width, height, first click x, y (a byte each) | the bitmap | CRC-32 of all that, low byte first

A layout with voids has `v2`, and two bitmaps in place of the one: first of its voids, and then of its mines,
with a bit only for each cell that is no void. Each bitmap is padded to whole bytes.

Any other named topology has `v3`, and one more byte after the first click, for the topology and whether there
are voids. Its bitmaps are those of `v1` or of `v2`.

The sizes fix the length, which exposes any cut; the CRC exposes any changed or swapped character.
Codes in these forms must open in every later release: a new form takes a new prefix.
"""

import re
from binascii import a2b_base64, b2a_base64, crc32
from itertools import compress
from typing import NamedTuple

from solver_core.board import Cell, Layout, NamedTiling, topology_of
from solver_core.errors import InvalidRequest
from solver_core.kernels.packed_cells import pack_cells, unpack_cells

PREFIX = "v1"
SHAPED_PREFIX = "v2"
TOPOLOGY_PREFIX = "v3"
_TILINGS = (NamedTiling.SQUARE, NamedTiling.HEX, NamedTiling.TRIANGLE, NamedTiling.KNIGHT)
_WRAPS, _HAS_VOIDS = 16, 32
_NO_CLICK = (255, 255)
_HEADER_BYTES = 4
_CHECKSUM_BYTES = 4
_TO_URL_SAFE = bytes.maketrans(b"+/", b"-_")
_FROM_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_OPPOSITE = bytes.maketrans(b"\0\1", b"\1\0")
_SHAPE = re.compile(r"v(\d)([\w-]*)", re.ASCII)


class CodedBoard(NamedTuple):
    layout: Layout
    first_click: Cell | None


def encode_code(layout: Layout, first_click: Cell | None) -> str | None:
    """None if the topology has no name."""
    topology = layout.topology
    if first_click is not None:
        topology.check_first_click(first_click)
    x, y = first_click or _NO_CLICK
    if layout.voids:
        mines = bytes(compress(layout.cells, layout.voids.translate(_OPPOSITE)))
        prefix, bitmaps = SHAPED_PREFIX, pack_cells(layout.voids) + pack_cells(mines)
    else:
        prefix, bitmaps = PREFIX, pack_cells(layout.cells)
    if not topology.is_square:
        if topology.tiling not in _TILINGS:
            return None
        kind = _TILINGS.index(topology.tiling) + _WRAPS * topology.wrap + _HAS_VOIDS * bool(layout.voids)
        prefix, bitmaps = TOPOLOGY_PREFIX, bytes([kind]) + bitmaps
    body = bytes((layout.width, layout.height, x, y)) + bitmaps
    data = body + crc32(body).to_bytes(_CHECKSUM_BYTES, "little")
    return prefix + b2a_base64(data).translate(_TO_URL_SAFE, b"=\n").decode()


def decode_code(code: str) -> CodedBoard:
    code = "".join(code.split())
    shape = _SHAPE.fullmatch(code)
    if shape is None:
        raise InvalidRequest(
            "That is not a board code, or it is damaged: "
            f"one is {PREFIX}, {SHAPED_PREFIX} or {TOPOLOGY_PREFIX} and then letters, digits, - and _."
        )
    if not code.startswith((PREFIX, SHAPED_PREFIX, TOPOLOGY_PREFIX)):
        raise InvalidRequest(
            f"The board code is damaged, or of a version (v{shape[1]}) newer than this program."
        )
    try:
        layout, first_click = _unpack(code[:2], shape[2])
        # One comparison checks the length, the checksum and every spare bit.
        if encode_code(layout, first_click) == code:
            return CodedBoard(layout, first_click)
    except (ValueError, IndexError):
        pass
    raise InvalidRequest("The board code is damaged or cut short; copy the whole of it again.")


def _unpack(prefix: str, digits: str) -> tuple[Layout, Cell | None]:
    data = a2b_base64(digits.encode().translate(_FROM_URL_SAFE) + b"==")
    width, height, x, y = data[:_HEADER_BYTES]
    bitmaps, first_click = data[_HEADER_BYTES:], None if (x, y) == _NO_CLICK else (x, y)
    kind = _HAS_VOIDS * (prefix == SHAPED_PREFIX)
    if prefix == TOPOLOGY_PREFIX:
        kind, bitmaps = bitmaps[0], bitmaps[1:]
    cells, voids = unpack_cells(bitmaps, width * height), b""
    if kind & _HAS_VOIDS:
        voids, mines = cells, iter(unpack_cells(bitmaps[(len(cells) + 7) // 8 :], cells.count(0)))
        cells = bytes(0 if void else next(mines) for void in voids)
    topology = topology_of(width, height, _TILINGS[kind % _WRAPS], bool(kind & _WRAPS), voids)
    return Layout.on(topology, cells), first_click
