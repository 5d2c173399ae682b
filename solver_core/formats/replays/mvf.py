"""MVF, as Minesweeper Clone writes it: the old form up to 0.96, that of 0.97, and that of 2006 and 2007."""

from collections.abc import Callable, Iterable, Iterator
from math import cos, sin, sqrt
from struct import Struct
from typing import NamedTuple

from solver_core.errors import InvalidRequest
from solver_core.formats.binary_formats import MVF_TITLE, MVF_WITHOUT_TITLE
from solver_core.formats.context import Context
from solver_core.formats.replays.byte_reader import ByteReader
from solver_core.formats.replays.recording import Event, EventKind, Recording

_YEAR_OFFSET = 27
"""The offset of the last digit of the title's year, which tells the versions apart."""
_BOARD = Struct(">BBH")
_OLD_SAMPLE = Struct(">BBBHHx")


class Sample(NamedTuple):
    """The state of the mouse at one moment."""

    milliseconds: int
    x: int
    y: int
    left: int
    right: int
    middle: int


def read(data: bytes, context: Context) -> Recording:
    if MVF_WITHOUT_TITLE.match(data):
        return _read_shuffled(ByteReader(data, "MVF", 7), is_097=True)
    if not data.startswith(MVF_TITLE):
        return _read_old(ByteReader(data, "MVF"))
    year = ByteReader(data, "MVF", _YEAR_OFFSET).take(1)
    if year not in b"5678":
        raise InvalidRequest("The MVF file is damaged, or from a version of Minesweeper Clone after 2007.")
    is_097 = year in b"58"
    return _read_shuffled(ByteReader(data, "MVF", 74 if is_097 else 71), is_097)


def _read_shuffled(reader: ByteReader, is_097: bool) -> Recording:
    reader.skip(9 + (13 if is_097 else 3))  # The date, the level and the mode; then the score.
    question_marks = reader.number()
    width, height, mines = reader.numbers(_BOARD)
    layout = reader.layout(width, height, [(x - 1, y - 1) for x, y in reader.pairs(mines)])
    reader.skip(reader.number())  # The player.
    words = _unshuffled(reader, 5 if is_097 else 6)
    time_of, point_of = (_time_of_097, _point_of_097) if is_097 else (_time_of_2006, _point_of_2006)
    samples = _samples(words, time_of, point_of)
    return Recording(layout, _events(samples), bool(question_marks))


def _unshuffled(reader: ByteReader, sample_bytes: int) -> Iterator[int]:
    places = _places_of_bits(reader.number(2), sample_bytes)
    # For each byte of a sample, what each of its values adds to the word.
    tables = [[0] for _ in range(sample_bytes)]
    for place in range(8 * sample_bytes):
        table, bit = tables[place // 8], 1 << places.index(place)
        table += [word | bit for word in table]
    data = reader.take(reader.number(3) * sample_bytes)
    columns = (map(table.__getitem__, data[place::sample_bytes]) for place, table in enumerate(tables))
    yield from map(sum, zip(*columns, strict=True))


def _places_of_bits(key: int, sample_bytes: int) -> list[int]:
    """Where each bit of a sample is stored. The key gives a digit for each place, and those sort them."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = (cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d))
    digits = "".join(f"{round(abs(value) * 1e8):08}" for value in values)
    return sorted(range(8 * sample_bytes), key=digits.__getitem__)


def _samples(
    words: Iterable[int], time_of: Callable[[int], int], point_of: Callable[[int], tuple[int, int]]
) -> Iterator[Sample | int]:
    """Where no button has changed, only the time is given."""
    buttons = 0
    for word in words:
        if word & 7 == buttons:
            yield time_of(word)
        else:
            buttons = word & 7
            yield Sample(time_of(word), *point_of(word), word & 4, word & 1, word & 2)


def _time_of_097(word: int) -> int:
    return 1000 * (word >> 28 & 0x3FF) + 10 * (word >> 21 & 0x7F)


def _point_of_097(word: int) -> tuple[int, int]:
    return word >> 12 & 0x1FF, word >> 3 & 0x1FF


def _time_of_2006(word: int) -> int:
    return word >> 25 & 0x3FFFFF


def _point_of_2006(word: int) -> tuple[int, int]:
    return (word >> 14 & 0x7FF) - 32, (word >> 3 & 0x7FF) - 32


def _read_old(reader: ByteReader) -> Recording:
    width, height, mines = reader.numbers(_BOARD)
    layout = reader.layout(width, height, reader.pairs(mines))
    question_marks, _ = reader.take(2)
    return Recording(layout, _events(_old_samples(reader)), bool(question_marks), always_ends=True)


def _old_samples(reader: ByteReader) -> Iterator[Sample]:
    """The file does not count its samples. They run until the time goes back or passes the score."""
    end = len(reader.data) - _old_trailer_length(reader.data)
    if end < reader.offset:
        raise reader.cut_short()
    score = 1000 * int.from_bytes(reader.data[end : end + 2]) + 10 * reader.data[end + 2]
    last = Sample(0, 0, 0, 0, 0, 0)
    while reader.offset + _OLD_SAMPLE.size <= end:
        seconds, hundredths, buttons, x, y = reader.numbers(_OLD_SAMPLE)
        sample = Sample(1000 * seconds + 10 * hundredths, x, y, buttons & 1, buttons & 4, buttons & 2)
        if not last.milliseconds <= sample.milliseconds <= score:
            break
        yield (last := sample)
    yield last._replace(left=0, right=0, middle=0)


def _old_trailer_length(data: bytes) -> int:
    """The trailer starts with the score. Two of its three forms go on with a name of 100 bytes."""
    if not data[-1:].isdigit() and not data[-22:-21].isdigit():
        return 125
    return 113 if data[-13:-10] == b"   " else 13


def _events(samples: Iterable[Sample | int]) -> Iterator[Event | int]:
    presses = (EventKind.LEFT_DOWN, EventKind.RIGHT_DOWN, EventKind.MIDDLE_DOWN)
    releases = (EventKind.LEFT_UP, EventKind.RIGHT_UP, EventKind.MIDDLE_UP)
    before: tuple[int, ...] = (0, 0, 0)
    for sample in samples:
        if isinstance(sample, int):
            yield sample
        elif (now := sample[3:]) == before:
            yield sample.milliseconds
        else:
            moment = sample[:3]
            yield from (Event(presses[i], *moment) for i in range(3) if now[i] > before[i])
            yield from (Event(releases[i], *moment) for i in range(3) if now[i] < before[i])
            before = now
