"""`noguess batch` with --positions, --verify and --review, and its Parquet files."""

import json
import shutil
import sys
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from werkzeug.serving import make_server

from noguess.batches.labelled_positions import LabelledPositionsPlan
from noguess.batches.parquet_file import open_parquet
from noguess.settings import Settings
from service.app import create_app
from solver_core.board.codes import decode_code
from solver_core.formats import read_position
from tests.checkout import EXAMPLES
from tests.noguess.cli.test_batch import interrupt, lines_of, serving, starts_of
from tests.solver_core.formats.replays.recordings import avf, random_game
from worker.backend import open_backend

POSITIONS = "batch --positions --count 30 --seed s -j 1"
OUT, PARTS = Path("out.parquet"), Path(".out.parquet.parts")
RELEASED_FINGERPRINT = (
    "00591c424b1037bf55f2d4d08ce4bd525a326a89d2c2eb87d801c1471557d2a3"
    "408bf07ca24b5f8283aadd806a84dbf8609ffde24d44d81fc8884947feab08ef"
)
REQUESTS = {
    "": '{"id": "a", "board": "??1??", "mines": 2}\n{"id": 2, "board": "4?"}\n{"id": [], "board": "1?"}\n'
    '{"id": "c", "position": ["1?"]}\n{"id": "d", "width": 2, "height": 1, "position": ["1?"]}\n',
    "--verify": '{"id": "a", "board": "*./.."}\n{"id": 2, "board": "*/.."}\n{"id": 3, "base64": "Ki4="}\n',
    "--review": '{"id": "a", "board": "*./..", "moves": [{"action": "open", "cell": [1, 1]}]}\n{"id": 2}\n',
}


@pytest.fixture(scope="module")
def url():
    with (
        closing(open_backend(Settings())) as backend,
        serving(make_server("127.0.0.1", 0, create_app(Settings(), backend), threaded=True)) as address,
    ):
        yield address


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr("noguess.batches.parquet_file._PART_BYTES", 14_000)


def test_positions_are_the_same_on_any_cores_and_from_a_service(noguess, url):
    printed = noguess(POSITIONS).stdout
    assert noguess(f"{POSITIONS} -j 3").stdout == noguess(f"{POSITIONS} --url {url}").stdout == printed
    assert [line["seed"] for line in lines_of(printed)] == [f"s/{index}" for index in range(30)]


@pytest.mark.parametrize("flag", REQUESTS)
def test_ids_are_echoed_here_as_by_a_service(noguess, url, flag):
    printed = noguess(f"batch -j 1 {flag}", REQUESTS[flag], exits=1).stdout
    assert noguess(f"batch {flag} --url {url}", REQUESTS[flag], exits=1).stdout == printed
    assert [(line["id"], "error" in line) for line in lines_of(printed)[:2]] == [("a", False), (2, True)]


@pytest.mark.parametrize("form", ['{"solve": [%s]}', "[%s]", "%s"])
def test_an_odd_id_fails_alone_here_as_at_a_service(noguess, url, form):
    ids = ["a\ud800x", "\udc00", 2**64, 2**63, "a\\ud800x"]
    items = (json.dumps({"id": each, "board": "1?"}) for each in ids)
    given = form % ("\n" if form == "%s" else ",").join(items)
    printed = noguess("batch -j 1", given, exits=1).stdout
    assert noguess(f"batch --url {url}", given, exits=1).stdout == printed
    assert ["error" in line for line in lines_of(printed)] == [True, True, True, False, False]
    assert [line["id"] for line in lines_of(printed)[3:]] == ids[3:]


