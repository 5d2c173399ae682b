"""The difficulty of labelled positions: in lines, in Parquet, and in files that were begun without it."""

import re
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from noguess import labelled_positions
from noguess.batches.columns import rows_of, schema_of
from noguess.batches.labelled_positions import LabelledPositionsPlan
from tests.noguess.cli.test_batch import lines_of
from tests.noguess.cli.test_earlier_files import made_afresh, unpack

BATCH = "batch --positions --count 12 --seed s -j 1"


@pytest.mark.parametrize("choice", [{"keep": "solvable"}, {"difficulty": "fiendish"}, {"keep": "hard"}])
def test_lines_rows_and_the_library_agree(noguess, choice):
    [(name, value)] = choice.items()
    lines = lines_of(noguess(f"{BATCH} --{name} {value}").stdout)
    noguess(f"{BATCH} --{name} {value} -o out.parquet")
    table = pq.read_table("out.parquet")
    difficulties = [each.difficulty for each in labelled_positions(12, seed="s", **choice)]
    assert [line["difficulty"] for line in lines] == table["difficulty"].to_pylist() == difficulties
    assert [bool(line["safe_cells"]) for line in lines] == [each is not None for each in difficulties]
    assert (None in difficulties) == (value == "hard")
    assert table.column_names[-1] == "difficulty"


def test_a_file_of_one_difficulty_is_not_resumed_with_another(noguess):
    noguess(f"{BATCH} --difficulty medium -o out")
    before = Path("out").read_bytes()
    assert "left as it is" in noguess(f"{BATCH} --count 13 --difficulty easy -o out", exits=2).stderr
    assert Path("out").read_bytes() == before


@pytest.mark.parametrize("file", ["half.parquet", "whole.parquet"])
def test_rows_of_an_earlier_release_get_their_difficulty(noguess, monkeypatch, file):
    command = unpack("1_1", "positions", monkeypatch) + " --count 10"
    noguess(f"{command} -o {file}")
    rows = pq.read_table(file).to_pylist()
    fresh = [line["difficulty"] for line in lines_of(made_afresh(noguess, command, "positions", rows[0]))]
    assert [row["difficulty"] for row in rows] == fresh
    assert any(fresh[:6])


@pytest.mark.parametrize(
    "topology", ["hex --wrap", """'{"offsets":[[1,0],[-1,0],[1,1],[-1,-1],[0,2],[0,-2]]}'"""]
)
def test_lines_of_an_earlier_release_get_it_on_their_own_topology(noguess, topology):
    printed = noguess(f"{BATCH} --width 8 --height 8 --mines 12 --keep solvable --topology {topology}").stdout
    earlier, removed = re.subn(r',"difficulty":"\w+"', "", printed)
    rows = rows_of(earlier.encode().splitlines(), schema_of(LabelledPositionsPlan))
    assert removed == 12
    assert rows["difficulty"].to_pylist() == [line["difficulty"] for line in lines_of(printed)]
