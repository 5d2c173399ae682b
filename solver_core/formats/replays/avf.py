"""AVF, as Minesweeper Arbiter writes it."""

import re
from collections.abc import Iterator
from struct import Struct

from solver_core.formats.context import Context
from solver_core.formats.replays.byte_reader import Cursor
from solver_core.formats.replays.recording import MOVEMENT, Event, Happening, Recording
from solver_core.formats.signatures import AVF_HEADER

_LEVEL_OFFSET = 5
_GAMES = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_QUESTION_MARKS_ON = 17
_FIRST_EVENT = re.compile(rb".[\0\1]\x01", re.DOTALL)
_EVENT = Struct("8B")
_CHECKSUM = b"cs="
_HAPPENINGS = {
    3: Happening.LEFT_DOWN,
    5: Happening.LEFT_UP,
    21: Happening.LEFT_UP,
    9: Happening.RIGHT_DOWN,
    17: Happening.RIGHT_UP,
    145: Happening.RIGHT_UP,
    33: Happening.MIDDLE_DOWN,
    65: Happening.MIDDLE_UP,
    193: Happening.MIDDLE_UP,
    11: Happening.SHIFT_LEFT_DOWN,
}


def read(data: bytes, context: Context) -> Recording:
    cursor = Cursor(data, "AVF", _LEVEL_OFFSET)
    level = cursor.number()
    width, height, mines = _GAMES.get(level) or (cursor.number() + 1, cursor.number() + 1, cursor.number(2))
    layout = cursor.layout(width, height, [(column - 1, row - 1) for row, column in cursor.pairs(mines)])
    # Filler of no stated length stands on both sides of the header. The time in the header can be wrong.
    header = AVF_HEADER.search(data, cursor.offset)
    first_event = header and _FIRST_EVENT.search(data, header.end())
    if not header or not first_event:
        raise cursor.cut_short()
    cursor.offset = first_event.start()
    return Recording(layout, _events(cursor), data[header.start() - 2] == _QUESTION_MARKS_ON)


def _events(cursor: Cursor) -> Iterator[Event | int]:
    for code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low in cursor.records(_EVENT):
        seconds = seconds_high << 8 | seconds_low  # They count from 1.
        if not seconds:
            if cursor.data.find(_CHECKSUM, cursor.offset) < 0:
                break
            return
        cursor.offset += 8
        milliseconds = 1000 * (seconds - 1) + 10 * hundredths
        if code == MOVEMENT:
            yield milliseconds
        elif code in _HAPPENINGS:
            yield Event(_HAPPENINGS[code], milliseconds, x_high << 8 | x_low, y_high << 8 | y_low)
        else:
            raise cursor.unknown_event()
    raise cursor.cut_short()
