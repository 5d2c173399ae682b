"""`Topology` and `read_tiling`, against the reference's geometry."""

import copy
import json
import pickle
from itertools import combinations, product
from math import dist, inf, nan

import numpy as np
import pytest

from solver_core.board import CLUES, Layout, Position, Topology
from solver_core.board.tilings import read_tiling, tiling_as_json
from solver_core.errors import InvalidRequest, OffBoard
from tests.grids import layout_on, position_of, topology_from
from tests.reference import graphs
from tests.reference.grid import Tiling, all_cells, in_reading_order

TRIANGLE = [[0, 0], [1, 0], [0, 1]]


def small_named_boards():
    for name, wrap, width, height in product(graphs.NAMES, (False, True), range(1, 7), range(1, 7)):
        if not wrap or graphs.can_wrap(name, width, height):
            yield graphs.Board(width, height, frozenset(), Tiling(name, wrap))


def check_geometry(rng, board):
    topology, places = topology_from(*board), all_cells(board.width, board.height)
    expected = [[] if cell in board.voids else in_reading_order(board.around(cell)) for cell in places]
    assert [topology.neighbours(cell) for cell in places] == expected, board
    assert topology.neighbour_lists() == [list(map(places.index, around)) for around in expected]
    assert topology.cell_count == len(board.cells)
    assert topology.most_neighbours >= max(map(len, expected))

    mines, _ = graphs.random_deal(rng, board, 1)
    layout, rows = layout_on(topology, mines), board.draw(mines, set(board.cells) - mines)
    numbers = {cell: -1 if cell in mines else len(board.around(cell) & mines) for cell in board.cells}
    assert [number for row in layout.grid for number in row] == list(map(numbers.get, places))
    assert layout.shows(position_of(rows))
    assert position_of(rows).rows == rows


def test_neighbours_and_numbers_are_those_of_the_reference():
    for rng in graphs.seeded(1000):
        check_geometry(rng, graphs.random_board(rng, 30))
    for board in small_named_boards():
        check_geometry(rng, board)


def part_around(board, cell):
    part = [cell]
    for each in part:
        part += board.around(each).difference(part)
    return part


def test_the_default_first_click_is_the_roomiest_cell_of_the_largest_part():
    for rng in graphs.seeded(300):
        board = graphs.random_board(rng, 20)
        centre = board.width // 2, board.height // 2
        merits = {
            cell: (len(part_around(board, cell)), len(board.around(cell)), -dist(cell, centre))
            for cell in board.cells
        }
        assert topology_from(*board).default_first_click == max(merits, key=merits.get), board


def area_of(corners):
    """Positive if it runs clockwise, as y grows downwards."""
    following = corners[1:] + corners[:1]
    return (
        sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in zip(corners, following, strict=True)) / 2
    )


@pytest.mark.parametrize(
    ("name", "sides", "shared_corners", "area"),
    [("square", 4, {1, 2}, 1), ("hex", 6, {2}, 3**0.5 / 2), ("triangle", 3, {1, 2}, 3**0.5 / 4)],
)
def test_outlines_are_regular_and_touch_exactly_where_cells_are_neighbours(name, sides, shared_corners, area):
    topology = Topology(7, 6, name)
    outlines, lists = topology.outlines(), topology.neighbour_lists()
    for corners in outlines:
        lengths = list(map(dist, corners, corners[1:] + corners[:1]))
        assert lengths == pytest.approx([lengths[0]] * sides, abs=1e-3)
        assert area_of(corners) == pytest.approx(area, abs=1e-3)
    for one, other in combinations(range(42), 2):
        shared = len(set(outlines[one]) & set(outlines[other]))
        assert shared in (shared_corners if other in lists[one] else {0})


def test_odd_columns_of_hexagons_are_lower_and_the_first_triangle_points_down():
    first, second = Topology(2, 1, "hex").outlines()
    assert min(y for _, y in second) == min(y for _, y in first) + 0.5
    assert sorted(y > 0 for _, y in Topology(1, 1, "triangle").outlines()[0]) == [False, False, True]


