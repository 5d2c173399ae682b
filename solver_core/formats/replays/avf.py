"""AVF, as Minesweeper Arbiter writes it."""

import re
from collections.abc import Iterator
from struct import Struct

from solver_core.formats.binary_formats import AVF_HEADER
from solver_core.formats.context import Context
from solver_core.formats.replays.byte_reader import ByteReader
from solver_core.formats.replays.recording import MOVEMENT, Event, EventKind, Recording

_LEVEL_OFFSET = 5
_GAMES = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_QUESTION_MARKS_ON = 17
_FIRST_EVENT = re.compile(rb".[\0\1]\x01", re.DOTALL)
_EVENT = Struct("8B")
_CHECKSUM = b"cs="
_EVENT_KINDS = {
    3: EventKind.LEFT_DOWN,
    5: EventKind.LEFT_UP,
    21: EventKind.LEFT_UP,
    9: EventKind.RIGHT_DOWN,
    17: EventKind.RIGHT_UP,
    145: EventKind.RIGHT_UP,
    33: EventKind.MIDDLE_DOWN,
    65: EventKind.MIDDLE_UP,
    193: EventKind.MIDDLE_UP,
    11: EventKind.SHIFT_LEFT_DOWN,
}


def read(data: bytes, context: Context) -> Recording:
    reader = ByteReader(data, "AVF", _LEVEL_OFFSET)
    level = reader.number()
    width, height, mines = _GAMES.get(level) or (reader.number() + 1, reader.number() + 1, reader.number(2))
    layout = reader.layout(width, height, [(column - 1, row - 1) for row, column in reader.pairs(mines)])
    # Filler of no stated length stands on both sides of the header. The time in the header can be wrong.
    header = AVF_HEADER.search(data, reader.offset)
    first_event = header and _FIRST_EVENT.search(data, header.end())
    if not header or not first_event:
        raise reader.cut_short()
    reader.offset = first_event.start()
    return Recording(layout, _events(reader), data[header.start() - 2] == _QUESTION_MARKS_ON)


def _events(reader: ByteReader) -> Iterator[Event | int]:
    for code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low in reader.records(_EVENT):
        seconds = seconds_high << 8 | seconds_low  # They count from 1.
        if not seconds:
            if reader.data.find(_CHECKSUM, reader.offset) < 0:
                break
            return
        reader.offset += 8
        milliseconds = 1000 * (seconds - 1) + 10 * hundredths
        if code == MOVEMENT:
            yield milliseconds
        elif code in _EVENT_KINDS:
            yield Event(_EVENT_KINDS[code], milliseconds, x_high << 8 | x_low, y_high << 8 | y_low)
        else:
            raise reader.unknown_event()
    raise reader.cut_short()
