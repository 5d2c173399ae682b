"""MVF, as Minesweeper Clone writes it: the old form up to 0.96, that of 0.97, and that of 2006 and 2007."""

from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt
from struct import Struct
from typing import NamedTuple

from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context
from solver_core.formats.replays.cursor import Cursor
from solver_core.formats.replays.recording import Event, Happening, Recording
from solver_core.formats.replays.signatures import MVF_TITLE, MVF_WITHOUT_TITLE

_YEAR_OFFSET = 27
"""Of the last digit of the year in the title, which tells the versions apart."""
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
        return _read_shuffled(Cursor(data, "MVF", 7), is_097=True)
    if not data.startswith(MVF_TITLE):
        return _read_old(Cursor(data, "MVF"))
    year = Cursor(data, "MVF", _YEAR_OFFSET).take(1)
    if year not in b"5678":
        raise InvalidRequest("The MVF file is damaged, or from a version of Minesweeper Clone after 2007.")
    is_097 = year in b"58"
    return _read_shuffled(Cursor(data, "MVF", 74 if is_097 else 71), is_097)


def _read_shuffled(cursor: Cursor, is_097: bool) -> Recording:
    cursor.skip(9 + (13 if is_097 else 3))  # The date, the level and the mode; then the score.
    question_marks = cursor.number()
    width, height, mines = cursor.numbers(_BOARD)
    layout = cursor.layout(width, height, [(x - 1, y - 1) for x, y in cursor.pairs(mines)])
    cursor.skip(cursor.number())  # The player.
    words = _unshuffled(cursor, 5 if is_097 else 6)
    samples = map(_sample_of_097 if is_097 else _sample_of_2006, words)
    return Recording(layout, _events(samples), bool(question_marks))


def _unshuffled(cursor: Cursor, sample_bytes: int) -> Iterator[int]:
    places = _places_of_bits(cursor.number(2), sample_bytes)
    # For each byte of a sample, what each of its values adds to the word.
    tables = [[0] for _ in range(sample_bytes)]
    for place in range(8 * sample_bytes):
        table, bit = tables[place // 8], 1 << places.index(place)
        table += [word | bit for word in table]
    for _ in range(cursor.number(3)):
        yield sum(map(list.__getitem__, tables, cursor.take(sample_bytes)))


def _places_of_bits(key: int, sample_bytes: int) -> list[int]:
    """Where each bit of a sample is stored. The key gives a digit for each place, and those sort them."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = (cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d))
    digits = "".join(f"{round(abs(value) * 1e8):08}" for value in values)
    return sorted(range(8 * sample_bytes), key=digits.__getitem__)


def _field(word: int, first_bit: int, bits: int) -> int:
    return word >> first_bit & (1 << bits) - 1


def _sample_of_097(word: int) -> Sample:
    milliseconds = 1000 * _field(word, 28, 10) + 10 * _field(word, 21, 7)
    return Sample(milliseconds, _field(word, 12, 9), _field(word, 3, 9), word & 4, word & 1, word & 2)


def _sample_of_2006(word: int) -> Sample:
    x, y = _field(word, 14, 11) - 32, _field(word, 3, 11) - 32
    return Sample(_field(word, 25, 22), x, y, word & 4, word & 1, word & 2)


def _read_old(cursor: Cursor) -> Recording:
    width, height, mines = cursor.numbers(_BOARD)
    layout = cursor.layout(width, height, cursor.pairs(mines))
    question_marks, _ = cursor.take(2)
    return Recording(layout, _events(_old_samples(cursor)), bool(question_marks), always_ends=True)


def _old_samples(cursor: Cursor) -> Iterator[Sample]:
    """Nothing gives their number. They run until the time goes back or passes the score."""
    end = len(cursor.data) - _old_trailer_length(cursor.data)
    if end < cursor.offset:
        raise cursor.cut_short()
    score = 1000 * int.from_bytes(cursor.data[end : end + 2]) + 10 * cursor.data[end + 2]
    last = Sample(0, 0, 0, 0, 0, 0)
    while cursor.offset + _OLD_SAMPLE.size <= end:
        seconds, hundredths, buttons, x, y = cursor.numbers(_OLD_SAMPLE)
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


def _events(samples: Iterable[Sample]) -> Iterator[Event]:
    presses = (Happening.LEFT_DOWN, Happening.RIGHT_DOWN, Happening.MIDDLE_DOWN)
    releases = (Happening.LEFT_UP, Happening.RIGHT_UP, Happening.MIDDLE_UP)
    before: tuple[int, ...] = (0, 0, 0)
    for sample in samples:
        moment, now = sample[:3], sample[3:]
        yield Event(Happening.MOVE, *moment)
        if now != before:
            yield from (Event(presses[i], *moment) for i in range(3) if now[i] > before[i])
            yield from (Event(releases[i], *moment) for i in range(3) if now[i] < before[i])
            before = now
