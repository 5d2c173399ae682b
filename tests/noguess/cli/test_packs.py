"""`noguess batch --generate` and `--puzzles`."""

import json
from contextlib import closing
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from werkzeug.serving import make_server

from noguess.batches.parquet_file import ParquetFile
from noguess.cli.cores import in_chunks
from noguess.settings import Settings
from service.app import create_app
from tests.noguess.cli.test_batch import lines_of, serving
from tests.noguess.topologies import GRAPH, MASK
from worker.backend import open_backend

LEVELS = [
    {"id": "first", "seed": 2**70, "difficulty": "medium"},
    {"id": 2, "mask": MASK, "mines": 6, "topology": "hex"},
    {"width": 8, "height": 6, "mines": 7, "topology": GRAPH},
    {"pattern": "1-2", "seed": "own"},
]
BAD_LINES = '{"id": 5, "mines": 1e999}\n{"seed": 1, "seed": 2}\n{"seed": "\\ud800"}\n{"seed":\nexpert\n[1]\n'
PACK, PUZZLES = "batch -j 1 --generate levels --explain", "batch -j 1 --puzzles -n 4 --no-total --seed s"


@pytest.fixture(autouse=True)
def levels(noguess):
    Path("levels").write_text("".join(f"{json.dumps(level)}\n" for level in LEVELS))


def served(api, body):
    return api.get(f"{api.post('/v1/batches', json=body).location}/results").text


def test_the_command_gives_the_bytes_of_the_service(noguess, inline):
    pack = served(inline, {"generate": [level | {"explain": True} for level in LEVELS]})
    assert noguess(PACK).stdout == pack
    for form in (LEVELS, {"generate": LEVELS}):
        assert noguess("batch -j 2 --generate --explain", json.dumps(form, indent=1)).stdout == pack
    assert noguess(PUZZLES).stdout == served(inline, {"puzzles": {"total": False, "seed": "s"}, "count": 4})


def test_options_override_all_but_the_seed_of_an_item(noguess):
    lines = lines_of(noguess("batch -j 1 --generate levels --seed s --rng lcg").stdout)
    assert [line["seed"] for line in lines] == [str(2**70), "s/1", "s/2", "own"]
    assert {line["rng"] for line in lines} == {"lcg"}


def test_a_service_gives_the_same_lines_even_for_bad_items(noguess):
    Path("levels").write_text(Path("levels").read_text() + BAD_LINES)
    pack = noguess(PACK, exits=1).stdout
    assert ["error" in line for line in lines_of(pack)] == [False] * 4 + [True] * 6
    with (
        closing(open_backend(Settings())) as backend,
        serving(make_server("127.0.0.1", 0, create_app(Settings(), backend), threaded=True)) as url,
    ):
        assert noguess(f"{PACK} --url {url}", exits=1).stdout == pack
        assert noguess(f"{PUZZLES} --url {url}").stdout == noguess(PUZZLES).stdout


@pytest.mark.parametrize("command", [PACK, PUZZLES.removesuffix("--seed s"), "batch -j 1 -n 4 --explain"])
def test_a_cut_file_resumes(noguess, command):
    noguess(f"{command} -o out")
    whole = Path("out").read_bytes()
    Path("out").write_bytes(whole[:-100])
    assert "holds 3 of 4" in noguess(f"{command} -o out").stderr
    assert Path("out").read_bytes() == whole
    assert "something other" in noguess(f"{command} --geometry -o out", exits=2).stderr


@pytest.mark.parametrize("command", [PACK, PUZZLES, "batch -j 1 -n 4 --explain --seed s"])
def test_an_interrupted_parquet_file_resumes_and_has_the_fields_of_the_lines(noguess, monkeypatch, command):
    count = ParquetFile._counted

    def count_two(file, line):
        if file.count == 2:
            raise KeyboardInterrupt
        return count(file, line)

    with monkeypatch.context() as patch:
        patch.setattr(ParquetFile, "_counted", count_two)
        noguess(f"{command} -o out.parquet", exits=130)
    assert "holds 2 of 4" in noguess(f"{command} -o out.parquet").stderr
    rows, lines = pq.read_table("out.parquet").to_pylist(), lines_of(noguess(command).stdout)
    for row, line in zip(rows, lines, strict=True):
        assert line.keys() <= row.keys()
        assert [row.get(name) for name in ("seed", "mine_cells", "steps")] == [
            line.get(name) for name in ("seed", "mine_cells", "steps")
        ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--generate -n 2", "no --count"),
        ("--generate levels --mines-left 2", "--mines-left is for solving positions, not for --generate"),
        ("--puzzles levels", "--puzzles takes --count"),
        ("--puzzles -n 2 --first-click 0,0", "not for --puzzles"),
        ("-n 2 --symmetry rotational", "--symmetry is for --puzzles"),
    ],
)
def test_options_that_do_not_go_together(noguess, options, cause):
    assert cause in noguess(f"batch {options}", exits=2).stderr


def test_quick_items_do_not_grow_a_chunk_past_its_limit():
    with in_chunks(len, range(300), 1, largest_chunk=5) as chunks:
        sizes = [size for _, size in chunks]
    assert (sum(sizes), max(sizes)) == (300, 5)