@pytest.mark.parametrize("command", ["review", "verify"])
def test_replay_files(noguess, url, command):
    layout, _, events = random_game(Random(1))
    Path("a.avf").write_bytes(avf(layout, events))
    Path("b.zip").write_bytes(b"PK\3\4\0\0")
    files = f"a.avf b.zip {EXAMPLES / 'game.rawvf'}"
    printed = noguess(f"batch --{command} {files} -j 1", exits=1).stdout
    assert noguess(f"batch --{command} {files} --url {url}", exits=1).stdout == printed
    alone = noguess(f"{command} a.avf --json", exits=int(command == "verify")).stdout  # It needs a guess.
    assert lines_of(printed)[0] == {"index": 0, **json.loads(alone)}
    assert ["error" in line for line in lines_of(printed)] == [False, True, False]


def test_generated_lines_and_share_codes_can_be_verified(noguess):
    boards = noguess("batch --count 3 -j 1").stdout
    codes = [line["code"] for line in lines_of(boards)]
    for given in (boards, "\r\n".join(codes)):
        assert [line["code"] for line in lines_of(noguess("batch --verify -j 1", given).stdout)] == codes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--positions", "takes --count"),
        ("--verify --review", "either"),
        ("-n 1 --keep hard", "--keep is for --positions"),
        ("--review --clicks", "--clicks is for --verify"),
        ("--verify", "no layouts"),
        ("--positions -n 1 --width 2 --height 1 --mines 1", "too rare"),
        ("--positions -n 1 --min-opened 71", "ends when 71 cells are open"),
        ("--positions -n 1 --version 3", "must be 1 or 2"),
        ("-n 1 --split test", "--split is for --positions"),
    ],
)
def test_a_command_that_is_refused(noguess, options, message):
    assert message in noguess(f"batch {options}", "", exits=2).stderr


@pytest.mark.parametrize("is_noted", [False, True])
def test_a_file_resumes_though_an_earlier_release_advised_otherwise(noguess, monkeypatch, is_noted):
    interrupt(f"{POSITIONS} -o out", noguess, monkeypatch)
    earlier = Path("out").read_text().replace('"text":"', '"text":"Once: ')
    earlier = earlier.replace('"dead_cells_complete":true,', "")
    Path("out").write_text(earlier)
    if not is_noted:
        Path(".out.noguess").unlink()
    noguess(f"{POSITIONS} --keep guess -o out", exits=2)
    noguess(f"{POSITIONS} -o out")
    assert Path("out").read_text() == earlier + "".join(noguess(POSITIONS).stdout.splitlines(True)[20:])


def test_min_opened_and_split_are_the_same_here_and_at_a_service(noguess, url):
    command = "batch --positions --count 40 --seed s -j 1 --width 4 --height 3 --mines 2 --min-opened 6"
    halves = []
    for split in ("train", "test"):
        printed = noguess(f"{command} --split {split}").stdout
        assert noguess(f"{command} --split {split} --url {url}").stdout == printed
        halves.append({"".join(line["position"]) for line in lines_of(printed)})
    assert halves[0].isdisjoint(halves[1])
    assert min(12 - cells.count("?") for cells in halves[0] | halves[1]) == 6


@pytest.mark.slow
@pytest.mark.parametrize("where", ["here", "service"])
@pytest.mark.parametrize("state", ["interrupted", "without its note", "shorter"])
def test_a_file_that_was_begun_under_version_1_goes_on_with_it(noguess, monkeypatch, url, state, where):
    if state == "shorter":
        noguess(f"{POSITIONS} --version 1 --count 5 -o out")
    else:
        interrupt(f"{POSITIONS} --version 1 -o out", noguess, monkeypatch)
        assert json.loads(Path(".out.noguess").read_text())["fingerprint"] == RELEASED_FINGERPRINT
    if state == "without its note":
        Path(".out.noguess").unlink()
    for other in ("--version 2", "--min-opened 25", "--split test", "--seed t"):
        assert "left as it is" in noguess(f"{POSITIONS} {other} -o out", exits=2).stderr
    command = f"{POSITIONS} -o out" + (f" --url {url}" if where == "service" else "")
    assert "begun with --version 1" in noguess(command).stderr
    assert Path("out").read_text() == noguess(f"{POSITIONS} --version 1").stdout != noguess(POSITIONS).stdout


