"""EVF, versions 0 to 4, as Metasweeper writes it."""

from collections.abc import Iterable, Iterator
from struct import Struct

from solver_core.board import Layout
from solver_core.formats import bitmaps
from solver_core.formats.context import Context
from solver_core.formats.replays.byte_reader import Cursor
from solver_core.formats.replays.recording import (
    MOVEMENT,
    NUMBERED,
    Event,
    Happening,
    Recording,
    check_mode,
    early_flag,
)
from solver_core.formats.signatures import EVF_BOARD

_POINT = Struct(">HH")
_WHOLE_MOVEMENT, _RELATIVE_MOVEMENT = Struct(">xBH4x"), Struct(">xBhh")
_CHANGES = Struct(">Bhh")

_WON, _CONVERTED = 0x80, 0x08
_QUESTION_MARKS = 0x80
"""The specification says that it means off. ms-toollib, which writes the files, sets it for on."""

_END, _END_WITHOUT_CHECKSUM = 0, 255
_CHECKSUM_BYTES = 32
_EARLY_FLAG, _OTHER_BUTTON_DOWN = 8, 9
_FLIPS = {10: Happening.LEFT_DOWN, 11: Happening.RIGHT_DOWN, 12: Happening.MIDDLE_DOWN}
_BUTTON_CODES = range(2, 13)
_RELEASES = {
    Happening.LEFT_DOWN: Happening.LEFT_UP,
    Happening.RIGHT_DOWN: Happening.RIGHT_UP,
    Happening.MIDDLE_DOWN: Happening.MIDDLE_UP,
}

# Version 4 only. The game's state, a cell's display and a metric, with the bytes that follow their time.
_BYTES_SKIPPED = {**dict.fromkeys((81, 82, 83, 99), 0), **dict.fromkeys(range(100, 122), 2), 200: 10, 201: 2}
_TEXT_METRIC, _PAUSE = 201, 255

Record = tuple[int, int, int, int]
"""A press or a release: its code, milliseconds, x and y."""


def read(data: bytes, context: Context) -> Recording:
    cursor = Cursor(data, "EVF")
    version, summary = cursor.take(2)
    settings = cursor.number() if version >= 3 else 0
    height, width, mines, cell_size, mode, _ = cursor.numbers(EVF_BOARD)
    check_mode(mode, context)
    if version < 4:
        cursor.skip(3)  # The time.
        cursor.skip_strings(7 if version < 2 else 8)
    else:
        cursor.skip(22)  # The time, the country, the start and the end.
        cursor.skip_strings(6 if summary & _CONVERTED else 4)
        cursor.skip(cursor.number(2))
    layout = _layout(cursor, width, height, mines)
    events = _events(_whole_records(cursor) if version < 4 else _relative_records(cursor), summary)
    return Recording(layout, events, bool(settings & _QUESTION_MARKS), cell_size)


def _layout(cursor: Cursor, width: int, height: int, mines: int) -> Layout:
    bitmap = cursor.number(bitmaps.digit_count(width, height, 8))
    if bitmap.bit_count() != mines:
        raise cursor.damaged(f"its board does not have the {mines} mines that it states")
    return bitmaps.unpack(bitmap, width, height, 8)


def _whole_records(cursor: Cursor) -> Iterator[Record | int]:
    while True:
        yield from (high << 16 | low for high, low in cursor.run_of(_WHOLE_MOVEMENT, MOVEMENT))
        if (code := cursor.number()) not in _BUTTON_CODES:
            break
        milliseconds, (x, y) = cursor.number(3), cursor.numbers(_POINT)
        yield code, milliseconds, x, y
    if code == _END:
        cursor.skip(_CHECKSUM_BYTES)
    elif code == MOVEMENT:
        raise cursor.cut_short()
    elif code != _END_WITHOUT_CHECKSUM:
        raise cursor.unknown_event()


def _relative_records(cursor: Cursor) -> Iterator[Record | int]:
    cursor.skip_strings(cursor.number(2))  # The names of the metrics.
    milliseconds = x = y = 0
    while (code := cursor.number()) != _END:
        if code == MOVEMENT or code in _BUTTON_CODES:
            later, right, down = cursor.numbers(_CHANGES)
            milliseconds, x, y = milliseconds + later, x + right, y + down
            yield milliseconds if code == MOVEMENT else (code, milliseconds, x, y)
            for later, right, down in cursor.run_of(_RELATIVE_MOVEMENT, MOVEMENT):
                milliseconds, x, y = milliseconds + later, x + right, y + down
                yield milliseconds
        elif code == _PAUSE:
            milliseconds += cursor.number(2)
        elif code in _BYTES_SKIPPED:
            milliseconds += cursor.number()
            cursor.skip(_BYTES_SKIPPED[code])
            cursor.skip_strings(code == _TEXT_METRIC)
        else:
            raise cursor.unknown_event()
    cursor.skip(cursor.number(2))  # The checksum.


def _events(records: Iterable[Record | int], summary: int) -> Iterator[Event | int]:
    """Some codes leave it to the reader to know which buttons are down."""
    releases_due: set[Happening] = set()
    for record in records:
        if isinstance(record, int):
            yield record
            continue
        code, milliseconds, x, y = record
        if code == _EARLY_FLAG:
            yield from early_flag(x, y)
            continue
        if code == _OTHER_BUTTON_DOWN:
            happening = Happening.RIGHT_DOWN if Happening.LEFT_UP in releases_due else Happening.LEFT_DOWN
        elif press := _FLIPS.get(code):
            happening = _RELEASES[press] if _RELEASES[press] in releases_due else press
        else:
            happening = NUMBERED[code]
        if happening in _RELEASES:
            releases_due.add(_RELEASES[happening])
        releases_due.discard(happening)
        yield Event(happening, milliseconds, x, y)
    if summary & _WON:
        yield Event(Happening.WON)