def test_a_graph_has_the_outlines_that_it_was_given_and_a_void_has_none():
    pair = {"neighbours": [[1], [0]]}
    assert Topology(2, 1, pair).outlines() is None
    drawn = Topology(2, 1, pair | {"outlines": [TRIANGLE, TRIANGLE]}, voids=b"\0\1")
    assert drawn.outlines() == [list(map(tuple, TRIANGLE)), []]
    assert Topology(2, 1, "knight", voids=b"\1\0").outlines() == [[], Topology(2, 1).outlines()[1]]


def test_a_topology_survives_pickling_copying_and_json():
    for rng in graphs.seeded(100):
        board = graphs.random_board(rng, 20)
        topology = topology_from(*board)
        layout = layout_on(topology, graphs.random_deal(rng, board)[0])
        tiling = json.loads(json.dumps(tiling_as_json(topology.tiling)))
        rebuilt = Topology(board.width, board.height, tiling, topology.wrap, topology.voids)
        for other in (pickle.loads(pickle.dumps(topology)), copy.deepcopy(topology), rebuilt):
            assert (other, hash(other)) == (topology, hash(topology))
            assert other.neighbour_lists() == topology.neighbour_lists()
        position = position_of(board.draw(frozenset(), board.cells[:1]))
        assert pickle.loads(pickle.dumps((layout, position))) == (layout, position)


def test_the_order_and_the_type_of_a_list_make_no_difference():
    triple = [[1, 2], [0, 2], [0, 1]]
    for same in (
        [[2, 1], [2, 0], [1, 0]],
        tuple(map(tuple, triple)),
        np.array(triple),
        list(np.array(triple)),
    ):
        assert Topology(3, 1, {"neighbours": same}) == Topology(3, 1, {"neighbours": triple})
    steps = [[1, 0], [-1, 0]]
    for same in (
        steps[::-1],
        np.array(steps),
        list(np.array(steps)),
        [tuple(step) for step in np.array(steps)],
    ):
        assert Topology(3, 1, {"offsets": same}) == Topology(3, 1, {"offsets": steps})
    drawn = [
        Topology(1, 1, {"neighbours": [[]], "outlines": [each]}) for each in (TRIANGLE, np.array(TRIANGLE))
    ]
    assert drawn[0] == drawn[1]


def test_boards_that_differ_only_in_their_topology_are_not_equal():
    topologies = [
        *(Topology(2, 2, name, wrap) for name in graphs.NAMES for wrap in (False, True)),
        Topology(2, 2, {"offsets": [[1, 0], [-1, 0]]}),
        Topology(2, 2, {"neighbours": [[1], [0], [], []]}),
        Topology(2, 2, {"neighbours": [[2], [], [0], []]}),
        Topology(2, 2, {"neighbours": [[2], [], [0], []], "outlines": [TRIANGLE] * 4}),
    ]
    layouts, positions = ([kind.on(each, bytes(4)) for each in topologies] for kind in (Layout, Position))
    assert len({*topologies}) == len({*layouts}) == len({*positions}) == len(topologies)
    assert [layouts[2].shows(position) for position in positions].count(True) == 1


def with_last(entry, key="neighbours"):
    """A graph of 3x2 cells, in which only the last one's entry may be at fault."""
    graph = {"neighbours": [[]] * 6, "outlines": [TRIANGLE] * 6}
    return graph | {key: [*graph[key][:5], entry]}