def test_a_note_keeps_its_fingerprint_for_min_opened_and_split(noguess, monkeypatch):
    interrupt(f"{POSITIONS} --split test -o out", noguess, monkeypatch)
    terms = (
        b'{"width":9,"height":9,"mines":10,"seed":"s","first_click":[4,4],"strategy":"safe",'
        b'"policy":"safest","keep":"any","version":1,"min_opened":25,"split":"test"}'
    )
    assert json.loads(Path(".out.noguess").read_text())["fingerprint"] == blake2b(terms).hexdigest()


def test_a_parquet_file_that_was_begun_under_version_1_goes_on_with_it(noguess, monkeypatch, small_parts):
    """On boards so dense that today's default is refused."""
    command = f"{POSITIONS} --width 9 --height 9 --mines 40 --policy logic"
    assert "Change keep, min_opened" in noguess(f"{command} -o {OUT}", exits=2).stderr
    assert not list(Path().iterdir())
    noguess(f"{command} --version 1 -o whole.parquet")
    interrupt(f"{command} --version 1 -o {OUT}", noguess, monkeypatch)
    for _ in ("resumed", "whole already"):
        noguess(f"{command} -o {OUT}")
        assert OUT.read_bytes() == Path("whole.parquet").read_bytes()


def test_positions_load_in_pandas_as_arrays(noguess, url):
    noguess(f"{POSITIONS} --url {url} -o {OUT}")
    frame, lines = pd.read_parquet(OUT), lines_of(noguess(POSITIONS).stdout)
    assert frame.error.isna().all()
    for (_, row), line in zip(frame.iterrows(), lines, strict=True):
        assert (row["index"], row.seed, row.code) == (line["index"], line["seed"], line["code"])
        assert np.stack(row.position).tobytes() == read_position(line["position"]).position.cells
        assert np.stack(row.layout).tobytes() == decode_code(line["code"])[0].cells
        np.testing.assert_array_equal(np.stack(row.probabilities), np.array(line["probabilities"], float))
        assert list(row.best_move["cell"]) == line["best_move"]["cell"]


def holds(stored, value):
    """Whether a value of a row has all that the value of a line has."""
    if isinstance(value, dict):
        return all(holds(stored[name], each) for name, each in value.items())
    if isinstance(value, list):
        return len(stored) == len(value) and all(map(holds, stored, value))
    return stored == value


@pytest.mark.parametrize(
    ("options", "given"),
    [
        ("--exact --explain", REQUESTS[""]),
        ("--verify --explain --clicks", REQUESTS["--verify"]),
        (f"--review --explain {EXAMPLES / 'game.rawvf'} -", REQUESTS["--review"]),
        ("--count 3 --seed s --rate", None),
    ],
)
def test_a_row_has_what_its_line_has(noguess, options, given):
    exits = 1 if given else 0
    noguess(f"batch -j 1 {options} -o {OUT}", given, exits)
    lines = lines_of(noguess(f"batch -j 1 {options}", given, exits).stdout)
    for row, line in zip(pq.read_table(OUT).to_pylist(), lines, strict=True):
        assert row.get("id") == (str(line.pop("id")) if "id" in line else None)
        assert json.loads(row.get("legend") or "null") == line.pop("legend", None)
        for name in ("position", "probabilities", "risk"):
            line.pop(name, None)
            line.get("error", {}).pop(name, None)
        assert holds(row, line)
    before = OUT.read_bytes()
    noguess(f"batch -j 1 {options} -o {OUT}", given, exits)
    assert OUT.read_bytes() == before


def test_a_part_of_a_board_in_a_row_is_solved_again_as_it_was(noguess):
    noguess("batch -j 1 -o part.parquet", '{"board": "S?~/1F?", "continues": "left", "density": 0.2}\n')
    [row] = pq.read_table("part.parquet").to_pylist()
    assert (row["position"], row["continues"]) == ([[13, 9, 11], [1, 10, 9]], ["left"])
    again = noguess("solve --json", json.dumps({name: row[name] for name in ("position", "continues")}))
    assert json.loads(again.stdout)["position"] == ["S?~", "1F?"]


