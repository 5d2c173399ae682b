"""Whatever the bytes, a reader gives a board or a clear error. NOGUESS_FUZZ_ROUNDS makes the run longer."""

import json
import os
import random

import pytest

from solver_core.errors import ImpossibleBoard, InvalidRequest, TooHard
from solver_core.formats import READABLE_FORMATS, read_layout, read_position, write_layout
from solver_core.formats.decoding import MAX_INPUT
from tests.solver_core.formats.samples import EXAMPLE

ROUNDS = int(os.environ.get("NOGUESS_FUZZ_ROUNDS", "3000"))
REPLY = {"width": 4, "height": 3, "mines": 2, "first_click": [0, 0], "mine_cells": EXAMPLE.mine_cells}
SEEDS = [
    *(
        write_layout(EXAMPLE, (0, 0), name).data
        for name in ("text", "code", "mbf", "mine", "tatham", "llama")
    ),
    json.dumps({**REPLY, "grid": EXAMPLE.grid}).encode(),
    json.dumps({"board": ["1.", "x."], "legend": {".": "hidden"}, "mines": 1}).encode(),
    b"5x7n6:0,6,mf64e13d36",
    b"04 03 00 02 03 00 01 02",
    b"Width: 2\nHeight: 1\nMines: 1\nBoard:\n0*\n",
    b"A title\n```\n..1x\n112x\n```\n",
    b",0,1,2,3\n0,,,1,?\n1,1,1,2,?\n,,,,\n",
    b"| 1 | ? |\n|---|---|\n| 1 | |\n",
    b"[[ 1 10]\n [-1 11]]",
    "1?\r\n??".encode("utf-16"),
    write_layout(EXAMPLE, (0, 0), "discord").data,
    write_layout(EXAMPLE, (0, 0), "jsminesweeper").data,
    b"# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 2\nmines: 1\n[real]\n1*\n[view]\n1U\n",
    b'{"board": {"width": 2, "height": 1, "mines": 1}, "tiles": [{"x": 0, "y": 0, "value": 1}]}',
    b'{"width": 2, "height": 1, "position": ["1?"], "uncertain_cells": [[0, 0]]}',
    b"http://localhost/analyse#mines=1&board=1?/??&flags=trust",
    b"http://localhost/?width=5&height=5&mines=3&seed=1&first_click=0,0",
    b"Mines: 2\n    0 1 2\n0 | ? F ?\n1 | 1 2 1\n",
    b"3 2 1\n  1\n 1?\n",
    b"[1][?]\n[ ][?]\n",
    b"2\n\t1\t\nX\t\t\n",
    b"3n1:0,0,008",
]
SCRAPS = [
    *(bytes([byte]) for byte in b'0129?Fx.*-#%\n\r\t ,;|/[]{}":&=\0\xff'),
    *(
        text.encode()
        for text in ("null", "true", "1e999", "9" * 30, "٣", "²", "İ", "\u212a", "\u2028", "```", "[]")
    ),
]


def mutated(rng):
    data = bytearray(rng.choice(SEEDS))
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        stop = start + rng.choice([0, 0, 1, 1, 3, 99])
        data[start:stop] = rng.choice([b"", rng.choice(SCRAPS), rng.choice(SCRAPS), data[start - 4 : start]])
    return bytes(data)


@pytest.mark.slow
def test_damaged_input_is_read_or_refused():
    rng = random.Random(1)
    readers = (read_position, read_layout, lambda data: read_layout(data, rng.choice(READABLE_FORMATS)))
    read = refused = 0
    for _ in range(ROUNDS):
        data = mutated(rng)
        for reader in readers:
            try:
                reader(data)
                read += 1
            except (InvalidRequest, ImpossibleBoard, TooHard) as error:
                refused += 1
                assert 10 < len(str(error)) < 400, data  # noqa: PT017
            except Exception as error:
                error.add_note(f"Input: {data!r}")
                raise
    assert min(read, refused) > ROUNDS / 10


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit",
    [
        b"?",
        b"?\n",
        b"?/",
        b"1,",
        b"[",
        b"[1]",
        b"1x",
        b"04 ",
        b"b=1",
        b"v1",
        b"```\n",
        b"-",
        b"||1||",
        b":one:",
        b"[1][",
        b"/?a",
        b"1: ",
        b"a&",
        b"{\n",
        b"9",
        b"mines ",
        b"analysis=1",
        b"1x1t1:",
        b"topology: hex\n",
        b"3 4\n",
    ],
)
def test_a_megabyte_of_one_thing_is_refused(unit):
    for reader in (read_position, read_layout):
        with pytest.raises(InvalidRequest):
            reader(unit * (2**20 // len(unit)))


def test_input_past_the_limit_is_not_looked_at():
    for reader in (read_position, read_layout):
        with pytest.raises(InvalidRequest, match="16 MiB"):
            reader(bytes(MAX_INPUT + 1))