@pytest.mark.parametrize(
    ("tiling", "words"),
    [
        (with_last([0]), "lists cell 0 (0,0), which does not list it"),
        (with_last([5]), "lists itself"),
        (with_last([0, 0]), "lists 0 twice"),
        (with_last([6]), "lists 6, which is out of range"),
        (with_last([-1]), "lists -1, which is out of range"),
        (with_last([65535]), "lists 65535, which is out of range"),
        (with_last([2**32]), "out of range"),
        (with_last([10**5000]), "out of range"),
        (with_last(list(range(17))), "has 17 neighbours"),
        (with_last([1.0]), "lists a float"),
        (with_last([True]), "lists a bool"),
        (with_last(["0"]), "lists a str"),
        (with_last([[0]]), "lists a list"),
        (with_last([np.array([0, 1])]), "lists a ndarray"),
        (with_last(None), "must have a list"),
        (with_last("01"), "must have a list"),
        (with_last([], "outlines"), "has no corners"),
        (with_last(None, "outlines"), "3 to 32 corners"),
        (with_last(TRIANGLE[:2], "outlines"), "3 to 32 corners"),
        (with_last(TRIANGLE * 11, "outlines"), "3 to 32 corners"),
        *((with_last([*TRIANGLE, [0, y]], "outlines"), "[x, y]") for y in (nan, inf, 10**400, "1", True)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_graph_is_refused_with_the_name_of_its_cell(tiling, words):
    with pytest.raises(InvalidRequest) as caught:
        Topology(3, 2, tiling)
    assert "cell 5 (2,1)" in str(caught.value)
    assert words in str(caught.value)


class Unreadable(list):
    def __iter__(self):
        raise AssertionError("Its length alone is enough to refuse it.")


@pytest.mark.parametrize(
    ("size", "tiling", "wrap", "words"),
    [
        ((3, 2), "hexagon", False, "must be square, hex, triangle, knight"),
        ((3, 2), None, False, "must be square"),
        ((3, 2), {}, False, "must be square"),
        ((3, 2), {"offsets": [[1, 0], [-1, 0]], "outlines": []}, False, "Only outlines may stand beside"),
        ((3, 2), {"neighbours": "012"}, False, "must be a list"),
        ((3, 2), {"neighbours": Unreadable([[]] * 70_000)}, False, "has 70,000 entries"),
        ((1, 1), {"neighbours": [Unreadable(range(99))]}, False, "has 99 neighbours"),
        ((1, 1), {"neighbours": [[]], "outlines": []}, False, "outlines has 0 entries"),
        ((256, 1), {"neighbours": Unreadable([[]] * 256)}, False, "from 1 to 255"),
        ((1, 1), {"neighbours": [[]]}, True, "wrap does not go with neighbours"),
        ((3, 2), "hex", True, "needs an even width, but the board is 3x2"),
        ((2, 3), "triangle", True, "needs an even width and height"),
        ((3, 2), "triangle", True, "needs an even width and height"),
        ((3, 2), {"offsets": []}, False, "1 to 16 steps"),
        ((3, 2), {"offsets": Unreadable([[1, 0]] * 17)}, False, "1 to 16 steps"),
        ((3, 2), {"offsets": [[0, 0]]}, False, "its own neighbour"),
        ((3, 2), {"offsets": [[1, 2]]}, False, "[1, 2] but not [-1, -2]"),
        ((3, 2), {"offsets": [[1, 0], [-1, 0], [1, 0]]}, False, "[1, 0] twice"),
        ((3, 2), {"offsets": [[1, 0], [-1.0, 0]]}, False, "offsets[1] must be two whole numbers"),
        ((3, 2), {"offsets": [[255, 0], [-255, 0]]}, False, "offsets[0] must be two whole numbers"),
    ],
)
def test_a_bad_topology_says_what_is_wrong(size, tiling, wrap, words):
    with pytest.raises(InvalidRequest) as caught:
        Topology(*size, tiling, wrap)
    assert words in str(caught.value)


def test_a_graph_that_was_read_for_one_size_does_not_fit_another():
    with pytest.raises(InvalidRequest, match="has 2 entries, but a 3x1 board"):
        Topology(3, 1, read_tiling({"neighbours": [[1], [0]]}, 2, 1))


def test_the_largest_graph_reaches_its_last_cell():
    last = 255 * 255 - 1
    topology = Topology(255, 255, {"neighbours": [[last], *[[]] * (last - 1), [0]]})
    assert Layout.from_mines(255, 255, [(0, 0)], topology).grid[254][254] == 1
    assert topology.neighbours((0, 0)) == [(254, 254)]
    with pytest.raises(OffBoard):
        topology.neighbours((255, 0))


def test_a_clue_above_8_is_refused_unless_the_topology_allows_it():
    twelve, thirteen = CLUES[12:13], CLUES[13:14]
    assert Position.on(Topology(1, 1, "triangle"), twelve).rows == ["c"]
    for name, cells in (("triangle", thirteen), ("knight", twelve)):
        with pytest.raises(InvalidRequest, match="A cell must be"):
            Position.on(Topology(1, 1, name), cells)