def test_the_schema_does_not_depend_on_the_results(noguess):
    noguess("batch -j 1 -o bad.parquet", "4?", exits=1)
    noguess("batch -j 1 -o good.parquet --explain --mines 1", "1?")
    assert pq.read_schema("bad.parquet").equals(pq.read_schema("good.parquet"))
    assert pd.read_parquet("bad.parquet").error[0]["code"] == "inconsistent_position"


@pytest.mark.parametrize("damage", [b'{"index":20,"se', b"\0\0\0\n"])
def test_an_interrupted_file_loses_nothing_and_never_looks_whole(noguess, monkeypatch, small_parts, damage):
    noguess(f"{POSITIONS} -o whole.parquet")
    interrupt(f"{POSITIONS} -o {OUT}", noguess, monkeypatch)
    assert not OUT.exists()
    assert list(PARTS.glob("*.part"))
    with next(PARTS.glob("*.lines")).open("ab") as file:
        file.write(damage)
    assert "another batch" in noguess(f"{POSITIONS} --keep hard -o {OUT}", exits=2).stderr
    starts = starts_of(monkeypatch)
    noguess(f"{POSITIONS} -o {OUT}")
    assert (starts, OUT.read_bytes()) == ([20], Path("whole.parquet").read_bytes())
    assert not PARTS.exists()


def test_a_damaged_part_is_made_again_once_it_is_removed(noguess, monkeypatch, small_parts):
    noguess(f"{POSITIONS} -o whole.parquet")
    interrupt(f"{POSITIONS} -o {OUT}", noguess, monkeypatch)
    (PARTS / "0.part").write_bytes(b"PAR1")
    assert "0.part is damaged" in noguess(f"{POSITIONS} -o {OUT}", exits=2).stderr
    (PARTS / "0.part").unlink()
    noguess(f"{POSITIONS} -o {OUT}")
    assert (OUT.read_bytes(), PARTS.exists()) == (Path("whole.parquet").read_bytes(), False)


def test_a_finished_file_grows_from_its_own_seed(noguess, monkeypatch, small_parts):
    noguess(f"batch --positions -j 1 --count 5 -o {OUT}")
    interrupt(f"batch --positions -j 1 --count 30 -o {OUT}", noguess, monkeypatch)
    assert len(pd.read_parquet(OUT)) == 5
    shutil.copytree(PARTS, "left")
    noguess(f"batch --positions -j 1 --count 30 -o {OUT}")
    Path("left").rename(PARTS)  # As if it had been killed just after it wrote the file.
    noguess(f"batch --positions -j 1 --count 31 -o {OUT}")
    seeds = pd.read_parquet(OUT).seed
    assert list(seeds) == [f"{seeds[0].removesuffix('/0')}/{index}" for index in range(31)]


def test_any_other_file_is_left_alone(noguess):
    noguess(f"{POSITIONS} -o {OUT}")
    assert "more than 3" in noguess(f"{POSITIONS} --count 3 -o {OUT}", exits=2).stderr
    for content in (OUT.read_bytes(), pd.DataFrame({"a": [1]}).to_parquet(), b"My thesis"):
        OUT.write_bytes(content)
        assert "left as it is" in noguess(f"{POSITIONS} --seed t -o {OUT}", exits=2).stderr
        assert (OUT.read_bytes(), PARTS.exists()) == (content, False)


def test_two_batches_cannot_share_a_file(noguess):
    with open_parquet(OUT, LabelledPositionsPlan):
        assert "Another batch" in noguess(f"{POSITIONS} -o {OUT}", exits=2).stderr


def test_without_pyarrow_nothing_is_begun(noguess, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "noguess[parquet]" in noguess(f"{POSITIONS} -o {OUT}", exits=2).stderr
    assert not list(Path().iterdir())
