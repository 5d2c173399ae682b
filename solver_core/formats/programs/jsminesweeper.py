"""JSMinesweeper's analysis link, `?board=WxHxM&analysis=...`, which holds a position.

After the width, the height and the total come runs of like cells in reading order. Each kind of cell owns a
slice of the digits, and a run's length is written with those, in the base of their number.
"""

import re
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from solver_core.board import FLAG, HIDDEN, Position, cells_marked, check_size
from solver_core.errors import InvalidRequest
from solver_core.formats.context import Context
from solver_core.formats.results import Reading

PATTERN = re.compile(r"(?:[?&;]|^\s{0,32})analysis=(\w*)", re.ASCII)

_ADDRESS = "https://davidnhill.github.io/JSMinesweeper/index.html"
_DIGITS = ascii_lowercase + ascii_uppercase + digits
_KNOWN_MINE, _SUBTRACTED_FLAG = 11, 12
"""The link stores each number with its neighbours of these two kinds subtracted."""
_SLICES = {
    **dict(enumerate(["abcdefghij", "klmnopq", "rstuv", "wxyzA", "BCDE", "FGH", "IJK", "L", "M"])),
    _KNOWN_MINE: "NOPQ",
    HIDDEN: "RSTUVWXYZ0",
    _SUBTRACTED_FLAG: "12345678",
    FLAG: "9",
}
_KINDS = {digit: kind for kind, own in _SLICES.items() for digit in own}
_AS_SEEN = bytes.maketrans(bytes([_KNOWN_MINE, _SUBTRACTED_FLAG]), bytes([HIDDEN, FLAG]))
_HEADER = (slice(0, 2), slice(2, 4), slice(4, 8))
_LONGEST_NUMBER = 16
_DAMAGED = "The JSMinesweeper link is damaged or cut short; copy the whole of it again."


def read(text: str, context: Context) -> Reading:
    found = PATTERN.search(text)
    if found is None or len(data := found[1]) < _HEADER[-1].stop or "_" in data:
        raise InvalidRequest(_DAMAGED)
    width, height, mines = (_number(data[part], _DIGITS) for part in _HEADER)
    check_size(width, height)
    kinds = bytearray()
    for kind, run in groupby(data[_HEADER[-1].stop :], _KINDS.__getitem__):
        written, own = "".join(run), _SLICES[kind]
        length = len(written) if len(own) == 1 else _number(written[:_LONGEST_NUMBER], own)
        if len(kinds) + length > width * height:
            raise InvalidRequest(_DAMAGED)
        kinds += bytes([kind]) * length
    if len(kinds) < width * height:
        raise InvalidRequest(_DAMAGED)
    position = _with_whole_numbers(Position(width, height, bytes(kinds.translate(_AS_SEEN))), kinds)
    return Reading.plain(position, mines)


def _with_whole_numbers(reduced: Position, kinds: bytearray) -> Position:
    cells, width = bytearray(reduced.cells), reduced.width
    for index, kind in enumerate(kinds):
        if kind in (_KNOWN_MINE, _SUBTRACTED_FLAG):
            for x, y in reduced.neighbours((index % width, index // width)):
                if reduced[x, y] < HIDDEN:
                    cells[y * width + x] += 1
                    if cells[y * width + x] == HIDDEN:
                        raise InvalidRequest(_DAMAGED)
    return Position(width, reduced.height, bytes(cells))


def write(position: Position, mines: int | None) -> str:
    if mines is None or not 0 <= mines <= len(position.cells):
        raise InvalidRequest(
            "A JSMinesweeper link holds the total, so give mines: at most one for each cell."
        )
    sizes = zip((position.width, position.height, mines), _HEADER, strict=True)
    data = "".join(_written(number, _DIGITS).rjust(part.stop - part.start, "a") for number, part in sizes)
    kinds = _with_flags_subtracted(position)
    if len(_SLICES[kinds[0]]) == 1:
        # Its decoder loses a cell of a first run that has only one digit, so an empty run goes before.
        data += _SLICES[0][0]
    for kind, run in groupby(kinds):
        length, own = len(list(run)), _SLICES[kind]
        data += own * length if len(own) == 1 else _written(length, own)
    return f"{_ADDRESS}?board={position.width}x{position.height}x{mines}&analysis={data}\n"


def _with_flags_subtracted(position: Position) -> bytearray:
    """A flag stays as it is if a number beside it has nothing left to subtract it from."""
    kinds, width = bytearray(position.cells), position.width
    for flag in cells_marked(position.cells, FLAG, width):
        clues = [y * width + x for x, y in position.neighbours(flag) if position[x, y] < HIDDEN]
        if all(kinds[clue] for clue in clues):
            kinds[position.index(flag)] = _SUBTRACTED_FLAG
            for clue in clues:
                kinds[clue] -= 1
    return kinds


def _number(written: str, own_digits: str) -> int:
    return sum(
        own_digits.index(digit) * len(own_digits) ** place for place, digit in enumerate(written[::-1])
    )


def _written(number: int, own_digits: str) -> str:
    higher, last = divmod(number, len(own_digits))
    return (_written(higher, own_digits) if higher else "") + own_digits[last]
