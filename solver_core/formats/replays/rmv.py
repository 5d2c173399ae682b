"""RMV, versions 1 and 2, as Viennasweeper writes it."""

from collections.abc import Iterator
from itertools import chain
from struct import Struct

from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context
from solver_core.formats.replays.byte_reader import Cursor
from solver_core.formats.replays.recording import (
    MOVEMENT,
    NUMBERED,
    USUAL_CELL_SIZE,
    Event,
    Happening,
    Recording,
    check_mode,
    early_flag,
)

_VERSION_OFFSET = 4
_SECTIONS = {
    1: ("result", "program", "player", "board", "flags", "properties", "events", "checksum"),
    2: ("program", "player", "board", "flags", "properties", "extensions", "events", "checksum"),
}
_CORNERS = {1: (12, 56), 2: (0, 0)}
"""Version 1 measures from the corner of the window."""

_BOARD = Struct(">4xBBH")
_PROPERTIES = Struct(">BxBx")
_CELL_SIZE = Struct(">2xB")
_POINT = Struct(">xhh")
_MOVEMENT = Struct(">xBH5x")

_TIMESTAMP, _SHORT_MOVE = 0, 28
_CELL_CODES = frozenset((*range(9, 15), *range(18, 28)))
_LOST, _WON, _STOPPED = 15, 16, 17


def read(data: bytes, context: Context) -> Recording:
    cursor = Cursor(data, "RMV", _VERSION_OFFSET)
    version = cursor.number(2)
    if version not in _SECTIONS:
        raise InvalidRequest(f"The RMV file is of version {version}, and only 1 and 2 are read.")
    cursor.skip(4 if version == 1 else 6)  # The file's size, and in version 2 the program before it.
    sizes = {name: cursor.number(4 if name == "events" else 2) for name in _SECTIONS[version]}
    starts = {}
    for name, size in sizes.items():
        starts[name] = cursor.offset
        cursor.skip(size)

    cursor.offset = starts["board"]
    width, height, mines = cursor.numbers(_BOARD)
    layout = cursor.layout(width, height, cursor.pairs(mines))

    cursor.offset = starts["properties"]
    question_marks, mode = cursor.numbers(_PROPERTIES)
    check_mode(mode, context)
    (cell_size,) = (USUAL_CELL_SIZE,) if version == 1 else cursor.numbers(_CELL_SIZE)

    cursor.offset = starts["flags"]
    flags = cursor.pairs(cursor.number(2)) if sizes["flags"] else []
    early = chain.from_iterable(early_flag(x * cell_size, y * cell_size) for x, y in flags)

    cursor.offset = starts["events"]
    # The recording begins after the first press of the left button.
    events = chain(early, [Event(Happening.LEFT_DOWN)], _events(cursor, *_CORNERS[version]))
    return Recording(layout, events, bool(question_marks), cell_size)


def _events(cursor: Cursor, left: int, top: int) -> Iterator[Event | int]:
    milliseconds = 0
    while (code := cursor.number()) not in (_LOST, _WON, _STOPPED):
        if code in NUMBERED:
            milliseconds, (x, y) = cursor.number(3), cursor.numbers(_POINT)
            yield Event(NUMBERED[code], milliseconds, x - left, y - top)
        elif code == MOVEMENT:
            yield (milliseconds := cursor.number(3))
            cursor.skip(_POINT.size)
            for high, low in cursor.run_of(_MOVEMENT, MOVEMENT):
                yield (milliseconds := high << 16 | low)
        elif code == _SHORT_MOVE:
            milliseconds += cursor.take(2)[0]
            yield milliseconds
        elif code in _CELL_CODES:
            cursor.skip(2)
        elif code == _TIMESTAMP:
            cursor.skip(4)
        else:
            raise cursor.unknown_event()
    if code == _WON:
        yield Event(Happening.WON)
