"""RMV, versions 1 and 2, as Viennasweeper writes it."""

from collections.abc import Iterator
from itertools import chain
from struct import Struct

from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context
from solver_core.formats.replays.byte_reader import ByteReader
from solver_core.formats.replays.recording import (
    MOVEMENT,
    NUMBERED,
    USUAL_CELL_SIZE,
    Event,
    EventKind,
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
    reader = ByteReader(data, "RMV", _VERSION_OFFSET)
    version = reader.number(2)
    if version not in _SECTIONS:
        raise InvalidRequest(f"The RMV file is of version {version}, and only 1 and 2 are read.")
    reader.skip(4 if version == 1 else 6)  # The file's size, and in version 2 the program before it.
    sizes = {name: reader.number(4 if name == "events" else 2) for name in _SECTIONS[version]}
    starts = {}
    for name, size in sizes.items():
        starts[name] = reader.offset
        reader.skip(size)

    reader.offset = starts["board"]
    width, height, mines = reader.numbers(_BOARD)
    layout = reader.layout(width, height, reader.pairs(mines))

    reader.offset = starts["properties"]
    question_marks, mode = reader.numbers(_PROPERTIES)
    check_mode(mode, context)
    (cell_size,) = (USUAL_CELL_SIZE,) if version == 1 else reader.numbers(_CELL_SIZE)

    reader.offset = starts["flags"]
    flags = reader.pairs(reader.number(2)) if sizes["flags"] else []
    early = chain.from_iterable(early_flag(x * cell_size, y * cell_size) for x, y in flags)

    reader.offset = starts["events"]
    # The recording begins after the first press of the left button.
    events = chain(early, [Event(EventKind.LEFT_DOWN)], _events(reader, *_CORNERS[version]))
    return Recording(layout, events, bool(question_marks), cell_size)


def _events(reader: ByteReader, left: int, top: int) -> Iterator[Event | int]:
    milliseconds = 0
    while (code := reader.number()) not in (_LOST, _WON, _STOPPED):
        if code in NUMBERED:
            milliseconds, (x, y) = reader.number(3), reader.numbers(_POINT)
            yield Event(NUMBERED[code], milliseconds, x - left, y - top)
        elif code == MOVEMENT:
            yield (milliseconds := reader.number(3))
            reader.skip(_POINT.size)
            for high, low in reader.run_of(_MOVEMENT, MOVEMENT):
                yield (milliseconds := high << 16 | low)
        elif code == _SHORT_MOVE:
            milliseconds += reader.take(2)[0]
            yield milliseconds
        elif code in _CELL_CODES:
            reader.skip(2)
        elif code == _TIMESTAMP:
            reader.skip(4)
        else:
            raise reader.unknown_event()
    if code == _WON:
        yield Event(EventKind.WON)
