"""Recorded games. NOGUESS_FUZZ_ROUNDS makes the fuzzing longer."""

import json
import os
import subprocess
import sys
from functools import partial
from random import Random

import pytest

from solver_core.board import Layout
from solver_core.board.game import opening_position
from solver_core.errors import Cancelled, InvalidRequest
from solver_core.formats import read_layout, read_position, write_layout
from solver_core.formats.binary_formats import binary_format_of
from solver_core.formats.context import Context
from solver_core.formats.reading import replay_in
from solver_core.formats.replays import mouse
from solver_core.kernels.budget import Budget
from tests.solver_core.formats.replays.recordings import avf, evf, mvf, old_mvf, random_game, rawvf, rmv

ROUNDS = int(os.environ.get("NOGUESS_FUZZ_ROUNDS", "800"))
WRITERS = {
    "rawvf": rawvf,
    "avf": avf,
    **{f"evf {version}": partial(evf, version=version) for version in range(5)},
    "evf converted": partial(evf, version=4, summary=8),
    **{f"rmv {version}": partial(rmv, version=version) for version in (1, 2)},
    **{f"mvf {year}": partial(mvf, year=year) for year in (2005, 2006, 2007, None)},
    **{f"mvf old {trailer}": partial(old_mvf, trailer=trailer) for trailer in (125, 113, 13)},
}
# The 1 in the corner is the only cell that the first click opens.
LAYOUT = Layout.from_mines(4, 3, [(1, 0), (3, 2)])


def clicks(script):
    """`lc lr 0,0; rc rr 1,0` is a left click on one cell, and a second later a right click on another."""
    events = []
    for second, part in enumerate(script.split(";")):
        *names, cell = part.split()
        x, y = (16 * int(place) + 8 for place in cell.split(","))
        events += [(1000 * second, int(name) if name.isdigit() else name, x, y) for name in names]
    return events


START = clicks("lc lr 0,0")
WIN = clicks("lc lr 0,0; lc lr 0,2; lc lr 2,0; lc lr 3,0")


def read(data):
    context = Context()
    return replay_in(data, context), [warning.code for warning in context.warnings]


def told(data):
    return "; ".join(f"{action} {x},{y}" for action, (x, y), _ in read(data)[0].moves)


@pytest.mark.slow
@pytest.mark.parametrize("name", WRITERS)
def test_a_game_is_read_as_it_was_played(name):
    for seed, size in enumerate([(9, 7, 9), (8, 8, 10), (20, 3, 6), (2, 19, 5)]):
        layout, moves, events = random_game(Random(seed), *size, wins=seed != 1)
        data = WRITERS[name](layout, events)
        replay, warnings = read(data)
        assert (replay.layout, replay.moves, replay.seconds, warnings) == (
            layout,
            moves,
            moves[-1].seconds,
            [],
        )
        assert replay.left + replay.right + replay.double == len(moves)
        assert read_layout(data) == (layout, moves[0].cell, name.split()[0])
        assert read_layout(data, name.split()[0]) == read_layout(data)
        assert read_position(data)[:2] == (opening_position(layout, moves[0].cell), layout.mines)


PEER = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = getattr(ms_toollib, path[-3:].title() + "Video")(path)
    video.parse(); video.analyse(); video.current_time = 1e6
    print(json.dumps([video.board, video.left, video.right, video.double, video.is_completed]))
