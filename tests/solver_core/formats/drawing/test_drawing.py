from xml.etree import ElementTree

import pytest

from solver_core.board import Layout
from solver_core.errors import InvalidRequest
from solver_core.formats import draw_solution, read_position, write_layout
from solver_core.formats.drawing.terminal import draw_grid
from solver_core.formats.drawing.tiles import layout_tiles, solution_tiles
from tests.solver_core.formats.samples import EXAMPLE

SVG = "{http://www.w3.org/2000/svg}"
POSITION = read_position("01?F?/2?F??").position
VERDICTS = bytes([3, 3, 1, 1, 2, 3, 0, 2, 0, 0])
PROBABILITIES = [[None, None, 0.0, 0.0, 1.0], [None, 0.001, 1.0, 1 / 3, 0.999]]


def test_the_terminal_grid_never_rounds_to_a_certainty():
    assert draw_solution(POSITION, VERDICTS, PROBABILITIES, (2, 0), "text").data.decode().splitlines() == [
        "    0   1   2   3   4",
        "0   .   1[  S] S!   *",
        "1   2 01%   F 33% 99%",
        "",
        "S safe   S! safe, wrongly flagged   * mine   F flagged mine",
        "01 to 99: % chance of a mine   [ ] best move",
    ]


def test_without_probabilities_a_cell_is_undecided():
    assert draw_solution(POSITION, VERDICTS, None, None, "text").data.splitlines()[2] == b"1  2  ?  F  ?  ?"


def test_a_narrow_terminal_loses_percent_signs_and_then_folds_the_grid():
    tiles = solution_tiles(POSITION, VERDICTS, PROBABILITIES)
    assert draw_grid(tiles, None, "", columns=17).splitlines()[2] == "1  2 01  F 33 99"
    folded = ["   0  1  2", "0  .  1  S", "1  2 01  F", "", "   3  4", "0 S!  *", "1 33 99"]
    assert draw_grid(tiles, None, "", columns=12).splitlines()[:7] == folded


def test_close_columns_are_numbered_in_fives():
    lines = draw_grid(layout_tiles(Layout.from_mines(12, 1, [(10, 0)])), (11, 0), "here").splitlines()
    assert lines[:2] == ["  0         5        10", "0 . . . . . . . . . 1 *[1]"]


def drawn_labels(data):
    """The text on each tile of a picture, row by row."""
    picture = ElementTree.fromstring(data)
    faces = {"#" + face.get("id"): "".join(face.itertext()) for face in picture.find(SVG + "defs")}
    rows = [group.findall(SVG + "use") for group in picture.iter(SVG + "g")]
    return [[faces[use.get("href")] for use in row] for row in rows if row]


def test_a_board_as_svg():
    written = write_layout(EXAMPLE, (0, 0), "svg")
    assert written.media_type == "image/svg+xml"
    assert drawn_labels(written.data) == [["", "", "1", ""], ["1", "1", "2", "1"], ["1", "", "1", ""]]
    assert b"first click 0,0" in written.data


def test_a_heat_map():
    data = draw_solution(POSITION, VERDICTS, PROBABILITIES, (2, 0), "svg").data
    assert drawn_labels(data) == [["", "1", "", "", ""], ["2", "1%", "", "33%", "99%"]]
    assert b"best move 2,0" in data


def test_an_unknown_format():
    with pytest.raises(InvalidRequest, match="text or svg"):
        draw_solution(POSITION, VERDICTS, None, None, "mbf")
