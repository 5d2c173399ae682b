import json
import re
from pathlib import Path

import pytest

CROSS = '{"offsets": [[0, -1], [-1, 0], [1, 0], [0, 1]]}'
STAR = json.dumps({"neighbours": [list(range(1, 17)), *[[0]] * 16]})
MOVES = '[{"action": "open", "cell": [3, 1]}]'


def test_a_topology_is_a_name_or_json_or_a_file(noguess, inline):
    Path("cross.json").write_text(CROSS, "utf-16")
    Path("hex").write_text("A name is never taken for a file.")
    for option, topology in (("hex", "hex"), (CROSS, CROSS), ("cross.json", CROSS)):
        printed = noguess(
            ["generate", "--seed", "1", "--topology", option, "--geometry", "--json"]
        ).stdout_bytes
        assert (
            printed
            == inline.get("/v1/generate", query_string={"seed": 1, "topology": topology, "geometry": 1}).data
        )
    assert "Did you mean hex?" in noguess("generate --topology hexx", exits=2).stderr
    assert "No such file" in noguess("generate --topology lost.json", exits=2).stderr


@pytest.mark.parametrize(
    ("command", "board"),
    [
        (["generate", "--preset", "intermediate"], None),
        (["simulate", "--preset", "intermediate", "--games", "1", "--jobs", "1"], None),
        (["simulate", "-", "--mines", "1", "--games", "1", "--jobs", "1"], "1???/????"),
        (["solve"], "1???/????"),
        (["hint"], "1???/????"),
        (["verify", "--first-click", "3,1"], "..../...."),
        (["review", "--moves", MOVES], "*.../...."),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_view_names_the_topology_and_has_a_code_only_if_there_is_one(noguess, command, board):
    square = noguess(command, board).stdout
    hexagons = noguess([*command, "--topology", "hex", "--wrap"], board).stdout
    offsets = noguess([*command, "--topology", CROSS], board).stdout
    assert "topology:" not in square.lower()
    assert re.search(r"(?i)topology: +hex(, wrap: true| with wrap)", hexagons)
    assert re.search(r"(?i)topology: .*offsets", offsets)
    assert ("Code:       v3" in hexagons, "Code:" in offsets) == ("Code:" in square, False)


def test_a_high_clue_is_shown_as_its_number(noguess):
    assert re.search(r"\b16( +\*){16}\n", noguess(["solve", "--topology", STAR], "g" + "?" * 16).stdout)


@pytest.mark.parametrize("topology", ["triangle", CROSS])
def test_what_one_command_prints_keeps_its_topology_in_the_next(noguess, topology):
    board = noguess(["generate", "--seed", "1", "--topology", topology, "--json"]).stdout
    expected = json.loads(noguess("solve --json", board).stdout)
    assert expected["topology"] == json.loads(board)["topology"]
    assert json.loads(noguess("solve --json", noguess("read", board).stdout).stdout) == expected