"""


def test_ms_toollib_reads_the_same_from_our_files(tmp_path):
    """In a child process, as it aborts on what it cannot read."""
    expected = {}
    for seed, name in enumerate(["avf", *(f"evf {v}" for v in range(5)), "rmv 1", "rmv 2", "mvf 2005"]):
        layout, _, events = random_game(Random(seed), 8, 8, 10)
        path = tmp_path / f"{seed}.{name[:3]}"
        path.write_bytes(data := WRITERS[name](layout, events))
        replay = read(data)[0]
        expected[path] = [replay.layout.grid, replay.left, replay.right, replay.double, True]
    peer = subprocess.run(
        [sys.executable, "-c", PEER, *expected], cwd=tmp_path, capture_output=True, text=True
    )
    assert list(map(json.loads, peer.stdout.splitlines())) == list(expected.values()), peer.stderr


@pytest.mark.parametrize(
    ("header", "script", "moves"),
    [
        ("", "rc 1,0; lc lr rr 0,0", "flag 1,0; chord 0,0"),
        ("", "sc lr 0,0; lc lr 0,0", "chord 0,0; open 0,0"),
        ("", "lc rc rr rc rr lr 0,0", "chord 0,0; chord 0,0"),
        ("", "lc 1,0; lr 0,1; lr 1,0", "open 0,1"),
        ("", "rc rr 1,0; rc 0,0; rr 1,0; lc lr 1,0", "flag 1,0; flag 1,0; open 1,0"),
        ("", "rc rr rc rr rc rr 1,0", "flag 1,0; unflag 1,0; flag 1,0"),
        ("", "mt rc rr rc rr rc rr 1,0", "flag 1,0; unflag 1,0; unflag 1,0"),
        ("QuestionMarks: ON", "rc rr rc rr rc rr rc rr 1,0", "flag 1,0; unflag 1,0; unflag 1,0; flag 1,0"),
        ("Marks: on", "rc rr rc rr lc lr 1,0; lc lr 0,2", "flag 1,0; unflag 1,0; open 1,0"),
        ("SuperClick: on", "lc lr 0,0; lc lr 0,1", "chord 0,0; open 0,1"),
        ("SquareSize: 64\nLawnmower: off", "lc lr 9,5", "open 2,1"),
    ],
)
def test_the_rules_for_clicks(header, script, moves):
    assert told(rawvf(LAYOUT, START + clicks(script), header)) == f"open 0,0; {moves}"


@pytest.mark.parametrize(
    "write",
    [
        partial(avf, question_marks=True),
        partial(evf, version=3, settings=0x80),
        partial(rmv, version=2, question_marks=True),
        partial(mvf, year=2007, question_marks=True),
        partial(old_mvf, question_marks=True),
    ],
)
def test_each_format_can_switch_question_marks_on(write):
    events = clicks("lc lr 0,0; rc rr rc rr rc rr lc lr 1,0")
    assert told(write(LAYOUT, events)) == "open 0,0; flag 1,0; unflag 1,0; unflag 1,0; open 1,0"


def test_a_click_off_the_board_counts_but_is_no_move():
    replay, warnings = read(rawvf(LAYOUT, clicks("lc lr 0,0; lc lr 0,-1; rc rr 4,0; mc mr 0,3; mv 0,0")))
    assert (len(replay.moves), replay.left, replay.right, replay.double) == (1, 2, 1, 1)
    assert (replay.seconds, warnings) == (4, ["unfinished_game"])


def test_the_clock_starts_at_the_first_open_and_never_goes_back():
    events = clicks("rc rr 1,0; lc lr 1,0; lc lr 0,0; lc lr 0,1") + clicks("lc lr 1,1")
    replay, _ = read(rawvf(LAYOUT, [(ms - 1500, *rest) for ms, *rest in events]))
    assert (replay.first_click, [move.seconds for move in replay.moves]) == ((0, 0), [0, 0, 0, 1, 1])


def test_early_flags_and_the_codes_that_flip_a_button():
    assert told(rmv(LAYOUT, START, 1, early_flags=[(3, 2)])) == "flag 3,2; open 0,0"
    events = clicks("8 3,2; 10 10 0,0; 11 11 1,0; lc 9 lr rr rc 9 11 10 12 12 0,0")
    assert told(evf(LAYOUT, events, 3)) == "flag 3,2; open 0,0; flag 1,0" + "; chord 0,0" * 3


def test_the_other_records_of_evf_4_only_add_their_time():
    others = [b"\x51\1", b"\x64\2\0\0", b"\xc8\4\x27\x10" + bytes(8), b"\xc9\x08\x27\x10text\0", b"\xff\1\0"]
    assert read(evf(LAYOUT, WIN[:2] + others + WIN[2:], 4))[0].seconds == 3.271


@pytest.mark.parametrize(
    ("mode", "codes"), [(5, []), (6, ["guesses_lose"]), (7, ["moving_mines"]), (10, ["moving_mines"])]
)
def test_a_mode_that_changes_the_odds_is_warned_of(mode, codes):
    assert read(evf(LAYOUT, WIN, 4, mode))[1] == read(rmv(LAYOUT, WIN, 2, mode))[1] == codes


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (evf(LAYOUT, WIN, 3, mode=11), "mode 11, which has other rules"),
        (rawvf(LAYOUT, WIN, "NonoMouse: On"), "NonoMouse, which has other rules"),
        (rawvf(LAYOUT, WIN, "Lives: 3"), "extra lives"),
        (rawvf(LAYOUT, WIN, "SquareSize: 0"), "0 pixels"),
        (rawvf(LAYOUT, WIN)[:-4], "line 19 is not an event"),
        (rawvf(LAYOUT, WIN).replace(b"1.000 lr", b"1.0?0 lr"), "line 15 is not an event"),
        (rawvf(LAYOUT, []), "no click that opens"),
        (rawvf(LAYOUT, START) + b"1.00 won\n", "says that the game was won"),
        (evf(LAYOUT, START, 2, summary=0x80), "says that the game was won"),
        (rmv(LAYOUT, START, 1, ending=16), "says that the game was won"),
        (rmv(LAYOUT, WIN, 1, ending=99), "unknown event"),
        (b"*rmv\0\3" + bytes(99), "version 3"),
        (mvf(LAYOUT, WIN, 2009), "after 2007"),
        (b"\0\0\0game\0\0\0\1\0" + evf(LAYOUT, WIN, 4), r"bundle of recorded games \(EVFS\)"),
        (evf(LAYOUT, WIN, 4) + bytes(4 << 20), "limit of 4 MiB"),
        (write_layout(LAYOUT, None, "mbf").data, "is an MBF file, and not a recorded game"),
        (write_layout(LAYOUT, None, "code").data, "is a share code"),
        ("1?\n??\n", "is a grid"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "is a picture"),
        (b"\7" * 99, "unknown kind"),
        ("@game.avf", "name of a file"),
        (b"", "is empty"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(source, cause):
    with pytest.raises(InvalidRequest, match=cause):
        read(source)


def test_a_named_format_must_be_the_files_own():
    for data, name in ((avf(LAYOUT, WIN), "evf"), (avf(LAYOUT, WIN), "mbf"), ("1*\n", "avf")):
        with pytest.raises(InvalidRequest, match="a recorded game"):
            read_layout(data, name)


def test_the_presses_are_limited(monkeypatch):
    monkeypatch.setattr(mouse, "MAX_BUTTON_EVENTS", len(WIN))
    assert read(avf(LAYOUT, WIN + clicks("mv 0,0")))[1] == []
    with pytest.raises(InvalidRequest, match="over 8 presses"):
        read(avf(LAYOUT, WIN + START))


def test_the_lines_of_rawvf_are_limited(monkeypatch):
    monkeypatch.setattr("solver_core.formats.replays.rawvf.MAX_LINES", 12)
    assert read(rawvf(LAYOUT, WIN))[1] == []
    with pytest.raises(InvalidRequest, match="over 12 lines"):
        read(rawvf(LAYOUT, WIN) + b"A note")


def test_a_cancel_stops_the_reading():
    layout, _, events = random_game(Random(1))
    (budget := Budget()).cancel()
    with pytest.raises(Cancelled):
        replay_in(avf(layout, events), Context(budget=budget))


def test_rawvf_is_read_for_its_board_whatever_its_events():
    for data, first_click, codes in (
        (rawvf(LAYOUT, WIN)[:-4], (0, 0), []),
        (rawvf(LAYOUT, []), None, []),
        (rawvf(LAYOUT, WIN, "SuperFlag: on"), None, ["no_first_click"]),
    ):
        found = read_layout(data)
        assert (found[:2], [warning.code for warning in found.warnings]) == ((LAYOUT, first_click), codes)


def test_rawvf_however_it_was_saved():
    text = rawvf(LAYOUT, WIN).decode("latin-1")
    noisy = text.replace("Events:", "0.000 start\nnumber1 1 1\n0.00 sx 0 3").replace("(8 8)", "(8 8) (l)")
    for source in (
        text.replace("\n", "\r\n\r\n").encode("utf-16"),
        text.upper(),
        text.replace(".", ","),
        noisy,
    ):
        assert read(source) == read(text)


@pytest.mark.parametrize("name", WRITERS)
def test_a_cut_file_is_never_misread(name):
    data = WRITERS[name](LAYOUT, WIN)
    whole, refused = read(data), 0
    for length in range(len(data)):
        try:
            found = read(data[:length])
        except InvalidRequest as error:
            refused += 1
            assert "Secret" not in str(error)  # noqa: PT017
        else:
            assert found == whole or (name, found[1]) == ("rawvf", ["unfinished_game"]), length
    assert refused > len(data) / 3


def test_damaged_files_are_read_or_refused_and_give_no_name_away():
    rng, files = Random(1), [write(LAYOUT, WIN) for write in WRITERS.values()]
    refused = 0
    for _ in range(ROUNDS):
        data = bytearray(rng.choice(files))
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data))
            scrap = rng.choice([b"", b"\0", b"\xff\xff", b"\n", rng.randbytes(1), rng.randbytes(1)])
            data[start : start + rng.choice([len(scrap), len(scrap), 0, 9])] = scrap
        for reader in (replay_in, lambda source, _: read_layout(source).warnings):
            context = Context()
            try:
                said = repr((reader(bytes(data), context), context.warnings))
            except InvalidRequest as error:
                said, refused = str(error), refused + 1
            assert "secret" not in said.lower(), data
    assert ROUNDS / 5 < refused < 2 * ROUNDS - ROUNDS / 5


def test_neither_mbf_nor_text_passes_for_a_recording():
    rng = Random(1)
    for _ in range(300):
        width, height = rng.choice([1, 2, 3, 4, 17, 52]), rng.choice([8, 16, 32, 77, 128])
        cells = [divmod(index, height) for index in rng.sample(range(width * height), rng.randint(0, 8))]
        data = write_layout(layout := Layout.from_mines(width, height, cells), None, "mbf").data
        assert read_layout(data) == (layout, None, "mbf")
        for damaged in (data[:-1], data + b"\r\n", data + bytes(128), data + data):
            assert binary_format_of(damaged) is None, damaged
    for text in ("0001\n0000\n", "\n\t1\t?\n" * 9, "┌──┐\n│1?│\n" * 99, "Мины [0|B1T1]\n1?\n", "*rmv\n"):
        for encoding in ("utf-8", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le"):
            assert binary_format_of(text.encode(encoding)) is None, (text, encoding)
